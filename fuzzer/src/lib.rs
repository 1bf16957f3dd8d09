//! A differential fuzzer of the whole toolchain. Each seed gives one kernel that is free of undefined behaviour; the
//! same functions run on the host, and the two hashes of all their state must agree.

mod expressions;
mod kernel;
mod statements;
mod trial;

pub use kernel::{Kernel, program};
pub use trial::{Trial, check};
