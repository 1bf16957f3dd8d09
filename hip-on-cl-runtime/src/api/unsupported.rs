//! The functions that OpenCL cannot give. docs/api-coverage.md has the reasons.

use super::entry;
use crate::error::{Error, Result, Status};

pub fn refuse(function: &str, reason: &str) -> Result<()> {
    opencl_devices::log!("{function} is not supported: {reason}");
    Err(Error::NotSupported)
}

macro_rules! refusals {
    ($($area:literal, $reason:literal: $($function:ident)*;)*) => {$($(
        // In C's calling convention a function may ignore its arguments.
        #[unsafe(no_mangle)]
        extern "C" fn $function() -> Status {
            entry(|| refuse(stringify!($function), $reason))
        }
    )*)*};
}

hip_abi::unsupported_functions!(refusals);
