//! Allocation, advice, pools, and what a program can ask about an address.

use std::sync::atomic::Ordering::Relaxed;

use super::prelude::*;
use crate::api::pointers::{device_address, host_address};
use crate::api::{contexts, pools};
use crate::memory::{self, Kind, Place};

pub use {cudaMemAdvise as cuMemAdvise_v2, cudaMemGetDefaultMemPool as cuMemGetDefaultMemPool};
pub use {cudaMemDiscardBatchAsync as cuMemDiscardBatchAsync, cudaMemPrefetchBatchAsync as cuMemPrefetchBatchAsync};
pub use {cudaMemGetMemPool as cuMemGetMemPool, cudaMemPrefetchBatchAsync as cudaMemDiscardAndPrefetchBatchAsync};
pub use {cudaMemPrefetchBatchAsync as cuMemDiscardAndPrefetchBatchAsync, cudaMemSetMemPool as cuMemSetMemPool};

pub fn cudaMallocHost(pointer: Out<*mut c_void>, bytes: usize) -> Result<()> {
    hip!(hipHostMalloc(pointer.as_ptr(), bytes, hipHostMallocDefault))
}

pub fn cudaMemAdvise(address: *const c_void, bytes: usize, advice: cudaMemoryAdvise, at: hipMemLocation) -> Result<()> {
    match advice {
        // These ignore the location, which may be unset.
        cudaMemAdviseSetReadMostly | cudaMemAdviseUnsetReadMostly | cudaMemAdviseUnsetPreferredLocation => {
            hip!(hipMemAdvise(address, bytes, advice, hipCpuDeviceId))
        }
        _ => hip!(hipMemAdvise_v2(address, bytes, advice, at)),
    }
}

pub fn cudaMemPrefetchAsync(
    address: *const c_void,
    bytes: usize,
    to: hipMemLocation,
    flags: u32,
    stream: hipStream_t,
) -> Result<()> {
    hip!(hipMemPrefetchAsync_v2(address, bytes, to, flags, stream))
}

/// Each location holds from its start until the next one's.
#[allow(clippy::too_many_arguments)]
#[rustfmt::skip]
pub fn cudaMemPrefetchBatchAsync(
    addresses: In<*const c_void>, sizes: In<usize>, count: usize,
    locations: In<hipMemLocation>, starts: In<usize>, location_count: usize, flags: u64, stream: hipStream_t,
) -> Result<()> {
    let (locations, starts) = (locations.slice(location_count)?, starts.slice(location_count)?);
    valid(count > 0 && flags == 0 && starts.first() == Some(&0) && starts.is_sorted())?;
    for (index, (&address, &bytes)) in addresses.slice(count)?.iter().zip(sizes.slice(count)?).enumerate() {
        let to = locations[starts.partition_point(|&start| start <= index) - 1];
        cudaMemPrefetchAsync(address, bytes, to, 0, stream)?;
    }
    Ok(())
}

/// What is discarded may hold anything afterwards, so it keeps what it held.
pub fn cudaMemDiscardBatchAsync(
    addresses: In<usize>,
    sizes: In<usize>,
    count: usize,
    flags: u64,
    stream: hipStream_t,
) -> Result<()> {
    let is_managed = |(&address, &bytes)| {
        memory::find(address).is_some_and(|it| it.allocation.kind == Kind::Managed && it.room() >= bytes)
    };
    valid(count > 0 && flags == 0 && addresses.slice(count)?.iter().zip(sizes.slice(count)?).all(is_managed))?;
    crate::api::streams::find(stream).map(drop)
}

/// Only devices have pools.
fn pool_owner(location: &In<hipMemLocation>, kind: cudaMemAllocationType) -> Result<i32> {
    let location = location.get()?;
    ensure(location.type_ == hipMemLocationTypeDevice && kind == cudaMemAllocationTypePinned, Error::NotSupported)?;
    Ok(location.id)
}

pub fn cudaMemGetDefaultMemPool(pool: Out<hipMemPool_t>, at: In<hipMemLocation>, kind: u32) -> Result<()> {
    hip!(hipDeviceGetDefaultMemPool(pool.as_ptr(), pool_owner(&at, kind)?))
}

pub fn cudaMemGetMemPool(pool: Out<hipMemPool_t>, at: In<hipMemLocation>, kind: u32) -> Result<()> {
    hip!(hipDeviceGetMemPool(pool.as_ptr(), pool_owner(&at, kind)?))
}

pub fn cudaMemSetMemPool(at: In<hipMemLocation>, kind: u32, pool: hipMemPool_t) -> Result<()> {
    hip!(hipDeviceSetMemPool(pool_owner(&at, kind)?, pool))
}

/// Unlike HIP, CUDA takes null for an address like any other that it does not know.
pub fn cudaPointerGetAttributes(answer: Out<cudaPointerAttributes>, address: *const c_void) -> Result<()> {
    let mut it = hipPointerAttribute_t { device: hipInvalidDeviceId, ..Default::default() };
    if !address.is_null() {
        hip!(hipPointerGetAttributes(&mut it, address))?;
    }
    answer.write(with_members!(cudaPointerAttributes from it; type_ device devicePointer hostPointer))
}

/// Of an unknown address, every attribute is null.
fn answer(value: &Out<u8>, which: CUpointer_attribute, address: usize, place: Option<&Place>) -> Result<()> {
    let word = |of: fn(&Place) -> u32| value.cast().write(place.map_or(0, of));
    let wide = |of: &dyn Fn(&Place) -> usize| value.cast().write(place.map_or(0, of));
    match which {
        CU_POINTER_ATTRIBUTE_CONTEXT => wide(&|it| contexts::handle(it.allocation.device).addr()),
        CU_POINTER_ATTRIBUTE_MEMORY_TYPE => word(|it| match it.allocation.kind {
            Kind::Device | Kind::Managed => CU_MEMORYTYPE_DEVICE,
            Kind::Pinned | Kind::Registered => CU_MEMORYTYPE_HOST,
        }),
        CU_POINTER_ATTRIBUTE_DEVICE_POINTER => value.cast().write(place.map_or(Ok(0), device_address)?),
        CU_POINTER_ATTRIBUTE_HOST_POINTER => wide(&|it| host_address(it).unwrap_or(0)),
        CU_POINTER_ATTRIBUTE_SYNC_MEMOPS => word(|it| it.allocation.synchronous.load(Relaxed).into()),
        CU_POINTER_ATTRIBUTE_BUFFER_ID | CU_POINTER_ATTRIBUTE_MEMORY_BLOCK_ID => wide(&|it| it.allocation.id as usize),
        CU_POINTER_ATTRIBUTE_IS_MANAGED => word(|it| (it.allocation.kind == Kind::Managed).into()),
        CU_POINTER_ATTRIBUTE_DEVICE_ORDINAL => {
            value.cast().write(place.map_or(hipInvalidDeviceId, |it| it.allocation.device.ordinal as i32))
        }
        CU_POINTER_ATTRIBUTE_RANGE_START_ADDR | CU_POINTER_ATTRIBUTE_MAPPING_BASE_ADDR => {
            wide(&|it| address - it.offset)
        }
        CU_POINTER_ATTRIBUTE_RANGE_SIZE | CU_POINTER_ATTRIBUTE_MAPPING_SIZE => wide(&|it| it.allocation.size),
        CU_POINTER_ATTRIBUTE_MAPPED => word(|_| 1),
        CU_POINTER_ATTRIBUTE_ACCESS_FLAGS => word(|_| CU_POINTER_ATTRIBUTE_ACCESS_FLAG_READWRITE),
        CU_POINTER_ATTRIBUTE_MEMPOOL_HANDLE => {
            wide(&|it| it.allocation.pool.get().map_or(0, |it| pools::handle(it).addr()))
        }
        CU_POINTER_ATTRIBUTE_IS_LEGACY_CUDA_IPC_CAPABLE
        | CU_POINTER_ATTRIBUTE_ALLOWED_HANDLE_TYPES
        | CU_POINTER_ATTRIBUTE_IS_GPU_DIRECT_RDMA_CAPABLE
        | CU_POINTER_ATTRIBUTE_IS_HW_DECOMPRESS_CAPABLE => word(|_| 0),
        CU_POINTER_ATTRIBUTE_P2P_TOKENS => Err(Error::NotSupported),
        _ => Err(Error::InvalidValue),
    }
}

pub fn cuPointerGetAttribute(value: Out<u8>, which: CUpointer_attribute, address: usize) -> Result<()> {
    let place = memory::find(address).ok_or(Error::InvalidValue)?;
    valid(which != CU_POINTER_ATTRIBUTE_HOST_POINTER || host_address(&place).is_some())?;
    answer(&value, which, address, Some(&place))
}

pub fn cuPointerGetAttributes(count: u32, attributes: In<u32>, values: In<Out<u8>>, address: usize) -> Result<()> {
    let place = memory::find(address);
    let mut questions = attributes.slice(count as usize)?.iter().zip(values.slice(count as usize)?);
    questions.try_for_each(|(&which, value)| answer(value, which, address, place.as_ref()))
}
