//! HIP's C types, constants and function declarations under their C names, generated from `include/hip`.
//!
//! An enumeration is an integer type with constants, since a C caller can pass any value.

use std::ffi::CStr;

#[allow(non_camel_case_types, non_snake_case, non_upper_case_globals, unsafe_op_in_unsafe_fn)]
#[allow(clippy::all, clippy::undocumented_unsafe_blocks)]
mod generated {
    include!(concat!(env!("OUT_DIR"), "/bindings.rs"));
}

pub use generated::*;

/// The name of an error code. Of two names for one code, the header's first.
pub fn error_name(code: hipError_t) -> Option<&'static CStr> {
    ERROR_NAMES.iter().find(|(known, _)| *known == code).map(|(_, name)| *name)
}
