//! What happens around the body of each of CUDA's entry points, and how a body calls HIP.

use hip_abi::cuda::{CUDA_ERROR_NO_DEVICE, CUresult, cudaError_t};
use hip_abi::hipSuccess;

use super::errors::driver_code;
use crate::api::boundary::{Out, guarded};
use crate::error::{Error, Result, Status};
use crate::thread::{self, LAST_ERROR, LAST_RESULT};

/// Each code that the runtime returns has the same number in HIP and in CUDA's runtime API.
pub fn runtime_entry(name: &str, body: &mut dyn FnMut() -> Result<()>) -> cudaError_t {
    guarded(name, || keeping_last_error(body))
}

/// The driver API keeps no last error.
pub fn driver_entry(name: &str, body: &mut dyn FnMut() -> Result<()>) -> CUresult {
    // An OpenCL driver that is looking for NVIDIA's would wait for its own start.
    if thread::FINDING_DEVICES.get() {
        return CUDA_ERROR_NO_DEVICE;
    }
    driver_code(keeping_last_error(|| guarded(name, body)))
}

fn keeping_last_error<T>(action: impl FnOnce() -> T) -> T {
    let (last, was_inside) = (LAST_ERROR.get(), thread::IS_IN_CUDA_CALL.replace(true));
    let result = action();
    LAST_ERROR.set(last);
    thread::IS_IN_CUDA_CALL.set(was_inside);
    result
}

/// Calls one of HIP's entry points.
macro_rules! hip {
    ($function:ident $arguments:tt) => {{
        // SAFETY: each pointer is to a local, or comes from CUDA's caller, of whom CUDA asks what HIP does.
        let status = unsafe { hip_abi::$function $arguments };
        super::boundary::result(status)
    }};
}
pub(super) use hip;

/// Of the call that has just returned `status`.
pub fn result(status: Status) -> Result<()> {
    if status == hipSuccess { Ok(()) } else { LAST_RESULT.get().and(Err(Error::Unknown)) }
}

/// For a struct that HIP lays out otherwise.
pub trait ToHip {
    type Twin;

    fn to_hip(&self) -> Result<Self::Twin>;
}

pub trait FromHip<Twin>: Sized {
    fn from_hip(twin: &Twin) -> Result<Self>;
}

/// A struct with the listed members of another, then those that follow the semicolon, and zeros.
macro_rules! with_members {
    ($type:ident from $other:expr; $($member:ident)* $(; $($name:ident: $value:expr),*)?) => {{
        #[allow(clippy::needless_update)]
        let made = $type { $($member: $other.$member as _,)* $($($name: $value,)*)? ..Default::default() };
        made
    }};
}
pub(super) use with_members;

pub fn renumbered(value: u32, twins: &[(u32, u32)]) -> Result<u32> {
    twins.iter().find(|(cuda, _)| *cuda == value).map(|(_, hip)| *hip).ok_or(Error::InvalidValue)
}

/// Zeroes an answer, of which HIP writes only the start.
pub fn cleared<T: Default, Twin>(answer: Out<T>) -> *mut Twin {
    answer.write_optional(T::default());
    answer.as_ptr().cast()
}
