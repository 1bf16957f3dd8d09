//! NVRTC supplies no standard header, so sources define `int64_t` or `half` for themselves. Ours does supply them. Where
//! the two clash, a macro gives the source's definition another name.

#[rustfmt::skip]
const SUPPLIED: &[&str] = &[
    "int8_t", "int16_t", "int32_t", "int64_t", "uint8_t", "uint16_t", "uint32_t", "uint64_t", "intptr_t", "uintptr_t",
    "intmax_t", "uintmax_t", "ssize_t", "uint", "ulong", "ushort", "half", "half2",
];

/// A header that renames what the compiler's `log` shows to be defined twice. It is empty if nothing is.
pub fn renamings(log: &str) -> String {
    let lines: Vec<_> = log.lines().collect();
    let clashes: Vec<_> = lines.windows(3).filter_map(|it| redefined(it[0], it[1], it[2])).collect();
    let own = SUPPLIED.iter().filter(|name| clashes.contains(name));
    own.map(|name| format!("#define {name} __hipspv_own_{name}\n")).collect()
}

/// clang follows a message with the line of the source, and a caret under the name.
fn redefined<'a>(message: &str, source: &'a str, caret: &str) -> Option<&'a str> {
    message.split_once("error: ").filter(|(_, text)| text.contains("definition"))?;
    source.get(caret.find('^')?..)?.split(|it: char| !it.is_alphanumeric() && it != '_').next()
}
