//! A differential fuzzer of the whole toolchain. Each seed gives one kernel that has a steady answer on a GPU; the
//! same functions run on the host, and the results must agree.

mod flow;
mod grid;
mod idioms;
mod kernel;
mod scalar;
mod trial;

pub use kernel::{Kernel, program};
pub use trial::{Trial, check};
