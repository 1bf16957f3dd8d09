//! libhiprtc.so: the C boundary of the `jit` crate, under hiprtc's names and NVRTC's.

mod boundary;
mod linking;
mod nvrtc;
mod programs;

use std::ffi::{c_char, c_int};

use hip_abi::*;

use boundary::{Out, entry};

#[unsafe(no_mangle)]
extern "C" fn hiprtcGetErrorString(result: hiprtcResult) -> *const c_char {
    hip_abi::rtc_result_name(result).unwrap_or(c"Invalid HIPRTC error code").as_ptr()
}

#[unsafe(no_mangle)]
extern "C" fn hiprtcVersion(major: Out<c_int>, minor: Out<c_int>) -> hiprtcResult {
    entry(|| {
        major.check().and(minor.check())?;
        major.write(HIP_VERSION_MAJOR as c_int).and(minor.write(HIP_VERSION_MINOR as c_int))
    })
}
