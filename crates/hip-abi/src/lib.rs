//! HIP's C types, constants and function declarations under their C names, generated from `include/hip`.
//!
//! An enumeration is an integer type with constants, since a C caller can pass any value.
//!
//! [`boundary`] and [`handles`] are what a library needs to implement such functions, whatever its status type.

pub mod boundary;
pub mod handles;
mod unsupported;

use std::ffi::CStr;

#[allow(non_camel_case_types, non_snake_case, non_upper_case_globals, unsafe_op_in_unsafe_fn)]
#[allow(clippy::all, clippy::undocumented_unsafe_blocks)]
mod generated {
    include!(concat!(env!("OUT_DIR"), "/hip.rs"));
}

/// CUDA's types and constants, from `include/cuda`.
#[allow(non_camel_case_types, non_snake_case, non_upper_case_globals, unsafe_op_in_unsafe_fn)]
#[allow(clippy::all, clippy::undocumented_unsafe_blocks)]
pub mod cuda {
    use super::dim3;

    include!(concat!(env!("OUT_DIR"), "/cuda_types.rs"));
}

pub use generated::*;

/// What our libraries choose their ways by, and HIP's properties do not tell.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C)]
pub struct DeviceFacts {
    pub is_cpu: bool,
    /// The host and the kernels can both use every address.
    pub shares_all_memory: bool,
    /// In hardware.
    pub has_fp64: bool,
    /// The hardware's, as the 90 of `sm_90`, where matrix operations run on NVIDIA's units. Otherwise 0.
    pub ptx_capability: u32,
    pub multiprocessors: u32,
    /// The most that a block can have in the device's own shared memory.
    pub shared_bytes: u32,
}

/// The name of an error code. Of two names for one code, the header's first.
pub fn error_name(code: hipError_t) -> Option<&'static CStr> {
    name_in(ERROR_NAMES, code)
}

pub fn rtc_result_name(result: hiprtcResult) -> Option<&'static CStr> {
    name_in(RTC_RESULT_NAMES, result)
}

/// `names` is one of the generated tables.
pub fn name_in(names: &[(u32, &'static CStr)], value: u32) -> Option<&'static CStr> {
    names.iter().find(|(known, _)| *known == value).map(|(_, name)| *name)
}
