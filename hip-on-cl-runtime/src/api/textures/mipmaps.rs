//! Mipmapped arrays. Their type is public in HIP, so a handle is the address of a real struct.

use std::collections::BTreeMap;
use std::sync::Arc;

use hip_abi::handles::Plain;
use hip_abi::*;
use parking_lot::Mutex;

use super::arrays::{self, ARRAYS};
use crate::api::{In, Out, entry};
use crate::device::Device;
use crate::error::{Error, Result, Status, valid};
use crate::stream::completion;
use crate::texture::{Array, Format, Shape};

static MIPMAPS: Mutex<BTreeMap<usize, Arc<Mipmap>>> = Mutex::new(BTreeMap::new());

pub struct Mipmap {
    public: Plain<hipMipmappedArray>,
    pub levels: Vec<Arc<Array>>,
    handles: Vec<Plain<hipArray_t>>,
}

impl Drop for Mipmap {
    fn drop(&mut self) {
        self.handles.iter().for_each(|handle| drop(ARRAYS.remove(handle.0)));
    }
}

pub fn find(handle: hipMipmappedArray_const_t) -> Result<Arc<Mipmap>> {
    MIPMAPS.lock().get(&handle.addr()).cloned().ok_or(Error::InvalidHandle)
}

pub fn forget_all(device: &Device) {
    MIPMAPS.lock().retain(|_, mipmap| mipmap.levels[0].allocation.device != device);
}

/// The count of levels is clamped to what the shape allows.
fn create(handle: &Out<usize>, (format, shape): (Format, Shape), count: u32) -> Result<()> {
    let device = handle.check().and(Device::current())?;
    let shapes = shape.levels().take(count.max(1) as usize);
    let levels: Vec<_> = shapes.map(|shape| Array::new(device, format, shape)).collect::<Result<_>>()?;
    let [width, height, depth] = shape.size.map(|extent| extent as u32);
    let public = Plain(hipMipmappedArray {
        desc: format.to_channels(),
        width,
        height,
        depth,
        max_mipmap_level: levels.len() as u32 - 1,
        flags: shape.flags,
        format: format.code(),
        num_channels: format.channels,
        ..<_>::default()
    });
    let handles = levels.iter().map(|level| Plain(ARRAYS.insert(level.clone()))).collect();
    let mipmap = Arc::new(Mipmap { public, levels, handles });
    let address = &raw const mipmap.public as usize;
    MIPMAPS.lock().insert(address, mipmap);
    handle.write(address)
}

#[unsafe(no_mangle)]
extern "C" fn hipMallocMipmappedArray(
    handle: Out<usize>,
    format: In<hipChannelFormatDesc>,
    extent: hipExtent,
    levels: u32,
    flags: u32,
) -> Status {
    entry(|| create(&handle, arrays::from_channels(&format, extent, flags)?, levels))
}

#[unsafe(no_mangle)]
extern "C" fn hipMipmappedArrayCreate(
    handle: Out<usize>,
    descriptor: In<HIP_ARRAY3D_DESCRIPTOR>,
    levels: u32,
) -> Status {
    entry(|| create(&handle, arrays::from_descriptor(descriptor.get()?)?, levels))
}

#[unsafe(no_mangle)]
extern "C" fn hipFreeMipmappedArray(handle: hipMipmappedArray_t) -> Status {
    entry(|| {
        valid(!handle.is_null())?;
        completion::drain_device(find(handle).or(Err(Error::ContextIsDestroyed))?.levels[0].allocation.device)?;
        MIPMAPS.lock().remove(&handle.addr()).map(drop).ok_or(Error::ContextIsDestroyed)
    })
}

#[unsafe(no_mangle)]
extern "C" fn hipMipmappedArrayDestroy(handle: hipMipmappedArray_t) -> Status {
    hipFreeMipmappedArray(handle)
}

#[unsafe(no_mangle)]
extern "C" fn hipGetMipmappedArrayLevel(
    array: Out<hipArray_t>,
    handle: hipMipmappedArray_const_t,
    level: u32,
) -> Status {
    entry(|| array.write(find(handle)?.handles.get(level as usize).ok_or(Error::InvalidValue)?.0))
}

#[unsafe(no_mangle)]
extern "C" fn hipMipmappedArrayGetLevel(array: Out<hipArray_t>, handle: hipMipmappedArray_t, level: u32) -> Status {
    hipGetMipmappedArrayLevel(array, handle, level)
}
