//! A differential fuzzer of the whole toolchain. Each seed gives one kernel that is free of undefined behaviour; the
//! same functions run on the host, and the results must agree.

mod flow;
mod grid;
mod idioms;
mod kernel;
mod scalar;
mod trial;

pub use kernel::{Kernel, program};
pub use trial::{Trial, check};
