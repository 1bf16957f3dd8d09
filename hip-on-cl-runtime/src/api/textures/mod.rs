//! Arrays, and the textures and surfaces that stand on them or on linear memory.

pub mod array_copies;
pub mod arrays;
mod driver_objects;
mod mipmaps;
pub mod objects;
mod reference_settings;
pub mod references;

use crate::device::Device;

/// For a reset.
pub fn forget_all(device: &Device) {
    objects::forget_all(device);
    mipmaps::forget_all(device);
    arrays::ARRAYS.remove_all(|array| array.allocation.device == device);
}
