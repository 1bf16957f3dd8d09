//! Undoes what clang made of a statement's text and its lists of operands.

use super::{Assembly, Result, Ty};

/// What `%0`, `%1` and so on stand for.
pub struct Binding {
    pub ty: Ty,
    /// The argument that gives its first value.
    pub argument: Option<usize>,
    /// The source says that it is a constant, which inlining may have yet to show.
    pub is_immediate: bool,
}

/// The results come first.
pub fn bindings(assembly: &Assembly) -> Result<Vec<Binding>> {
    let mut bindings =
        Vec::from_iter(assembly.results.iter().map(|&ty| Binding { ty, argument: None, is_immediate: false }));
    let constraints = || assembly.constraints.split(',').filter(|it| !it.is_empty() && !it.starts_with('~'));
    let is_known = |letters: &str| letters.chars().all(|it| "=&chrlqfdni".contains(it) || it.is_ascii_digit());
    if let Some(other) = constraints().find(|it| !is_known(it)) {
        return Err(format!("the constraint \"{}\" is not supported in PTX", other.replace('*', "")));
    }
    let inputs = constraints().filter(|it| !it.starts_with('='));
    for (index, (constraint, &(ty, _))) in inputs.zip(&assembly.arguments).enumerate() {
        if let Some(result) = constraint.parse::<usize>().ok().and_then(|it| bindings.get_mut(it)) {
            result.argument = Some(index);
        }
        bindings.push(Binding { ty, argument: Some(index), is_immediate: matches!(constraint, "n" | "i") });
    }
    Ok(bindings)
}

/// The PTX as it was written, with constants in place of their operands.
pub fn expand(assembly: &Assembly, bindings: &[Binding]) -> String {
    let operand = |number: &str| {
        let binding = number.parse::<usize>().ok().and_then(|it| bindings.get(it)).filter(|it| it.is_immediate);
        binding.and_then(|it| assembly.arguments[it.argument?].1).map_or(format!("%{number}"), |it| it.to_string())
    };
    let (mut text, mut rest) = (String::new(), assembly.template.as_str());
    while let Some((plain, escape)) = rest.split_once('$') {
        let digits = escape.bytes().take_while(u8::is_ascii_digit).count();
        let (meaning, length) = match (escape.bytes().next(), escape.find('}')) {
            _ if digits > 0 => (operand(&escape[..digits]), digits),
            // Each statement has labels of its own, so any number makes them unique.
            (Some(b'{'), Some(end)) if &escape[1..end] == ":uid" => ("0".into(), end + 1),
            (Some(b'{'), Some(end)) => (operand(escape[1..end].split(':').next().unwrap_or_default()), end + 1),
            (Some(b'('), _) => ("{".into(), 1),
            (Some(b'|'), _) => ("|".into(), 1),
            (Some(b')'), _) => ("}".into(), 1),
            (next, _) => ("$".into(), usize::from(next == Some(b'$'))),
        };
        text.extend([plain, &meaning]);
        rest = &escape[length..];
    }
    (text + rest).replace("%%", "%")
}
