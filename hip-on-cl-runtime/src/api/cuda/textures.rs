//! The queries about textures and surfaces that HIP lacks.

use super::prelude::*;
use crate::api::textures::objects::surface_array;
use crate::texture::limits;

#[unsafe(no_mangle)]
extern "C" fn cudaCreateChannelDesc(x: i32, y: i32, z: i32, w: i32, f: cudaChannelFormatKind) -> cudaChannelFormatDesc {
    cudaChannelFormatDesc { x, y, z, w, f }
}

pub fn cudaGetSurfaceObjectResourceDesc(answer: Out<cudaResourceDesc>, surface: usize) -> Result<()> {
    let mut it = cudaResourceDesc { resType: cudaResourceTypeArray, ..Default::default() };
    it.res.array.array = surface_array(surface)?.cast();
    answer.write(it)
}

pub fn cuSurfObjectGetResourceDesc(answer: Out<CUDA_RESOURCE_DESC>, surface: usize) -> Result<()> {
    let mut it = CUDA_RESOURCE_DESC { resType: CU_RESOURCE_TYPE_ARRAY, ..Default::default() };
    it.res.array.hArray = surface_array(surface)?.cast();
    answer.write(it)
}

pub fn cuSurfObjectCreate(surface: Out<hipSurfaceObject_t>, resource: In<CUDA_RESOURCE_DESC>) -> Result<()> {
    let given = resource.get()?;
    valid(given.resType == CU_RESOURCE_TYPE_ARRAY)?;
    let mut it = hipResourceDesc { resType: hipResourceTypeArray, ..Default::default() };
    // SAFETY: the type says which member the program has filled in.
    it.res.array.array = unsafe { given.res.array.hArray }.cast();
    hip!(hipCreateSurfaceObject(surface.as_ptr(), &it))
}

/// It is the same for every format.
pub fn cuDeviceGetTexture1DLinearMaxWidth(width: Out<usize>, _format: u32, channels: u32, ordinal: i32) -> Result<()> {
    Device::get(ordinal).and(valid(matches!(channels, 1 | 2 | 4)))?;
    width.write(limits::LINEAR)
}
