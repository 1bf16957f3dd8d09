//! What a program can ask about a device.

use std::ffi::c_char;

use hip_abi::*;
use opencl_devices::{Kind, LEAST_SHARED_BYTES, Managed};

use super::attributes::attribute;
use super::{In, Out, entry};
use crate::code::Identity;
use crate::device::Device;
use crate::error::{Error, Result, Status, valid};
use crate::opencl::ALIGNMENT;

pub const MAX_PITCH: usize = i32::MAX as usize;

/// For a program that does not say what it was built for, on a device that is not NVIDIA's. It passes tests for
/// features.
const COMPUTE_CAPABILITY: u32 = 90;

fn text<const N: usize>(text: &str) -> [c_char; N] {
    std::array::from_fn(|index| text.as_bytes().get(index).filter(|_| index < N - 1).map_or(0, |&byte| byte as c_char))
}

pub fn clamped(value: usize) -> i32 {
    value.try_into().unwrap_or(i32::MAX)
}

pub fn compute_capability(code: Identity, device: &Device) -> i32 {
    code.capability.or(device.info.target.ptx).unwrap_or(COMPUTE_CAPABILITY) as i32
}

/// HIP programs know no way to ask for more, and count on what AMD's GPUs have.
pub fn shared_bytes_per_block(code: Identity, device: &Device) -> usize {
    let least = if code.is_hip { LEAST_SHARED_BYTES } else { 0 };
    device.info.limits.shared_bytes_per_block.max(least as usize)
}

pub fn properties(device: &Device) -> hipDeviceProp_tR0600 {
    let (info, limits) = (&device.info, &device.info.limits);
    let shares_host = i32::from(info.memory.kernels_reach_host);
    // A check holds the program to what a GPU can do.
    let reaches_pageable = if crate::check::active().is_some() { 0 } else { shares_host };
    let program = Identity::of_program();
    let clock = limits.clock_mhz as i32 * 1000;
    hipDeviceProp_tR0600 {
        name: text(&info.name),
        gcnArchName: text("amdgcnspirv"),
        uuid: hipUUID { bytes: info.uuid.map(|byte| byte as c_char) },
        major: compute_capability(program, device) / 10,
        minor: compute_capability(program, device) % 10,
        pciDomainID: info.pci.domain as i32,
        pciBusID: info.pci.bus as i32,
        pciDeviceID: info.pci.device as i32,
        integrated: (info.kind == Kind::IntegratedGpu).into(),
        ECCEnabled: info.error_correction.into(),
        clockRate: clock,
        clockInstructionRate: clock,
        // OpenCL tells neither, and programs divide by both.
        memoryClockRate: clock,
        memoryBusWidth: 128,

        multiProcessorCount: limits.multiprocessors as i32,
        warpSize: program.warp_size as i32,
        maxThreadsPerBlock: limits.threads_per_block as i32,
        maxThreadsDim: limits.block.map(|size| size as i32),
        maxGridSize: limits.grid.map(|size| size as i32),
        maxThreadsPerMultiProcessor: limits.resident_threads as i32,
        // Every GPU allows this many, and programs refuse launch bounds that ask for more. Occupancy is not raised.
        maxBlocksPerMultiProcessor: (limits.resident_blocks as i32).max(16),
        regsPerBlock: limits.registers_per_block as i32,
        regsPerMultiprocessor: limits.registers_per_block as i32,

        totalGlobalMem: limits.memory_bytes,
        totalConstMem: limits.constant_bytes,
        l2CacheSize: clamped(limits.cache_bytes),
        sharedMemPerBlock: shared_bytes_per_block(program, device),
        sharedMemPerBlockOptin: info.target.shared.promised as usize,
        sharedMemPerMultiprocessor: limits.resident_shared_bytes,
        maxSharedMemoryPerMultiProcessor: limits.resident_shared_bytes,
        memPitch: MAX_PITCH,

        deviceOverlap: 1,
        asyncEngineCount: 1,
        concurrentKernels: 1,
        cooperativeLaunch: 1,
        cooperativeMultiDeviceLaunch: Device::all().is_ok_and(|all| all.len() == 1).into(),
        streamPrioritiesSupported: 1,
        globalL1CacheSupported: 1,
        localL1CacheSupported: 1,
        singleToDoublePrecisionPerfRatio: 2,
        unifiedAddressing: 1,
        canMapHostMemory: 1,
        managedMemory: 1,
        hostRegisterSupported: 1,
        memoryPoolsSupported: 1,
        concurrentManagedAccess: (shares_host != 0 && info.memory.managed == Managed::LikePinned).into(),
        canUseHostPointerForRegisteredMem: shares_host,
        hostNativeAtomicSupported: shares_host,
        pageableMemoryAccess: reaches_pageable,
        pageableMemoryAccessUsesHostPageTables: reaches_pageable,
        directManagedMemAccessFromHost: shares_host,
        isLargeBar: info.memory.host_reaches_device.into(),
        arch: features(device),
        ..texture_limits()
    }
}

fn texture_limits() -> hipDeviceProp_tR0600 {
    use crate::texture::limits::{LAYERS, LINE, LINEAR, PLANE, VOLUME};
    let [line, plane, volume, layers, linear] = [LINE, PLANE, VOLUME, LAYERS, LINEAR].map(|texels| texels as i32);
    hipDeviceProp_tR0600 {
        textureAlignment: ALIGNMENT,
        texturePitchAlignment: ALIGNMENT,
        surfaceAlignment: ALIGNMENT,
        maxTexture1D: line,
        maxTexture1DMipmap: line,
        maxTexture1DLinear: linear,
        maxTexture1DLayered: [line, layers],
        maxTexture2D: [plane; 2],
        maxTexture2DMipmap: [plane; 2],
        maxTexture2DGather: [plane; 2],
        maxTexture2DLinear: [line, line, line * 16],
        maxTexture2DLayered: [plane, plane, layers],
        maxTexture3D: [volume; 3],
        maxTexture3DAlt: [volume; 3],
        maxTextureCubemap: plane,
        maxTextureCubemapLayered: [plane, layers],
        maxSurface1D: line,
        maxSurface1DLayered: [line, layers],
        maxSurface2D: [plane; 2],
        maxSurface2DLayered: [plane, plane, layers],
        maxSurface3D: [volume; 3],
        maxSurfaceCubemap: plane,
        maxSurfaceCubemapLayered: [plane, layers],
        ..Default::default()
    }
}

fn features(device: &Device) -> hipDeviceArch_t {
    let mut arch = hipDeviceArch_t::default();
    let always = [
        hipDeviceArch_t::set_hasGlobalInt32Atomics,
        hipDeviceArch_t::set_hasGlobalFloatAtomicExch,
        hipDeviceArch_t::set_hasSharedInt32Atomics,
        hipDeviceArch_t::set_hasSharedFloatAtomicExch,
        hipDeviceArch_t::set_hasFloatAtomicAdd,
        hipDeviceArch_t::set_hasWarpVote,
        hipDeviceArch_t::set_hasWarpBallot,
        hipDeviceArch_t::set_hasWarpShuffle,
        hipDeviceArch_t::set_hasFunnelShift,
        hipDeviceArch_t::set_hasThreadFenceSystem,
        hipDeviceArch_t::set_hasSyncThreadsExt,
        hipDeviceArch_t::set_hasSurfaceFuncs,
        hipDeviceArch_t::set_has3dGrid,
    ];
    always.iter().for_each(|set| set(&mut arch, 1));
    arch.set_hasDoubles(1);
    arch.set_hasGlobalInt64Atomics(device.info.target.int64_atomics.into());
    arch.set_hasSharedInt64Atomics(device.info.target.int64_atomics.into());
    arch
}

/// Answers with something about a device.
fn answer<T>(answer: &Out<T>, ordinal: i32, about: impl FnOnce(&Device) -> Result<T>) -> Result<()> {
    answer.check()?;
    answer.write(about(Device::get(ordinal)?)?)
}

#[unsafe(no_mangle)]
extern "C" fn hipGetDevicePropertiesR0600(value: Out<hipDeviceProp_tR0600>, ordinal: i32) -> Status {
    entry(|| answer(&value, ordinal, |device| Ok(properties(device))))
}

#[unsafe(no_mangle)]
extern "C" fn hipDeviceGetAttribute(value: Out<i32>, which: hipDeviceAttribute_t, ordinal: i32) -> Status {
    entry(|| answer(&value, ordinal, |device| attribute(&properties(device), which)))
}

#[unsafe(no_mangle)]
extern "C" fn hipDeviceGetUuid(uuid: Out<hipUUID>, ordinal: i32) -> Status {
    entry(|| answer(&uuid, ordinal, |device| Ok(properties(device).uuid)))
}

#[unsafe(no_mangle)]
extern "C" fn hipDeviceTotalMem(bytes: Out<usize>, ordinal: i32) -> Status {
    entry(|| answer(&bytes, ordinal, |device| Ok(device.info.limits.memory_bytes)))
}

#[unsafe(no_mangle)]
extern "C" fn hipDeviceComputeCapability(major: Out<i32>, minor: Out<i32>, ordinal: i32) -> Status {
    entry(|| {
        let capability = compute_capability(Identity::of_program(), Device::get(ordinal)?);
        major.write(capability / 10).and(minor.write(capability % 10))
    })
}

#[unsafe(no_mangle)]
extern "C" fn hipDeviceGetName(name: Out<c_char>, capacity: i32, ordinal: i32) -> Status {
    entry(|| name.write_text(&Device::get(ordinal)?.info.name, capacity))
}

#[unsafe(no_mangle)]
extern "C" fn hipDeviceGetPCIBusId(id: Out<c_char>, capacity: i32, ordinal: i32) -> Status {
    entry(|| {
        let address = Device::get(ordinal)?.info.pci.to_string();
        id.write_text(&address, capacity)?;
        valid(address.len() < capacity as usize)
    })
}

/// The domain and the function may be left out of `id`.
#[unsafe(no_mangle)]
extern "C" fn hipDeviceGetByPCIBusId(ordinal: Out<i32>, id: In<c_char>) -> Status {
    entry(|| {
        let id = id.text()?.to_string_lossy();
        let fields = id.split_once('.').map_or(&*id, |(fields, _function)| fields).split(':');
        let wanted = match fields.map(|field| u32::from_str_radix(field, 16).ok()).collect::<Vec<_>>()[..] {
            [Some(domain), Some(bus), Some(device)] => opencl_devices::PciAddress { domain, bus, device },
            [Some(bus), Some(device)] => opencl_devices::PciAddress { domain: 0, bus, device },
            _ => return Err(Error::InvalidValue),
        };
        let found = Device::all()?.iter().find(|device| device.info.pci == wanted);
        ordinal.write(found.ok_or(Error::InvalidValue)?.ordinal as i32)
    })
}

/// The first of the devices that meet most of the wanted figures.
#[unsafe(no_mangle)]
extern "C" fn hipChooseDeviceR0600(ordinal: Out<i32>, wanted: In<hipDeviceProp_tR0600>) -> Status {
    entry(|| {
        let wanted = wanted.get()?;
        let shortfalls = |device: &&Device| {
            let has = properties(device);
            let attributes = hipDeviceAttributeCudaCompatibleBegin..=hipDeviceAttributeMemoryPoolSupportedHandleTypes;
            let lacking = attributes.filter(|&which| attribute(&has, which).ok() < attribute(wanted, which).ok());
            lacking.count() + usize::from(has.totalGlobalMem < wanted.totalGlobalMem)
        };
        let best = Device::all()?.iter().min_by_key(shortfalls).ok_or(Error::NoDevice)?;
        ordinal.write(best.ordinal as i32)
    })
}
