//! The kernel IR as SPIR-V 1.0 for OpenCL.
//!
//! We write one small subset, which every driver takes. Pointers are pointers to bytes, cast at each access, so no
//! layout depends on SPIR-V's rules for structs. Operations that SPIR-V lacks are calls to imported functions, which
//! the runtime replaces before a driver sees them.

mod encoding;
mod read;
mod write;

use rspirv::binary::Disassemble;

pub use read::{read, read_with_lines};
pub use write::{write, write_with_lines};

/// The index of a word, and the location of the instructions from there on.
pub type Line = (u32, Option<kernel_ir::Location>);

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("invalid SPIR-V: {0}")]
pub struct Error(String);

/// The text form of a module that [`write`] made.
pub fn disassemble(bytes: &[u8]) -> Result<String, Error> {
    rspirv::dr::load_bytes(bytes).map(|module| module.disassemble()).map_err(|error| Error(error.to_string()))
}
