//! The form in which hipspv works on a kernel, in the compiler and in the runtime alike.
//!
//! It is SSA over scalars, with block parameters in place of phis, and with untyped pointers and byte offsets. It
//! matches the subset of SPIR-V that we write one to one, and needs no LLVM, so the runtime can fit a kernel to the
//! device and to the launch.

pub mod analysis;
mod builder;
pub mod canonicalise;
mod function;
mod inline;
pub mod linear_scan;
mod location;
mod math;
mod matrix;
mod module;
mod op;
pub mod simplify;
pub mod ssa;
mod symbol;
mod text;
mod types;
pub mod verify;
mod warp;

pub use builder::Builder;
pub use function::*;
pub use inline::Copied;
pub use location::{Frame, Location, Locations};
pub use math::Math;
pub use matrix::{Element, Matrix, Mma, Mode};
pub use module::{Module, ParameterInfo};
pub use op::*;
pub use symbol::Symbol;
pub use text::ParseError;
pub use types::{Layout, Space, Tuple, Type};
pub use warp::{Shuffle, Warp};
