//! Kernels as objects. A `CUkernel` is the same as its `CUfunction`, and has the same attributes on every device.

use super::prelude::*;
use crate::api::functions::{by_stub, find, handle};
use crate::api::modules;

pub use cudaOccupancyAvailableDynamicSMemPerBlock as cuOccupancyAvailableDynamicSMemPerBlock;
pub use {cuFuncGetModule as cuKernelGetLibrary, cudaGetKernel as cuKernelGetFunction};
pub use {cudaFuncGetName as cuFuncGetName, cudaFuncGetName as cuKernelGetName};
pub use {cudaFuncGetParamInfo as cuFuncGetParamInfo, cudaFuncGetParamInfo as cuKernelGetParamInfo};

pub fn cudaGetKernel(kernel: Out<hipFunction_t>, stub: usize) -> Result<()> {
    kernel.write(handle(&by_stub(stub)?))
}

pub fn cudaFuncGetName(name: Out<*const c_char>, stub: usize) -> Result<()> {
    name.write(by_stub(stub)?.name.as_ptr())
}

pub fn cudaFuncGetParamInfo(stub: usize, index: usize, offset: Out<usize>, bytes: Out<usize>) -> Result<()> {
    let function = by_stub(stub)?;
    let argument = function.kernel().arguments.get(index).ok_or(Error::InvalidValue)?;
    bytes.write_optional(argument.size as usize);
    offset.write(argument.offset as usize)
}

pub fn cuFuncGetModule(module: Out<hipModule_t>, function: hipFunction_t) -> Result<()> {
    module.write(modules::handle(&find(function)?.module))
}

/// Whatever a launch needs beyond the code, it builds itself.
pub fn cuFuncLoad(function: hipFunction_t) -> Result<()> {
    find(function).map(drop)
}

pub fn cuFuncIsLoaded(state: Out<CUfunctionLoadingState>, function: hipFunction_t) -> Result<()> {
    find(function).and_then(|_| state.write(CU_FUNCTION_LOADING_STATE_LOADED))
}

impl FromHip<hipFuncAttributes> for cudaFuncAttributes {
    fn from_hip(it: &hipFuncAttributes) -> Result<Self> {
        Ok(with_members!(Self from it;
            sharedSizeBytes constSizeBytes localSizeBytes maxThreadsPerBlock numRegs ptxVersion binaryVersion
            cacheModeCA maxDynamicSharedSizeBytes preferredShmemCarveout))
    }
}

pub fn cuFuncGetAttribute(value: Out<i32>, which: CUfunction_attribute, function: hipFunction_t) -> Result<()> {
    match which {
        CU_FUNC_ATTRIBUTE_CLUSTER_SIZE_MUST_BE_SET..CU_FUNC_ATTRIBUTE_MAX => {
            find(function).and_then(|_| value.write(0))
        }
        _ => hip!(hipFuncGetAttribute(value.as_ptr(), which, function)),
    }
}

/// Those that can be set have the same numbers in all three APIs.
pub fn cuFuncSetAttribute(function: *const c_void, which: CUfunction_attribute, value: i32) -> Result<()> {
    hip!(hipFuncSetAttribute(function, which, value))
}

pub fn cuKernelGetAttribute(value: Out<i32>, which: u32, kernel: hipFunction_t, ordinal: i32) -> Result<()> {
    Device::get(ordinal).and_then(|_| cuFuncGetAttribute(value, which, kernel))
}

pub fn cuKernelSetAttribute(which: u32, value: i32, kernel: *const c_void, ordinal: i32) -> Result<()> {
    cudaKernelSetAttributeForDevice(kernel, which, value, ordinal)
}

pub fn cudaKernelSetAttributeForDevice(kernel: *const c_void, which: u32, value: i32, ordinal: i32) -> Result<()> {
    Device::get(ordinal).and_then(|_| cuFuncSetAttribute(kernel, which, value))
}

pub fn cuKernelSetCacheConfig(kernel: *const c_void, config: CUfunc_cache, ordinal: i32) -> Result<()> {
    Device::get(ordinal).and_then(|_| hip!(hipFuncSetCacheConfig(kernel, config)))
}

type SharedBytesFor = Option<extern "C" fn(i32) -> usize>;

#[rustfmt::skip]
pub fn cuOccupancyMaxPotentialBlockSize(
    grid: Out<i32>, block: Out<i32>, function: hipFunction_t, shared_for: SharedBytesFor, shared: usize, limit: i32,
) -> Result<()> {
    let shared = |threads: u32| shared_for.map_or(shared, |bytes| bytes(threads as i32));
    crate::api::occupancy::best(&grid, &block, &*find(function)?, shared, limit)
}

#[rustfmt::skip]
pub fn cuOccupancyMaxPotentialBlockSizeWithFlags(
    grid: Out<i32>, block: Out<i32>, function: hipFunction_t, shared_for: SharedBytesFor, shared: usize, limit: i32,
    flags: u32,
) -> Result<()> {
    valid(flags <= CU_OCCUPANCY_DISABLE_CACHING_OVERRIDE)?;
    cuOccupancyMaxPotentialBlockSize(grid, block, function, shared_for, shared, limit)
}

/// The most with which so many blocks are still resident.
pub fn cudaOccupancyAvailableDynamicSMemPerBlock(
    bytes: Out<usize>,
    stub: usize,
    blocks: i32,
    threads: i32,
) -> Result<()> {
    let (function, device) = (by_stub(stub)?, Device::current()?);
    let fits = |bytes| function.resident_blocks(device, threads as u32, bytes) >= blocks as u32;
    valid(blocks > 0 && threads > 0 && fits(0))?;
    let bits = (0..u32::BITS).rev().map(|bit| 1_usize << bit);
    bytes.write(bits.fold(0, |most, bit| if fits(most | bit) { most | bit } else { most }))
}
