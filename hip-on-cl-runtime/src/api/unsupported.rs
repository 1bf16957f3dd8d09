//! The functions that OpenCL cannot give. docs/api-coverage.md has the reasons.

use super::entry;
use crate::error::{Error, Status};

macro_rules! refuse {
    ($($area:literal, $reason:literal: $($function:ident)*;)*) => {$($(
        // In C's calling convention a function may ignore its arguments.
        #[unsafe(no_mangle)]
        extern "C" fn $function() -> Status {
            entry(|| {
                opencl_devices::log!("{} is not supported: {}", stringify!($function), $reason);
                Err(Error::NotSupported)
            })
        }
    )*)*};
}

hip_abi::unsupported_functions!(refuse);
