//! The largest textures, in texels along an axis. Memory is the only real limit, so these are a typical GPU's.

pub const LINE: usize = 1 << 16;
/// Also of a cubemap's face.
pub const PLANE: usize = 1 << 14;
pub const VOLUME: usize = 1 << 11;
pub const LAYERS: usize = 1 << 11;
/// Over linear memory. A kernel's offset along a row is a 32-bit count of bytes.
pub const LINEAR: usize = 1 << 28;
/// Of a texture's first byte: kernels read whole words.
pub const ALIGNMENT: usize = 4;
