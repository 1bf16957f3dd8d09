//! Arrays, textures and surfaces. All are ordinary memory: the device library samples it, guided by a descriptor that
//! is written here. So they behave alike on every driver, whatever its images can do.

mod array;
mod descriptor;
mod format;
pub mod limits;
mod reference;

pub use array::{Array, Shape};
pub use descriptor::{Resource, Texels, surface, texture};
pub use format::Format;
pub use reference::Reference;
