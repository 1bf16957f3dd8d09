//! Kernels as objects: their handles, attributes and occupancy.

use std::ffi::c_char;
use std::sync::Arc;

use formats::bundle;
use hip_abi::handles::Handles;
use hip_abi::*;

use super::properties::{compute_capability, shared_bytes_per_block};
use super::{In, Out, entry};
use crate::code::{Function, Identity, Module, helpers, prebuild, registry};
use crate::device::Device;
use crate::error::{Error, Result, Status, valid};
use crate::lifecycle;

static FUNCTIONS: Handles<Function> = Handles::new();

/// The same each time.
pub fn handle(function: &Arc<Function>) -> hipFunction_t {
    *function.handle.get_or_init(|| FUNCTIONS.insert::<u8>(function.clone()).addr()) as hipFunction_t
}

pub fn find(handle: hipFunction_t) -> Result<Arc<Function>> {
    FUNCTIONS.get(handle).ok_or(Error::InvalidHandle)
}

pub fn forget_module(module: &Arc<Module>) {
    FUNCTIONS.remove_all(|function| Arc::ptr_eq(&function.module, module));
    module.release_functions();
}

/// Where HIP asks for a stub, it takes a handle too.
pub fn by_stub(stub: usize) -> Result<Arc<Function>> {
    registry::kernel(stub).or_else(|error| FUNCTIONS.get(stub as hipFunction_t).ok_or(error))
}

#[unsafe(no_mangle)]
extern "C" fn hipGetFuncBySymbol(function: Out<hipFunction_t>, stub: usize) -> Status {
    entry(|| function.write(handle(&registry::kernel(stub)?)))
}

#[unsafe(no_mangle)]
extern "C" fn hipKernelNameRef(function: hipFunction_t) -> *const c_char {
    find(function).map_or(std::ptr::null(), |function| function.name.as_ptr())
}

#[unsafe(no_mangle)]
extern "C" fn hipKernelNameRefByPtr(stub: usize, _stream: hipStream_t) -> *const c_char {
    // A kernel is made for the devices that there are, but has a name with none too.
    _ = lifecycle::start();
    registry::kernel(stub).map_or(std::ptr::null(), |function| function.name.as_ptr())
}

/// For `hipspv prebuild`, on every device. `is_by_block` says whether each block took a build of its own.
#[unsafe(no_mangle)]
extern "C" fn __hipspvPrebuild(
    function: hipFunction_t,
    blocks: In<[u32; 3]>,
    count: usize,
    is_by_block: Out<bool>,
) -> Status {
    entry(|| {
        let (function, blocks) = (find(function)?, blocks.slice(count)?);
        let any = Device::all()?.iter().try_fold(false, |any, device| Ok(prebuild(&function, device, blocks)? || any));
        is_by_block.write(any?)
    })
}

/// For `hipspv build-helper`.
#[unsafe(no_mangle)]
extern "C" fn __hipspvServeBuilds() -> Status {
    entry(|| helpers::serve().or(Err(Error::OperatingSystem)))
}

fn attributes(function: &Function) -> Result<hipFuncAttributes> {
    let (device, kernel, hints) = (Device::current()?, function.kernel(), function.hints.lock());
    let limits = &device.info.limits;
    let identity = Identity::of(function.module.bundle());
    let capability = compute_capability(identity, device);
    let dynamic_shared = hints
        .max_dynamic_shared
        .or(shared_bytes_per_block(identity, device).checked_sub(kernel.static_shared as usize));
    Ok(hipFuncAttributes {
        binaryVersion: capability,
        ptxVersion: capability,
        cacheModeCA: 0,
        constSizeBytes: function.module.bundle().segment(bundle::SegmentKind::Constant).size as usize,
        localSizeBytes: kernel.private_bytes as usize,
        sharedSizeBytes: kernel.static_shared as usize,
        maxDynamicSharedSizeBytes: dynamic_shared.unwrap_or(0) as i32,
        maxThreadsPerBlock: function.max_threads(device) as i32,
        // OpenCL does not tell, so this is the count at which registers do not limit occupancy.
        numRegs: (limits.registers_per_block / limits.resident_threads) as i32,
        preferredShmemCarveout: hints.shared_carveout,
    })
}

#[unsafe(no_mangle)]
extern "C" fn hipFuncGetAttributes(value: Out<hipFuncAttributes>, stub: usize) -> Status {
    entry(|| value.check().and_then(|()| value.write(attributes(&*by_stub(stub)?)?)))
}

#[unsafe(no_mangle)]
extern "C" fn hipFuncGetAttribute(value: Out<i32>, which: hipFunction_attribute, function: hipFunction_t) -> Status {
    entry(|| {
        value.check()?;
        let all = attributes(&*find(function)?)?;
        value.write(match which {
            HIP_FUNC_ATTRIBUTE_MAX_THREADS_PER_BLOCK => all.maxThreadsPerBlock,
            HIP_FUNC_ATTRIBUTE_SHARED_SIZE_BYTES => all.sharedSizeBytes as i32,
            HIP_FUNC_ATTRIBUTE_CONST_SIZE_BYTES => all.constSizeBytes as i32,
            HIP_FUNC_ATTRIBUTE_LOCAL_SIZE_BYTES => all.localSizeBytes as i32,
            HIP_FUNC_ATTRIBUTE_NUM_REGS => all.numRegs,
            HIP_FUNC_ATTRIBUTE_PTX_VERSION => all.ptxVersion,
            HIP_FUNC_ATTRIBUTE_BINARY_VERSION => all.binaryVersion,
            HIP_FUNC_ATTRIBUTE_CACHE_MODE_CA => all.cacheModeCA,
            HIP_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES => all.maxDynamicSharedSizeBytes,
            HIP_FUNC_ATTRIBUTE_PREFERRED_SHARED_MEMORY_CARVEOUT => all.preferredShmemCarveout,
            _ => return Err(Error::InvalidValue),
        })
    })
}

#[unsafe(no_mangle)]
extern "C" fn hipFuncSetAttribute(stub: usize, which: hipFuncAttribute, value: i32) -> Status {
    entry(|| {
        let function = by_stub(stub)?;
        let most = function.max_dynamic_shared(Device::current()?).unwrap_or(0) as i32;
        let mut hints = function.hints.lock();
        match which {
            hipFuncAttributeMaxDynamicSharedMemorySize if (0..=most).contains(&value) => {
                hints.max_dynamic_shared = Some(value as usize);
            }
            hipFuncAttributePreferredSharedMemoryCarveout if (-1..=100).contains(&value) => {
                hints.shared_carveout = value
            }
            _ => return Err(Error::InvalidValue),
        }
        Ok(())
    })
}

#[unsafe(no_mangle)]
extern "C" fn hipFuncSetCacheConfig(stub: usize, config: hipFuncCache_t) -> Status {
    entry(|| by_stub(stub).and(valid(config <= hipFuncCachePreferEqual)))
}

#[unsafe(no_mangle)]
extern "C" fn hipFuncSetSharedMemConfig(stub: usize, config: hipSharedMemConfig) -> Status {
    entry(|| by_stub(stub).and(valid(config <= hipSharedMemBankSizeEightByte)))
}
