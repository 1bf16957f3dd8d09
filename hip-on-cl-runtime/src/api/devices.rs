//! Choosing and configuring devices, and access between them.

use hip_abi::*;

use super::boundary::entry_without_device;
use super::{In, Out, entry};
use crate::device::{Device, Settings};
use crate::error::{Error, Result, Status, ensure, valid};
use crate::memory::Heap;
use crate::stream::completion;
use crate::submit::capture;
use crate::{lifecycle, thread};

pub const VERSION: i32 = (HIP_VERSION_MAJOR * 10_000_000 + HIP_VERSION_MINOR * 100_000 + HIP_VERSION_PATCH) as i32;

/// Every thread of a recursing kernel has a stack of its own.
const MAX_STACK_BYTES: usize = 128 << 10;

#[unsafe(no_mangle)]
extern "C" fn hipInit(flags: u32) -> Status {
    entry(|| valid(flags == 0))
}

#[unsafe(no_mangle)]
extern "C" fn hipDriverGetVersion(version: Out<i32>) -> Status {
    entry_without_device(|| version.write(VERSION))
}

#[unsafe(no_mangle)]
extern "C" fn hipRuntimeGetVersion(version: Out<i32>) -> Status {
    entry_without_device(|| version.write(VERSION))
}

#[unsafe(no_mangle)]
extern "C" fn hipGetDeviceCount(count: Out<i32>) -> Status {
    entry_without_device(|| {
        count.write(0)?;
        count.write(lifecycle::start()?.len() as i32)
    })
}

#[unsafe(no_mangle)]
extern "C" fn hipGetDevice(ordinal: Out<i32>) -> Status {
    entry(|| ordinal.write(Device::current()?.ordinal as i32))
}

#[unsafe(no_mangle)]
extern "C" fn hipSetDevice(ordinal: i32) -> Status {
    entry(|| Device::get(ordinal).map(Device::make_current))
}

/// The first becomes the thread's device, unless it has chosen one.
#[unsafe(no_mangle)]
extern "C" fn hipSetValidDevices(ordinals: In<i32>, count: i32) -> Status {
    entry(|| {
        valid((0..=Device::all()?.len() as i32).contains(&count))?;
        let devices: Vec<_> =
            ordinals.slice(count as usize)?.iter().map(|&it| Device::get(it)).collect::<Result<_>>()?;
        if let (Some(first), None) = (devices.first(), thread::DEVICE.get()) {
            first.make_current();
        }
        Ok(())
    })
}

#[unsafe(no_mangle)]
extern "C" fn hipDeviceGet(device: Out<hipDevice_t>, ordinal: i32) -> Status {
    entry(|| device.check().and(Device::get(ordinal)).and_then(|_| device.write(ordinal)))
}

#[unsafe(no_mangle)]
extern "C" fn hipDeviceSynchronize() -> Status {
    entry(|| {
        Device::current().and_then(|device| {
            capture::permit_device_wait(device).and_then(|()| completion::synchronize_device(device))
        })
    })
}

#[unsafe(no_mangle)]
extern "C" fn hipDeviceReset() -> Status {
    entry(|| reset(Device::current()?))
}

pub fn reset(device: &'static Device) -> Result<()> {
    lifecycle::reset(device)?;
    super::streams::forget_all(device);
    super::textures::forget_all(device);
    Ok(())
}

/// Reads or changes the settings of the current device.
fn with_settings(action: impl FnOnce(&mut Settings) -> Result<()>) -> Result<()> {
    action(&mut Settings::of(Device::current()?).lock())
}

#[unsafe(no_mangle)]
extern "C" fn hipGetDeviceFlags(flags: Out<u32>) -> Status {
    entry(|| with_settings(|settings| flags.write(settings.flags)))
}

#[unsafe(no_mangle)]
extern "C" fn hipSetDeviceFlags(flags: u32) -> Status {
    entry(|| set_flags(Device::current()?, flags))
}

pub fn set_flags(device: &Device, flags: u32) -> Result<()> {
    let schedule = flags & hipDeviceScheduleMask;
    valid(flags & !(hipDeviceScheduleMask | hipDeviceMapHost | hipDeviceLmemResizeToMax) == 0)?;
    valid(schedule.count_ones() <= 1)?;
    Settings::of(device).lock().flags = schedule;
    Ok(())
}

fn limit(settings: &mut Settings, which: hipLimit_t) -> Result<&mut usize> {
    match which {
        hipLimitStackSize => Ok(&mut settings.stack_size),
        hipLimitPrintfFifoSize => Ok(&mut settings.printf_size),
        hipLimitMallocHeapSize => Ok(&mut settings.heap_size),
        _ if which.cast_signed() < hipLimitRange.cast_signed() => Err(Error::UnsupportedLimit),
        _ => Err(Error::InvalidValue),
    }
}

#[unsafe(no_mangle)]
extern "C" fn hipDeviceGetLimit(value: Out<usize>, which: hipLimit_t) -> Status {
    entry(|| with_settings(|settings| value.write(*limit(settings, which)?)))
}

#[unsafe(no_mangle)]
extern "C" fn hipDeviceSetLimit(which: hipLimit_t, value: usize) -> Status {
    entry(|| {
        valid(which != hipLimitMallocHeapSize || !Heap::of(Device::current()?).is_in_use())?;
        let most =
            if which == hipLimitStackSize { MAX_STACK_BYTES } else { Device::current()?.info.limits.memory_bytes };
        with_settings(|settings| {
            let limit = limit(settings, which)?;
            valid(value <= most).map(|()| *limit = value)
        })
    })
}

#[unsafe(no_mangle)]
extern "C" fn hipDeviceGetCacheConfig(config: Out<hipFuncCache_t>) -> Status {
    entry(|| with_settings(|settings| config.write(settings.cache_config)))
}

#[unsafe(no_mangle)]
extern "C" fn hipDeviceSetCacheConfig(config: hipFuncCache_t) -> Status {
    entry(|| {
        with_settings(|settings| valid(config <= hipFuncCachePreferEqual).map(|()| settings.cache_config = config))
    })
}

/// As on AMD's GPUs, banks have one size whatever was asked for.
#[unsafe(no_mangle)]
extern "C" fn hipDeviceGetSharedMemConfig(config: Out<hipSharedMemConfig>) -> Status {
    entry(|| config.write(hipSharedMemBankSizeFourByte))
}

#[unsafe(no_mangle)]
extern "C" fn hipDeviceSetSharedMemConfig(config: hipSharedMemConfig) -> Status {
    entry(|| valid(config <= hipSharedMemBankSizeEightByte))
}

#[unsafe(no_mangle)]
extern "C" fn hipDeviceCanAccessPeer(can_access: Out<i32>, ordinal: i32, peer: i32) -> Status {
    entry(|| {
        can_access.check()?;
        can_access.write(Device::get(ordinal)?.reaches(Device::get(peer)?).into())
    })
}

#[unsafe(no_mangle)]
pub extern "C" fn hipDeviceEnablePeerAccess(peer: i32, flags: u32) -> Status {
    entry(|| {
        valid(flags == 0)?;
        let peer = reachable_peer(peer)?;
        with_settings(|settings| ensure(settings.enabled_peers.insert(peer), Error::PeerAccessAlreadyEnabled))
    })
}

#[unsafe(no_mangle)]
pub extern "C" fn hipDeviceDisablePeerAccess(peer: i32) -> Status {
    entry(|| {
        let peer = Device::get(peer)?.ordinal;
        with_settings(|settings| ensure(settings.enabled_peers.remove(&peer), Error::PeerAccessNotEnabled))
    })
}

fn reachable_peer(ordinal: i32) -> Result<usize> {
    let peer = Device::get(ordinal)?;
    ensure(Device::current()?.reaches(peer), Error::InvalidDevice).map(|()| peer.ordinal)
}

#[unsafe(no_mangle)]
extern "C" fn hipDeviceGetP2PAttribute(value: Out<i32>, attribute: hipDeviceP2PAttr, from: i32, to: i32) -> Status {
    entry(|| {
        value.check()?;
        ensure(from != to, Error::InvalidDevice)?;
        let reaches = Device::get(from)?.reaches(Device::get(to)?);
        value.write(match attribute {
            hipDevP2PAttrPerformanceRank => 0,
            hipDevP2PAttrAccessSupported
            | hipDevP2PAttrNativeAtomicSupported
            | hipDevP2PAttrHipArrayAccessSupported => reaches.into(),
            _ => return Err(Error::InvalidValue),
        })
    })
}

/// Copies between devices go through the host: two hops over PCI Express.
#[unsafe(no_mangle)]
extern "C" fn hipExtGetLinkTypeAndHopCount(ordinal: i32, peer: i32, link_type: Out<u32>, hops: Out<u32>) -> Status {
    const PCI_EXPRESS: u32 = 2;
    entry(|| {
        valid(!link_type.is_null() && !hops.is_null() && ordinal != peer && ordinal >= 0 && peer >= 0)?;
        Device::get(ordinal).and(Device::get(peer))?;
        link_type.write(PCI_EXPRESS).and(hops.write(2))
    })
}
