use hip_abi::boundary::ApiError;
use hip_abi::hipErrorOutOfMemory;
use library_support::HipError;

use crate::c::*;

/// The vendors' statuses have the same numbers. Only hipRAND has `NotImplemented`.
#[derive(Clone, Copy, Debug)]
#[repr(u32)]
pub enum Error {
    NotInitialized = HIPRAND_STATUS_NOT_INITIALIZED,
    AllocationFailed = HIPRAND_STATUS_ALLOCATION_FAILED,
    WrongType = HIPRAND_STATUS_TYPE_ERROR,
    OutOfRange = HIPRAND_STATUS_OUT_OF_RANGE,
    LengthNotMultiple = HIPRAND_STATUS_LENGTH_NOT_MULTIPLE,
    LaunchFailure = HIPRAND_STATUS_LAUNCH_FAILURE,
    Internal = HIPRAND_STATUS_INTERNAL_ERROR,
    NotImplemented = HIPRAND_STATUS_NOT_IMPLEMENTED,
}

pub type Result<T = ()> = std::result::Result<T, Error>;

pub fn require(condition: bool, error: Error) -> Result {
    if condition { Ok(()) } else { Err(error) }
}

impl ApiError for Error {
    type Status = u32;
    const SUCCESS: u32 = HIPRAND_STATUS_SUCCESS;
    const INVALID_ARGUMENT: Self = Self::OutOfRange;
    const INTERNAL: Self = Self::Internal;

    fn status(self) -> u32 {
        self as u32
    }
}

impl From<HipError> for Error {
    fn from(error: HipError) -> Self {
        if error == HipError(hipErrorOutOfMemory) { Self::AllocationFailed } else { Self::LaunchFailure }
    }
}
