//! The runtime's side of [`hip_abi::boundary`]: what happens around the body of every entry point.

use std::any::type_name_of_val;

use formats::check_log::Event;
use hip_abi::boundary::{self, catch_panic, status};
use opencl_devices::host::DefaultFloatMode;

use crate::error::{Error, Result, Status};
use crate::{check, lifecycle, opencl, process, profile, stack, thread};

pub type In<T> = boundary::In<T, Error>;
pub type Out<T> = boundary::Out<T, Error>;

/// Runs the body of an entry point: needs a device, stops a panic, and records the thread's last error.
pub fn entry(body: impl FnOnce() -> Result<()>) -> Status {
    guarded(type_name_of_val(&body), || need_device().and_then(|()| body()))
}

#[inline]
pub fn need_device() -> Result<()> {
    process::check_drivers().and(opencl::check_kernels()).and_then(|()| lifecycle::start()).map(drop)
}

/// For the few calls that work on a machine with no device.
pub fn entry_without_device(body: impl FnOnce() -> Result<()>) -> Status {
    guarded(type_name_of_val(&body), body)
}

/// `closure` tells the profiler the entry point's name. It is that name, or the type of the body.
pub fn guarded(closure: &str, body: impl FnOnce() -> Result<()>) -> Status {
    let _float_mode = DefaultFloatMode::enter();
    let call = profile::active().and_then(|profiler| profiler.begin_call(closure));
    let result = catch_panic(|| stack::with_room(body)).or_else(|error| opencl::check_kernels().and(Err(error)));
    drop(call);
    thread::LAST_RESULT.set(result);
    if let Some(error) = result.err().filter(|&error| error != Error::NotReady) {
        thread::LAST_ERROR.set(Some(error));
        log_failure(closure, error);
    }
    status(result)
}

#[cold]
fn log_failure(closure: &str, error: Error) {
    if let Some((checker, call)) = check::active().zip(profile::name_of_call(closure))
        && !thread::IS_IN_CUDA_CALL.get()
    {
        let error = super::errors::description(status(Err(error))).to_string_lossy().into();
        checker.write(Event::Failed { thread: thread::id(), call: call.into(), error, stack: check::stack() });
    }
}
