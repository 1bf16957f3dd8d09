//! Failures, and the statuses that the vendors give for them. Both number their statuses alike.

use hip_abi::boundary::ApiError;
use library_support::HipError;

use crate::abi::*;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Vendor {
    Hip,
    Cuda,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Error {
    Invalid,
    Unsupported,
    MatrixType,
    ZeroPivot,
    /// A result that its type of index cannot count.
    TooLarge,
    /// A bad handle, for a function that is older than the generic API.
    Uninitialised,
    /// A null handle, for a function that destroys one.
    NothingToDestroy,
    Runtime(HipError),
    Internal,
}

pub type Result<T = ()> = std::result::Result<T, Error>;

pub fn valid(condition: bool) -> Result {
    if condition { Ok(()) } else { Err(Error::Invalid) }
}

pub fn supported(condition: bool) -> Result {
    if condition { Ok(()) } else { Err(Error::Unsupported) }
}

impl Error {
    pub fn status_for(self, vendor: Vendor) -> u32 {
        match (self, vendor) {
            (Self::Uninitialised, Vendor::Cuda) => CUSPARSE_STATUS_NOT_INITIALIZED,
            (Self::NothingToDestroy, Vendor::Cuda) => CUSPARSE_STATUS_SUCCESS,
            _ => self.status(),
        }
    }
}

impl From<HipError> for Error {
    fn from(error: HipError) -> Self {
        Self::Runtime(error)
    }
}

impl ApiError for Error {
    type Status = u32;
    const SUCCESS: u32 = HIPSPARSE_STATUS_SUCCESS;
    const INVALID_ARGUMENT: Self = Self::Invalid;
    const INTERNAL: Self = Self::Internal;

    fn status(self) -> u32 {
        match self {
            Self::Invalid | Self::Uninitialised | Self::NothingToDestroy => HIPSPARSE_STATUS_INVALID_VALUE,
            Self::Unsupported => HIPSPARSE_STATUS_NOT_SUPPORTED,
            Self::MatrixType => HIPSPARSE_STATUS_MATRIX_TYPE_NOT_SUPPORTED,
            Self::ZeroPivot => HIPSPARSE_STATUS_ZERO_PIVOT,
            Self::TooLarge => HIPSPARSE_STATUS_INSUFFICIENT_RESOURCES,
            Self::Runtime(HipError(hip_abi::hipErrorOutOfMemory)) => HIPSPARSE_STATUS_ALLOC_FAILED,
            Self::Runtime(HipError(hip_abi::hipErrorNoDevice)) => HIPSPARSE_STATUS_NOT_INITIALIZED,
            Self::Runtime(_) => HIPSPARSE_STATUS_EXECUTION_FAILED,
            Self::Internal => HIPSPARSE_STATUS_INTERNAL_ERROR,
        }
    }
}
