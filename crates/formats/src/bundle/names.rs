/// Longer names are shortened.
const WIDTH: usize = 100;

/// A symbol as its source spells it.
pub fn demangle(name: &str) -> String {
    // The demangler would read a short C name such as "f" as a type.
    let symbol = Some(name).filter(|name| name.starts_with("_Z")).and_then(|name| cpp_demangle::Symbol::new(name).ok());
    symbol.and_then(|symbol| symbol.demangle(&Default::default()).ok()).unwrap_or_else(|| name.into())
}

/// As [`demangle`], for people. A long name loses its parameters, and then its templates' arguments, innermost first.
pub fn short_name(name: &str) -> String {
    let whole = demangle(name);
    if whole.len() <= WIDTH {
        return whole;
    }
    let mut open = 0;
    let is_start = |it: char| {
        open += i32::from(it == ')') - i32::from(it == '(');
        open == 0
    };
    let start = whole.rfind(is_start).filter(|_| whole.ends_with(')'));
    let name = start.map_or(whole.clone(), |start| format!("{}(…)", &whole[..start]));
    let fitting = (0..).map(|depth| (depth, without_deeper(&name, depth)));
    let fitting = fitting.take_while(|(depth, text)| *depth == 0 || text.len() <= WIDTH && *depth <= WIDTH);
    fitting.last().expect("the shallowest is taken").1
}

fn without_deeper(name: &str, most: usize) -> String {
    let (mut text, mut depth) = (String::new(), 0_usize);
    for character in name.chars() {
        depth = depth.saturating_sub(usize::from(character == '>'));
        text.extend((depth <= most).then_some(character));
        depth += usize::from(character == '<');
        text.extend((character == '<' && depth == most + 1).then_some('…'));
    }
    text
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_long_name_keeps_its_outer_arguments() {
        assert_eq!(short_name("_Z1gPi"), "g(int*)");
        let long = "x".repeat(WIDTH);
        assert_eq!(short_name(&format!("void f<int, a<{long}>, 4>(b<c>, void (*)())")), "void f<int, a<…>, 4>(…)");
        assert_eq!(short_name(&format!("f<{long}>()")), "f<…>(…)");
        assert_eq!(short_name(&long.repeat(2)), long.repeat(2));
    }
}
