//! Device code: bundles, the kernels and variables in them, and launches.

mod bindings;
mod checked;
mod counted;
mod debugger;
mod function;
mod grid_barrier;
mod image;
mod launch;
mod module;
mod notice;
mod occupancy;
mod polling;
mod preload;
pub mod registry;
mod variants;

pub use function::Function;
pub use grid_barrier::GridBarrier;
pub use launch::{Arguments, Launch, Shape};
pub use module::Module;
pub use preload::Preloaded;
