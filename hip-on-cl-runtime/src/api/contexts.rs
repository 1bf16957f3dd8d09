//! Contexts. As in AMD's runtime each device has one, so the current context is the current device.

use std::cell::RefCell;
use std::mem::ManuallyDrop;

use hip_abi::*;
use smallvec::SmallVec;

use super::{Out, devices, entry};
use crate::device::{Device, Settings};
use crate::error::{Error, Result, Status, valid};
use crate::thread;

thread_local! {
    /// For each context that was pushed, the device that it replaced. Static destructors can still use it.
    static REPLACED: RefCell<ManuallyDrop<SmallVec<[Option<usize>; 4]>>> = RefCell::default();
}

pub fn handle(device: &'static Device) -> hipCtx_t {
    std::ptr::from_ref(device).cast_mut().cast()
}

pub fn find(context: hipCtx_t) -> Result<&'static Device> {
    Device::all()?.iter().find(|&device| handle(device) == context).ok_or(Error::InvalidContext)
}

fn push(device: &Device) {
    REPLACED.with_borrow_mut(|stack| stack.push(thread::DEVICE.get()));
    device.make_current();
}

/// Gives the device that was current.
fn pop() -> Result<&'static Device> {
    let popped = Device::current()?;
    thread::DEVICE.set(REPLACED.with_borrow_mut(|stack| stack.pop()).ok_or(Error::InvalidContext)?);
    Ok(popped)
}

#[unsafe(no_mangle)]
extern "C" fn hipCtxCreate(context: Out<hipCtx_t>, _flags: u32, ordinal: hipDevice_t) -> Status {
    entry(|| {
        let device = Device::get(ordinal).or(Err(Error::InvalidValue))?;
        context.write(handle(device)).map(|()| push(device))
    })
}

#[unsafe(no_mangle)]
extern "C" fn hipCtxDestroy(context: hipCtx_t) -> Status {
    entry(|| {
        valid(!context.is_null())?;
        if find(context)? == Device::current()? {
            // It may have been popped already.
            let _ = pop();
        }
        Ok(())
    })
}

#[unsafe(no_mangle)]
extern "C" fn hipCtxPushCurrent(context: hipCtx_t) -> Status {
    entry(|| find(context).map(push))
}

#[unsafe(no_mangle)]
extern "C" fn hipCtxPopCurrent(context: Out<hipCtx_t>) -> Status {
    entry(|| pop().map(|device| context.write_optional(handle(device))))
}

#[unsafe(no_mangle)]
extern "C" fn hipCtxGetCurrent(context: Out<hipCtx_t>) -> Status {
    entry(|| context.write(handle(Device::current()?)))
}

/// Replaces the top of the stack, or starts one. Null pops it.
#[unsafe(no_mangle)]
extern "C" fn hipCtxSetCurrent(context: hipCtx_t) -> Status {
    entry(|| {
        let device = (!context.is_null()).then(|| find(context)).transpose()?;
        let _ = pop();
        device.into_iter().for_each(push);
        Ok(())
    })
}

#[unsafe(no_mangle)]
extern "C" fn hipCtxGetApiVersion(context: hipCtx_t, version: Out<i32>) -> Status {
    entry(|| {
        (!context.is_null()).then(|| find(context)).transpose()?;
        version.write(devices::VERSION)
    })
}

/// Each is its device's function under another name.
macro_rules! of_current_device {
    ($($name:ident => $original:ident($($argument:ident: $type:ty),*);)*) => {$(
        #[unsafe(no_mangle)]
        unsafe extern "C" fn $name($($argument: $type),*) -> Status {
            // SAFETY: both ask the same of their arguments.
            unsafe { $original($($argument),*) }
        }
    )*};
}

of_current_device! {
    hipCtxGetDevice => hipGetDevice(device: *mut hipDevice_t);
    hipCtxGetFlags => hipGetDeviceFlags(flags: *mut u32);
    hipCtxGetCacheConfig => hipDeviceGetCacheConfig(config: *mut hipFuncCache_t);
    hipCtxSetCacheConfig => hipDeviceSetCacheConfig(config: hipFuncCache_t);
    hipCtxGetSharedMemConfig => hipDeviceGetSharedMemConfig(config: *mut hipSharedMemConfig);
    hipCtxSetSharedMemConfig => hipDeviceSetSharedMemConfig(config: hipSharedMemConfig);
    hipCtxSynchronize => hipDeviceSynchronize();
}

#[unsafe(no_mangle)]
extern "C" fn hipCtxEnablePeerAccess(peer: hipCtx_t, flags: u32) -> Status {
    devices::hipDeviceEnablePeerAccess(ordinal_or_invalid(peer), flags)
}

#[unsafe(no_mangle)]
extern "C" fn hipCtxDisablePeerAccess(peer: hipCtx_t) -> Status {
    devices::hipDeviceDisablePeerAccess(ordinal_or_invalid(peer))
}

fn ordinal_or_invalid(context: hipCtx_t) -> i32 {
    find(context).map_or(-1, |device| device.ordinal as i32)
}

#[unsafe(no_mangle)]
extern "C" fn hipDevicePrimaryCtxRetain(context: Out<hipCtx_t>, ordinal: hipDevice_t) -> Status {
    entry(|| {
        let device = Device::get(ordinal)?;
        context.write(handle(device)).and_then(|()| device.context().map(drop))
    })
}

/// The runtime's own calls keep using it.
#[unsafe(no_mangle)]
extern "C" fn hipDevicePrimaryCtxRelease(ordinal: hipDevice_t) -> Status {
    entry(|| Device::get(ordinal).map(drop))
}

#[unsafe(no_mangle)]
extern "C" fn hipDevicePrimaryCtxReset(ordinal: hipDevice_t) -> Status {
    entry(|| devices::reset(Device::get(ordinal)?))
}

#[unsafe(no_mangle)]
extern "C" fn hipDevicePrimaryCtxGetState(ordinal: hipDevice_t, flags: Out<u32>, is_active: Out<i32>) -> Status {
    entry(|| {
        let device = Device::get(ordinal)?;
        flags.write_optional(Settings::of(device).lock().flags);
        is_active.write_optional(Device::opened().any(|opened| opened == device).into());
        Ok(())
    })
}

#[unsafe(no_mangle)]
extern "C" fn hipDevicePrimaryCtxSetFlags(ordinal: hipDevice_t, flags: u32) -> Status {
    entry(|| devices::set_flags(Device::get(ordinal)?, flags))
}
