//! A bundle carries the device code of one translation unit (or of one `-fgpu-rdc` link): a SPIR-V module per
//! kernel, and a manifest that tells the runtime all it needs to launch them. Objects, executables and code objects
//! embed the same bytes.

mod code;
mod container;
mod format1;
mod manifest;
mod names;

pub use code::{Code, Frame, LineTable, Row};
pub use container::{Error, FORMAT_VERSION, HEADER_SIZE, MAGIC, total_size};
pub use manifest::*;
pub use names::{demangle, short_name};
