//! Why a call fails, as finely as any of the vendors tells it.

use hip_abi::boundary::ApiError;
use hip_abi::{hipErrorNoDevice, hipErrorOutOfMemory};
use library_support::HipError;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Error {
    Handle,
    Size,
    Pointer,
    /// A number that its enumeration lacks.
    Enumerator,
    Value,
    NotSupported,
    Memory,
    Copy,
    Execution,
    Internal,
}

pub type Result<T = ()> = std::result::Result<T, Error>;

pub fn require(condition: bool, error: Error) -> Result {
    if condition { Ok(()) } else { Err(error) }
}

impl From<HipError> for Error {
    fn from(HipError(code): HipError) -> Self {
        let known = [(hipErrorOutOfMemory, Self::Memory), (hipErrorNoDevice, Self::Handle)];
        known.into_iter().find(|it| it.0 == code).map_or(Self::Execution, |it| it.1)
    }
}

/// The number depends on the vendor: see `Vendor::enter`.
impl ApiError for Error {
    type Status = Option<Self>;
    const SUCCESS: Option<Self> = None;
    const INVALID_ARGUMENT: Self = Self::Pointer;
    const INTERNAL: Self = Self::Internal;

    fn status(self) -> Option<Self> {
        Some(self)
    }
}
