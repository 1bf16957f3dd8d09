//! The kernel IR as OpenCL C 1.2, for drivers that take no SPIR-V.
//!
//! Each value is a variable and each edge a `goto`. The text keeps the IR's meaning where C's differs: integers are
//! unsigned so that they wrap, memory is accessed through types that may alias, and nothing is contracted.

mod function;
mod instruction;
mod prelude;
mod types;

use kernel_ir::{FunctionId, Module};

use function::Printer;

/// The module must pass [`kernel_ir::verify::check_lowered`] and be fitted: its functions' names are free identifiers,
/// and it has no operation that the runtime replaces, nor a floating-point atomic. Locations become `#line`.
pub fn print(module: &Module) -> String {
    let mut text = prelude::print(module);
    // C wants a function declared before it is called.
    for index in (0..module.functions.len()).rev() {
        text.push('\n');
        text += &Printer::new(module, FunctionId(index as u32)).print();
    }
    text
}

/// Makes the next line of C stand for this one.
pub fn line_directive(file: &str, line: u32) -> String {
    let escape = |byte: u8| match byte {
        b'/' | b'.' | b'_' | b'-' | b'0'..=b'9' | b'A'..=b'Z' | b'a'..=b'z' => char::from(byte).into(),
        _ => format!("\\{byte:03o}"),
    };
    format!("#line {line} \"{}\"", String::from_iter(file.bytes().map(escape)))
}
