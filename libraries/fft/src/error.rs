//! Statuses, which have the same numbers in hipFFT and cuFFT.

use std::fmt::Display;
use std::io::Write;

use hip_abi::boundary::{self, ApiError};
use hip_abi::hipErrorOutOfMemory;
use library_support::HipError;

use crate::bindings::*;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Error(pub hipfftResult);

pub type Result<T = ()> = std::result::Result<T, Error>;
pub type In<T> = boundary::In<T, Error>;
pub type Out<T> = boundary::Out<T, Error>;

impl ApiError for Error {
    type Status = hipfftResult;
    const SUCCESS: hipfftResult = HIPFFT_SUCCESS;
    const INVALID_ARGUMENT: Self = Self(HIPFFT_INVALID_VALUE);
    const INTERNAL: Self = Self(HIPFFT_INTERNAL_ERROR);

    fn status(self) -> hipfftResult {
        self.0
    }
}

impl From<HipError> for Error {
    fn from(HipError(code): HipError) -> Self {
        Self(if code == hipErrorOutOfMemory { HIPFFT_ALLOC_FAILED } else { HIPFFT_EXEC_FAILED })
    }
}

pub fn require(condition: bool, otherwise: hipfftResult) -> Result {
    if condition { Ok(()) } else { Err(Error(otherwise)) }
}

/// For a failure whose status does not tell the user what to do.
pub fn explained(status: hipfftResult, reason: impl Display) -> Error {
    let _ = std::io::stderr().write_all(format!("hipspv: {reason}\n").as_bytes());
    Error(status)
}
