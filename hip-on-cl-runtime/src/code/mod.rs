//! Device code: bundles, the kernels and variables in them, and launches.

pub mod background;
mod bindings;
mod build;
mod checked;
mod counted;
mod debugger;
mod function;
mod fused;
mod grid_barrier;
pub mod helpers;
mod identity;
mod image;
mod launch;
mod layout;
mod module;
mod notice;
mod occupancy;
mod polling;
mod prebuilt;
mod preload;
pub mod registry;
mod request;
mod variants;

pub use function::Function;
pub use fused::{Fused, Row};
pub use grid_barrier::GridBarrier;
pub use identity::Identity;
pub use launch::{Arguments, Launch, Shape};
pub use module::Module;
pub use prebuilt::prebuild;
pub use preload::Preloaded;
