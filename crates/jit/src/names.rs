//! Name expressions, such as `scale<float>` or `&table`: C++ that names a kernel or a variable.
//!
//! Only clang can mangle them. So a variable is initialised with the address of each, and its line of LLVM IR is read:
//!
//! ```text
//! @__hiprtc_name_0 = addrspace(1) externally_initialized global ptr addrspace(4) @_Z5scaleIfEvPT_, align 8
//! ```

/// Makes the source define the variables that [`mangled`] reads.
pub const DEFINE_VARIABLES: &str = "-D__HIPRTC_NAME_VARIABLES";

const SUPPORT: &str = r#"

#line 1 "name expressions"
template <class T> constexpr T *__hiprtc_address(T &named) { return &named; }
template <class T> constexpr T *__hiprtc_address(T *&&address) { return address; }
#ifdef __HIPRTC_NAME_VARIABLES
#define __HIPRTC_NAME(name, ...) extern "C" { __attribute__((device, used)) auto *name = __hiprtc_address(__VA_ARGS__); }
#else
#define __HIPRTC_NAME(name, ...) __attribute__((host)) void name() { __hiprtc_address(__VA_ARGS__); }
#endif
"#;

/// What to append to a source, so that the templates which `expressions` name are instantiated.
pub fn epilogue(expressions: &[String]) -> String {
    let uses =
        expressions.iter().enumerate().map(|(index, text)| format!("__HIPRTC_NAME({}, {text})\n", variable(index)));
    [SUPPORT.to_owned()].into_iter().chain(uses).collect()
}

fn variable(index: usize) -> String {
    format!("__hiprtc_name_{index}")
}

pub fn mangled(ir: &str, index: usize) -> Option<&str> {
    let definition = format!("@{} = ", variable(index));
    let (_, name) = ir.lines().find_map(|line| line.strip_prefix(&definition))?.split_once('@')?;
    name.split([' ', ',', ')']).next()
}
