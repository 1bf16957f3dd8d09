//! What the libraries share at run time: HIP's API in safe forms, and their own kernels.

mod kernels;
mod stream;

use hip_abi::{DeviceFacts, hipError_t, hipGetDevice, hipSuccess};
pub use kernels::{Kernels, Shape};
pub use stream::{Scratch, Stream};

/// A call of HIP has failed. Each library turns this into a status of its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct HipError(pub hipError_t);

pub type Result<T = ()> = std::result::Result<T, HipError>;

pub fn check(status: hipError_t) -> Result {
    if status == hipSuccess { Ok(()) } else { Err(HipError(status)) }
}

pub fn current_device() -> Result<i32> {
    let mut ordinal = 0;
    // SAFETY: it writes one integer.
    check(unsafe { hipGetDevice(&raw mut ordinal) }).map(|()| ordinal)
}

pub fn device_facts(ordinal: i32) -> Result<DeviceFacts> {
    unsafe extern "C" {
        fn __hipspvGetDeviceFacts(facts: *mut DeviceFacts, ordinal: i32) -> hipError_t;
    }
    let mut facts = DeviceFacts::default();
    // SAFETY: the runtime has the same type.
    check(unsafe { __hipspvGetDeviceFacts(&raw mut facts, ordinal) }).map(|()| facts)
}
