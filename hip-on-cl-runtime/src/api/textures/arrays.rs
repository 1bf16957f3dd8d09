//! Allocating and describing arrays.

use std::sync::Arc;

use hip_abi::handles::Handles;
use hip_abi::*;

use crate::api::{In, Out, entry};
use crate::device::Device;
use crate::error::{Error, Result, Status, ensure, valid};
use crate::stream::completion;
use crate::submit::capture;
use crate::texture::{Array, Format, Shape};

pub(super) static ARRAYS: Handles<Array> = Handles::new();

pub fn find(handle: hipArray_const_t) -> Result<Arc<Array>> {
    ARRAYS.get(handle).ok_or(Error::InvalidHandle)
}

pub(super) fn from_channels(
    format: &In<hipChannelFormatDesc>,
    extent: hipExtent,
    flags: u32,
) -> Result<(Format, Shape)> {
    Ok((Format::from_channels(format.get()?)?, Shape::new([extent.width, extent.height, extent.depth], flags)?))
}

pub(super) fn from_descriptor(it: &HIP_ARRAY3D_DESCRIPTOR) -> Result<(Format, Shape)> {
    Ok((Format::from_code(it.Format, it.NumChannels)?, Shape::new([it.Width, it.Height, it.Depth], it.Flags)?))
}

fn create(handle: &Out<hipArray_t>, (format, shape): (Format, Shape)) -> Result<()> {
    handle.check().and_then(|()| capture::permit_unrecorded_call())?;
    handle.write(ARRAYS.insert(Array::new(Device::current()?, format, shape)?))
}

#[unsafe(no_mangle)]
extern "C" fn hipCreateChannelDesc(x: i32, y: i32, z: i32, w: i32, f: hipChannelFormatKind) -> hipChannelFormatDesc {
    hipChannelFormatDesc { x, y, z, w, f }
}

#[unsafe(no_mangle)]
extern "C" fn hipMallocArray(
    handle: Out<hipArray_t>,
    format: In<hipChannelFormatDesc>,
    width: usize,
    height: usize,
    flags: u32,
) -> Status {
    hipMalloc3DArray(handle, format, hipExtent { width, height, depth: 0 }, flags)
}

#[unsafe(no_mangle)]
extern "C" fn hipMalloc3DArray(
    handle: Out<hipArray_t>,
    format: In<hipChannelFormatDesc>,
    extent: hipExtent,
    flags: u32,
) -> Status {
    entry(|| create(&handle, from_channels(&format, extent, flags)?))
}

#[unsafe(no_mangle)]
extern "C" fn hipArrayCreate(handle: Out<hipArray_t>, descriptor: In<HIP_ARRAY_DESCRIPTOR>) -> Status {
    entry(|| {
        let &HIP_ARRAY_DESCRIPTOR { Width, Height, Format, NumChannels } = descriptor.get()?;
        create(
            &handle,
            from_descriptor(&HIP_ARRAY3D_DESCRIPTOR { Width, Height, Depth: 0, Format, NumChannels, Flags: 0 })?,
        )
    })
}

#[unsafe(no_mangle)]
extern "C" fn hipArray3DCreate(handle: Out<hipArray_t>, descriptor: In<HIP_ARRAY3D_DESCRIPTOR>) -> Status {
    entry(|| create(&handle, from_descriptor(descriptor.get()?)?))
}

#[unsafe(no_mangle)]
extern "C" fn hipFreeArray(handle: hipArray_t) -> Status {
    entry(|| {
        valid(!handle.is_null())?;
        let array = ARRAYS.get(handle).ok_or(Error::ContextIsDestroyed)?;
        capture::permit_unrecorded_call().and_then(|()| completion::drain_device(array.allocation.device))?;
        ensure(ARRAYS.remove(handle).is_some(), Error::ContextIsDestroyed)
    })
}

#[unsafe(no_mangle)]
extern "C" fn hipArrayDestroy(handle: hipArray_t) -> Status {
    hipFreeArray(handle)
}

#[unsafe(no_mangle)]
extern "C" fn hipGetChannelDesc(format: Out<hipChannelFormatDesc>, handle: hipArray_const_t) -> Status {
    entry(|| format.write(find(handle)?.format.to_channels()))
}

#[unsafe(no_mangle)]
extern "C" fn hipArrayGetInfo(
    format: Out<hipChannelFormatDesc>,
    extent: Out<hipExtent>,
    flags: Out<u32>,
    handle: hipArray_t,
) -> Status {
    entry(|| {
        let array = find(handle)?;
        let [width, height, depth] = array.shape.size;
        format.write_optional(array.format.to_channels());
        extent.write_optional(hipExtent { width, height, depth });
        flags.write_optional(array.shape.flags);
        Ok(())
    })
}

fn describe(handle: hipArray_t) -> Result<HIP_ARRAY3D_DESCRIPTOR> {
    let Array { format, shape: Shape { size: [Width, Height, Depth], flags }, .. } = *find(handle)?;
    Ok(HIP_ARRAY3D_DESCRIPTOR {
        Width,
        Height,
        Depth,
        Format: format.code(),
        NumChannels: format.channels,
        Flags: flags,
    })
}

#[unsafe(no_mangle)]
extern "C" fn hipArrayGetDescriptor(descriptor: Out<HIP_ARRAY_DESCRIPTOR>, handle: hipArray_t) -> Status {
    entry(|| {
        let HIP_ARRAY3D_DESCRIPTOR { Width, Height, Format, NumChannels, .. } = describe(handle)?;
        descriptor.write(HIP_ARRAY_DESCRIPTOR { Width, Height, Format, NumChannels })
    })
}

#[unsafe(no_mangle)]
extern "C" fn hipArray3DGetDescriptor(descriptor: Out<HIP_ARRAY3D_DESCRIPTOR>, handle: hipArray_t) -> Status {
    entry(|| descriptor.write(describe(handle)?))
}
