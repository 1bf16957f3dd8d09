//! What a program can ask about an address.

use std::ffi::c_void;
use std::sync::atomic::Ordering::Relaxed;

use hip_abi::*;

use super::textures::arrays;
use super::{In, Out, entry, pools};
use crate::device::Device;
use crate::error::{Error, Result, Status, valid};
use crate::memory::{self, Kind, Place};

fn place(address: usize) -> Result<Place> {
    memory::find(address).ok_or(Error::InvalidValue)
}

fn memory_type(place: &Place) -> hipMemoryType {
    match place.allocation.kind {
        Kind::Device => hipMemoryTypeDevice,
        Kind::Managed => hipMemoryTypeManaged,
        Kind::Pinned | Kind::Registered => hipMemoryTypeHost,
    }
}

/// Where the current device's kernels find it.
pub fn device_address(place: &Place) -> Result<usize> {
    Ok(place.allocation.view(Device::current()?)?.address + place.offset)
}

pub fn host_address(place: &Place) -> Option<usize> {
    (place.allocation.kind != Kind::Device).then(|| place.address())
}

#[unsafe(no_mangle)]
extern "C" fn hipHostGetDevicePointer(pointer: Out<usize>, address: usize, flags: u32) -> Status {
    entry(|| {
        valid(!pointer.is_null() && flags == 0)?;
        pointer.write(device_address(&place(address)?)?)
    })
}

#[unsafe(no_mangle)]
extern "C" fn hipHostGetFlags(flags: Out<u32>, address: usize) -> Status {
    entry(|| {
        let allocation = place(address)?.allocation;
        valid(allocation.kind != Kind::Device).and_then(|()| flags.write(allocation.flags))
    })
}

#[unsafe(no_mangle)]
extern "C" fn hipMemGetAddressRange(base: Out<usize>, bytes: Out<usize>, address: usize) -> Status {
    entry(|| {
        let place = memory::find(address).ok_or(Error::NotFound)?;
        base.write_optional(address - place.offset);
        bytes.write_optional(place.allocation.size);
        Ok(())
    })
}

#[unsafe(no_mangle)]
extern "C" fn hipMemPtrGetInfo(address: usize, bytes: Out<usize>) -> Status {
    entry(|| bytes.write(if address == 0 { 0 } else { place(address)?.allocation.size }))
}

#[unsafe(no_mangle)]
extern "C" fn hipPointerGetAttributes(attributes: Out<hipPointerAttribute_t>, address: usize) -> Status {
    entry(|| {
        valid(address != 0)?;
        let Some(place) = memory::find(address) else {
            return attributes.write(hipPointerAttribute_t { device: hipInvalidDeviceId, ..Default::default() });
        };
        attributes.write(hipPointerAttribute_t {
            type_: memory_type(&place),
            device: place.allocation.device.ordinal as i32,
            devicePointer: device_address(&place)? as *mut c_void,
            hostPointer: host_address(&place).unwrap_or(0) as *mut c_void,
            isManaged: (place.allocation.kind == Kind::Managed).into(),
            allocationFlags: place.allocation.flags,
        })
    })
}

fn answer(value: &Out<u8>, which: hipPointer_attribute, address: usize) -> Result<()> {
    let (word, pointer) = (value.cast::<u32>(), value.cast::<usize>());
    if which == HIP_POINTER_ATTRIBUTE_MEMORY_TYPE && arrays::find(address as hipArray_const_t).is_ok() {
        return word.write(hipMemoryTypeArray);
    }
    let place = place(address)?;
    let allocation = &place.allocation;
    match which {
        HIP_POINTER_ATTRIBUTE_MEMORY_TYPE => word.write(memory_type(&place)),
        HIP_POINTER_ATTRIBUTE_DEVICE_POINTER => pointer.write(device_address(&place)?),
        HIP_POINTER_ATTRIBUTE_HOST_POINTER => pointer.write(host_address(&place).ok_or(Error::InvalidValue)?),
        // These two have the sizes that AMD's runtime writes, which are smaller than CUDA's.
        HIP_POINTER_ATTRIBUTE_SYNC_MEMOPS => value.write(allocation.synchronous.load(Relaxed).into()),
        HIP_POINTER_ATTRIBUTE_BUFFER_ID => word.write(allocation.id as u32),
        HIP_POINTER_ATTRIBUTE_IS_MANAGED => word.write((allocation.kind == Kind::Managed).into()),
        HIP_POINTER_ATTRIBUTE_DEVICE_ORDINAL => word.write(allocation.device.ordinal as u32),
        HIP_POINTER_ATTRIBUTE_RANGE_START_ADDR => pointer.write(address - place.offset),
        HIP_POINTER_ATTRIBUTE_RANGE_SIZE => pointer.write(allocation.size),
        HIP_POINTER_ATTRIBUTE_MAPPED => word.write(1),
        HIP_POINTER_ATTRIBUTE_ACCESS_FLAGS => word.write(hipMemAccessFlagsProtReadWrite),
        HIP_POINTER_ATTRIBUTE_MEMPOOL_HANDLE => {
            pointer.write(pools::handle(allocation.pool.get().ok_or(Error::NotSupported)?).addr())
        }
        HIP_POINTER_ATTRIBUTE_CONTEXT..HIP_POINTER_ATTRIBUTE_MEMPOOL_HANDLE => Err(Error::NotSupported),
        _ => Err(Error::InvalidValue),
    }
}

#[unsafe(no_mangle)]
extern "C" fn hipPointerGetAttribute(value: Out<u8>, which: hipPointer_attribute, address: usize) -> Status {
    entry(|| answer(&value, which, address))
}

#[unsafe(no_mangle)]
extern "C" fn hipDrvPointerGetAttributes(
    count: u32,
    attributes: In<hipPointer_attribute>,
    values: In<Out<u8>>,
    address: usize,
) -> Status {
    entry(|| {
        valid(count > 0)?;
        let mut questions = attributes.slice(count as usize)?.iter().zip(values.slice(count as usize)?);
        questions.try_for_each(|(&which, value)| match which {
            // Asked by itself, it is an error that there is none.
            HIP_POINTER_ATTRIBUTE_HOST_POINTER => value.cast().write(host_address(&place(address)?).unwrap_or(0)),
            _ => answer(value, which, address),
        })
    })
}

#[unsafe(no_mangle)]
extern "C" fn hipPointerSetAttribute(value: In<u8>, which: hipPointer_attribute, address: usize) -> Status {
    entry(|| {
        let is_set = *value.get()? != 0;
        valid(which == HIP_POINTER_ATTRIBUTE_SYNC_MEMOPS && address != 0)?;
        memory::find(address).ok_or(Error::InvalidDevicePointer)?.allocation.synchronous.store(is_set, Relaxed);
        Ok(())
    })
}
