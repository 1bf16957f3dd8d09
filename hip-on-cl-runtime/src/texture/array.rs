//! An array: rows and slices of texels, with no gaps.

use std::sync::Arc;

use hip_abi as abi;

use super::{Format, Texels, limits};
use crate::device::Device;
use crate::error::{Result, valid};
use crate::memory::{Allocation, Kind, Place};

pub struct Array {
    pub format: Format,
    pub shape: Shape,
    pub allocation: Arc<Allocation>,
}

#[derive(Clone, Copy)]
pub struct Shape {
    /// In texels, and zero along an axis that it lacks. Layers and the faces of cubemaps count as depth.
    pub size: [usize; 3],
    pub flags: u32,
}

impl Shape {
    pub fn new(size @ [width, height, depth]: [usize; 3], flags: u32) -> Result<Self> {
        const KNOWN: u32 =
            abi::hipArrayLayered | abi::hipArraySurfaceLoadStore | abi::hipArrayCubemap | abi::hipArrayTextureGather;
        let has = |flag| flags & flag != 0;
        valid(width > 0 && flags & !KNOWN == 0 && (!has(abi::hipArrayTextureGather) || height > 0 && depth == 0))?;
        let fits_layer = if height == 0 { width <= limits::LINE } else { width.max(height) <= limits::PLANE };
        valid(match (has(abi::hipArrayCubemap), has(abi::hipArrayLayered)) {
            (true, layered) => {
                let most_faces = if layered { 6 * limits::LAYERS } else { 6 };
                fits_layer && width == height && depth.is_multiple_of(6) && (1..=most_faces).contains(&depth)
            }
            (false, true) => fits_layer && (1..=limits::LAYERS).contains(&depth),
            _ if depth > 0 => height > 0 && width.max(height).max(depth) <= limits::VOLUME,
            _ => fits_layer,
        })?;
        Ok(Self { size, flags })
    }

    /// This shape and its halvings, down to one texel.
    pub fn levels(self) -> impl Iterator<Item = Self> {
        std::iter::successors(Some(self), |level| {
            let mut size = level.size;
            let halved = if level.is_stack() { &mut size[..2] } else { &mut size[..] };
            halved.iter_mut().filter(|extent| **extent > 1).for_each(|extent| *extent /= 2);
            (size != level.size).then_some(Self { size, ..*level })
        })
    }

    /// Whether its slices are separate images.
    pub fn is_stack(self) -> bool {
        self.flags & (abi::hipArrayLayered | abi::hipArrayCubemap) != 0
    }
}

impl Array {
    pub fn new(device: &'static Device, format: Format, shape: Shape) -> Result<Arc<Self>> {
        let bytes = shape.size.iter().map(|&extent| extent.max(1)).product::<usize>() * format.bytes();
        Ok(Arc::new(Self { format, shape, allocation: Allocation::new(device, Kind::Device, bytes, 0)? }))
    }

    pub fn texels(&self) -> Texels {
        let (place, size) = (Place { allocation: self.allocation.clone(), offset: 0 }, self.shape.size);
        Texels { place, size: size.map(|extent| extent.max(1)), row_pitch: size[0] * self.format.bytes() }
    }
}
