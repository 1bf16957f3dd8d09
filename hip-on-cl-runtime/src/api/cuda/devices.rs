//! Versions, and what a program can ask of or set for a device.

use super::VERSION;
use super::boundary::{driver_entry, renumbered, runtime_entry};
use super::prelude::*;
use crate::api::attributes::attribute;
use crate::api::devices::set_flags;
use crate::api::properties::properties;
use crate::device::Settings;

pub use {cudaDeviceGetAttribute as cuDeviceGetAttribute, cudaDeviceGetLimit as cuCtxGetLimit};
pub use {cudaDeviceGetLimit as cudaThreadGetLimit, cudaDeviceSetLimit as cudaThreadSetLimit};
pub use {cudaDeviceSetLimit as cuCtxSetLimit, nothing as cuCtxResetPersistingL2Cache};
pub use {nothing as cudaCtxResetPersistingL2Cache, nothing as cudaProfilerStop};
pub use {nothing as cuProfilerStart, nothing as cuProfilerStop, nothing as cudaProfilerStart};

/// No cache is ever set aside, and `hipspv profile` records the whole of a run.
pub fn nothing() -> Result<()> {
    Ok(())
}

#[unsafe(no_mangle)]
extern "C" fn cudaRuntimeGetVersion(version: Out<i32>) -> cudaError_t {
    runtime_entry("cudaRuntimeGetVersion", &mut || version.write(VERSION))
}

#[unsafe(no_mangle)]
extern "C" fn cudaDriverGetVersion(version: Out<i32>) -> cudaError_t {
    runtime_entry("cudaDriverGetVersion", &mut || version.write(VERSION))
}

#[unsafe(no_mangle)]
extern "C" fn cuDriverGetVersion(version: Out<i32>) -> CUresult {
    driver_entry("cuDriverGetVersion", &mut || version.write(VERSION))
}

pub fn cudaInitDevice(ordinal: i32, device_flags: u32, flags: u32) -> Result<()> {
    let device = Device::get(ordinal)?;
    valid(flags <= cudaInitDeviceFlagsAreValid)?;
    if flags == cudaInitDeviceFlagsAreValid {
        set_flags(device, device_flags)?;
    }
    device.context().map(drop)
}

/// Both APIs give an attribute the same number.
pub fn cudaDeviceGetAttribute(value: Out<i32>, which: CUdevice_attribute, ordinal: i32) -> Result<()> {
    const TWINS: &[(u32, u32)] = include!(concat!(env!("OUT_DIR"), "/device_attributes.rs"));
    let it = properties(value.check().and(Device::get(ordinal))?);
    value.write(match which {
        CU_DEVICE_ATTRIBUTE_MAXIMUM_TEXTURE1D_LAYERED_LAYERS => it.maxTexture1DLayered[1],
        CU_DEVICE_ATTRIBUTE_MAXIMUM_TEXTURE2D_LAYERED_LAYERS => it.maxTexture2DLayered[2],
        CU_DEVICE_ATTRIBUTE_MAXIMUM_TEXTURECUBEMAP_LAYERED_LAYERS => it.maxTextureCubemapLayered[1],
        CU_DEVICE_ATTRIBUTE_MAXIMUM_SURFACE1D_LAYERED_LAYERS => it.maxSurface1DLayered[1],
        CU_DEVICE_ATTRIBUTE_MAXIMUM_SURFACE2D_LAYERED_LAYERS => it.maxSurface2DLayered[2],
        CU_DEVICE_ATTRIBUTE_MAXIMUM_SURFACECUBEMAP_LAYERED_LAYERS => it.maxSurfaceCubemapLayered[1],
        CU_DEVICE_ATTRIBUTE_MAXIMUM_TEXTURE2D_LINEAR_PITCH => it.maxTexture2DLinear[2],
        CU_DEVICE_ATTRIBUTE_CAN_TEX2D_GATHER
        | CU_DEVICE_ATTRIBUTE_CAN_USE_STREAM_MEM_OPS_V1
        | CU_DEVICE_ATTRIBUTE_CAN_USE_64_BIT_STREAM_MEM_OPS_V1
        | CU_DEVICE_ATTRIBUTE_CAN_USE_64_BIT_STREAM_MEM_OPS
        | CU_DEVICE_ATTRIBUTE_MEM_SYNC_DOMAIN_COUNT => 1,
        CU_DEVICE_ATTRIBUTE_NUMA_ID | CU_DEVICE_ATTRIBUTE_HOST_NUMA_ID => NO_NUMA_NODE,
        // Those without a twin ask about features that we lack.
        1..CU_DEVICE_ATTRIBUTE_MAX => renumbered(which, TWINS).map_or(Ok(0), |twin| attribute(&it, twin))?,
        _ => return Err(Error::InvalidValue),
    })
}

const NO_NUMA_NODE: i32 = -1;

pub fn cudaDeviceGetLimit(value: Out<usize>, which: cudaLimit) -> Result<()> {
    match which {
        cudaLimitMaxL2FetchGranularity | cudaLimitPersistingL2CacheSize => value.write(0),
        cudaLimitDevRuntimeSyncDepth => value.write(Settings::of(Device::current()?).lock().sync_depth),
        cudaLimitDevRuntimePendingLaunchCount => value.write(Settings::of(Device::current()?).lock().pending_launches),
        _ => hip!(hipDeviceGetLimit(value.as_ptr(), which)),
    }
}

/// The limits of the cache are hints, which CUDA too cuts down to what the device has.
pub fn cudaDeviceSetLimit(which: cudaLimit, value: usize) -> Result<()> {
    match which {
        cudaLimitMaxL2FetchGranularity => valid(value <= 128),
        cudaLimitPersistingL2CacheSize => Ok(()),
        cudaLimitDevRuntimeSyncDepth => Device::current().map(|it| Settings::of(it).lock().sync_depth = value),
        cudaLimitDevRuntimePendingLaunchCount => {
            Device::current().map(|it| Settings::of(it).lock().pending_launches = value.max(1))
        }
        _ => hip!(hipDeviceSetLimit(which, value)),
    }
}

/// The members that both structs have.
macro_rules! shared_properties {
    ($type:ident from $other:expr; $($rest:tt)*) => {
        with_members!($type from $other;
            name luid luidDeviceNodeMask totalGlobalMem sharedMemPerBlock regsPerBlock warpSize memPitch
            maxThreadsPerBlock maxThreadsDim maxGridSize totalConstMem major minor textureAlignment
            texturePitchAlignment multiProcessorCount integrated canMapHostMemory maxTexture1D maxTexture1DMipmap
            maxTexture2D maxTexture2DMipmap maxTexture2DLinear maxTexture2DGather maxTexture3D maxTexture3DAlt
            maxTextureCubemap maxTexture1DLayered maxTexture2DLayered maxTextureCubemapLayered maxSurface1D
            maxSurface2D maxSurface3D maxSurface1DLayered maxSurface2DLayered maxSurfaceCubemap
            maxSurfaceCubemapLayered surfaceAlignment concurrentKernels ECCEnabled pciBusID pciDeviceID pciDomainID
            tccDriver asyncEngineCount unifiedAddressing memoryBusWidth l2CacheSize persistingL2CacheMaxSize
            maxThreadsPerMultiProcessor streamPrioritiesSupported globalL1CacheSupported localL1CacheSupported
            sharedMemPerMultiprocessor regsPerMultiprocessor managedMemory isMultiGpuBoard multiGpuBoardGroupID
            hostNativeAtomicSupported pageableMemoryAccess concurrentManagedAccess computePreemptionSupported
            canUseHostPointerForRegisteredMem cooperativeLaunch sharedMemPerBlockOptin
            pageableMemoryAccessUsesHostPageTables directManagedMemAccessFromHost maxBlocksPerMultiProcessor
            accessPolicyMaxWindowSize reservedSharedMemPerBlock hostRegisterSupported hostRegisterReadOnlySupported
            timelineSemaphoreInteropSupported memoryPoolsSupported gpuDirectRDMASupported
            gpuDirectRDMAFlushWritesOptions gpuDirectRDMAWritesOrdering memoryPoolSupportedHandleTypes
            ipcEventSupported clusterLaunch unifiedFunctionPointers
            clockRate memoryClockRate computeMode deviceOverlap kernelExecTimeoutEnabled maxTexture1DLinear
            singleToDoublePrecisionPerfRatio cooperativeMultiDeviceLaunch;
            $($rest)*)
    };
}

impl FromHip<hipDeviceProp_tR0600> for cudaDeviceProp {
    fn from_hip(it: &hipDeviceProp_tR0600) -> Result<Self> {
        let uuid = CUuuid_st { bytes: it.uuid.bytes };
        Ok(shared_properties!(Self from it; uuid: uuid, deviceNumaId: NO_NUMA_NODE, hostNumaId: NO_NUMA_NODE))
    }
}

impl ToHip for cudaDeviceProp {
    type Twin = hipDeviceProp_tR0600;

    fn to_hip(&self) -> Result<Self::Twin> {
        Ok(shared_properties!(hipDeviceProp_tR0600 from self; uuid: hipUUID { bytes: self.uuid.bytes }))
    }
}

pub fn cuDeviceGetExecAffinitySupport(is_supported: Out<i32>, _kind: CUexecAffinityType, ordinal: i32) -> Result<()> {
    Device::get(ordinal).and_then(|_| is_supported.write(0))
}
