//! NVRTC supplies no header unasked, so sources define `int64_t` or `half` for themselves. Ours does supply them, and
//! steps aside where the two clash.

#[rustfmt::skip]
const INTEGERS: &[&str] = &[
    "int8_t", "int16_t", "int32_t", "int64_t", "uint8_t", "uint16_t", "uint32_t", "uint64_t", "intptr_t", "uintptr_t",
    "intmax_t", "uintmax_t", "ssize_t", "uint", "ulong", "ushort",
];

/// What a source defines otherwise than our headers do.
#[derive(Default, PartialEq)]
pub struct OwnNames {
    integers: Vec<&'static str>,
    small_floats: bool,
}

impl OwnNames {
    pub fn in_log(log: &str) -> Self {
        let lines: Vec<_> = log.lines().collect();
        let clashes: Vec<_> = lines.windows(3).filter_map(|it| redefined(it[0], it[1], it[2])).collect();
        Self {
            integers: INTEGERS.iter().copied().filter(|name| clashes.iter().any(|it| it == name)).collect(),
            small_floats: clashes.iter().any(|name| name.contains("half") || name.contains("bfloat")),
        }
    }

    /// Leaves out the headers that the kernel language does not need.
    pub fn flag(&self) -> Option<&'static str> {
        self.small_floats.then_some("-D__HIPSPV_RTC_WITHOUT_DATA_TYPES__")
    }

    /// Our headers need the integers, so after them macros give the source's other names.
    pub fn renamings(&self) -> String {
        self.integers.iter().map(|name| format!("#define {name} __hipspv_own_{name}\n")).collect()
    }
}

/// clang follows a message with the line of the source, and a caret under the name.
fn redefined(message: &str, source: &str, caret: &str) -> Option<String> {
    message.split_once("error: ").filter(|(_, text)| text.contains("definition") || text.contains("differ only"))?;
    Some(source.chars().skip(caret.find('^')?).take_while(|it| it.is_alphanumeric() || *it == '_').collect())
}
