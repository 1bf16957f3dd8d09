//! The form in which hipspv works on a kernel, in the compiler and in the runtime alike.
//!
//! It is SSA over scalars, with block parameters in place of phis, and with untyped pointers and byte offsets. It
//! matches the subset of SPIR-V that we write one to one, and needs no LLVM, so the runtime can fit a kernel to the
//! device and to the launch.

mod builder;
pub mod cfg;
mod function;
mod inline;
mod math;
mod op;
pub mod simplify;
mod text;
mod types;
pub mod verify;
mod warp;

pub use builder::Builder;
pub use function::*;
pub use inline::Copied;
pub use math::Math;
pub use op::*;
pub use types::{Layout, Space, Type};
pub use warp::{Shuffle, Warp};
