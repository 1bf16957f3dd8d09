/// A symbol as its source spells it.
pub fn demangle(name: &str) -> String {
    // The demangler would read a short C name such as "f" as a type.
    let symbol = Some(name).filter(|name| name.starts_with("_Z")).and_then(|name| cpp_demangle::Symbol::new(name).ok());
    symbol.and_then(|symbol| symbol.demangle(&Default::default()).ok()).unwrap_or_else(|| name.into())
}
