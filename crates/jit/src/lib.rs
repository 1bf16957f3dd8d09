//! Compiling and linking device code while a program runs, for hiprtc and `hipLink*`.
//!
//! The work is done by `hipspv-cc`, in a process of its own: OpenCL drivers bring their own LLVM, which ours must not
//! meet, and a compiler's crash must not take the application with it.

mod compiler;
mod identity;
mod linker;
mod names;
mod own_names;
mod program;
pub mod text;

pub use compiler::{own_library, tool_path};
pub use linker::Linker;
pub use program::{Compiled, Header, Product, Program};

#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// The compiler's diagnostics.
    #[error("{0}")]
    Rejected(String),
    #[error("error: cannot run {}: {source}\n", path.display())]
    NoCompiler { path: std::path::PathBuf, source: std::io::Error },
    #[error("error: cannot use a temporary file: {0}\n")]
    TemporaryFile(#[from] std::io::Error),
}

pub type Result<T> = std::result::Result<T, Error>;
