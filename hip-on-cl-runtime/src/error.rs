//! The ways in which a call fails, under HIP's codes.

use hip_abi as abi;
use hip_abi::boundary::ApiError;

pub type Result<T> = std::result::Result<T, Error>;

/// What a call returns to C.
pub type Status = abi::hipError_t;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u32)]
pub enum Error {
    InvalidValue = abi::hipErrorInvalidValue,
    OutOfMemory = abi::hipErrorOutOfMemory,
    NotInitialized = abi::hipErrorNotInitialized,
    Deinitialized = abi::hipErrorDeinitialized,
    InvalidConfiguration = abi::hipErrorInvalidConfiguration,
    InvalidPitchValue = abi::hipErrorInvalidPitchValue,
    InvalidSymbol = abi::hipErrorInvalidSymbol,
    InvalidDevicePointer = abi::hipErrorInvalidDevicePointer,
    InvalidMemcpyDirection = abi::hipErrorInvalidMemcpyDirection,
    MissingConfiguration = abi::hipErrorMissingConfiguration,
    InvalidDeviceFunction = abi::hipErrorInvalidDeviceFunction,
    NoDevice = abi::hipErrorNoDevice,
    InvalidDevice = abi::hipErrorInvalidDevice,
    InvalidImage = abi::hipErrorInvalidImage,
    InvalidContext = abi::hipErrorInvalidContext,
    FileNotFound = abi::hipErrorFileNotFound,
    NoBinaryForGpu = abi::hipErrorNoBinaryForGpu,
    UnsupportedLimit = abi::hipErrorUnsupportedLimit,
    OperatingSystem = abi::hipErrorOperatingSystem,
    InvalidHandle = abi::hipErrorInvalidHandle,
    IllegalState = abi::hipErrorIllegalState,
    NotFound = abi::hipErrorNotFound,
    NotReady = abi::hipErrorNotReady,
    IllegalAddress = abi::hipErrorIllegalAddress,
    LaunchOutOfResources = abi::hipErrorLaunchOutOfResources,
    PeerAccessAlreadyEnabled = abi::hipErrorPeerAccessAlreadyEnabled,
    PeerAccessNotEnabled = abi::hipErrorPeerAccessNotEnabled,
    ContextIsDestroyed = abi::hipErrorContextIsDestroyed,
    HostMemoryAlreadyRegistered = abi::hipErrorHostMemoryAlreadyRegistered,
    HostMemoryNotRegistered = abi::hipErrorHostMemoryNotRegistered,
    Assert = abi::hipErrorAssert,
    LaunchFailure = abi::hipErrorLaunchFailure,
    CooperativeLaunchTooLarge = abi::hipErrorCooperativeLaunchTooLarge,
    NotSupported = abi::hipErrorNotSupported,
    StreamCaptureUnsupported = abi::hipErrorStreamCaptureUnsupported,
    StreamCaptureInvalidated = abi::hipErrorStreamCaptureInvalidated,
    StreamCaptureMerge = abi::hipErrorStreamCaptureMerge,
    StreamCaptureUnmatched = abi::hipErrorStreamCaptureUnmatched,
    StreamCaptureUnjoined = abi::hipErrorStreamCaptureUnjoined,
    StreamCaptureImplicit = abi::hipErrorStreamCaptureImplicit,
    CapturedEvent = abi::hipErrorCapturedEvent,
    StreamCaptureWrongThread = abi::hipErrorStreamCaptureWrongThread,
    GraphExecUpdateFailure = abi::hipErrorGraphExecUpdateFailure,
    Unknown = abi::hipErrorUnknown,
}

impl ApiError for Error {
    type Status = Status;
    const SUCCESS: Status = abi::hipSuccess;
    const INVALID_ARGUMENT: Self = Self::InvalidValue;
    const INTERNAL: Self = Self::Unknown;

    fn status(self) -> Status {
        self as Status
    }
}

pub fn ensure(condition: bool, otherwise: Error) -> Result<()> {
    if condition { Ok(()) } else { Err(otherwise) }
}

/// The commonest check: an argument is valid.
pub fn valid(condition: bool) -> Result<()> {
    ensure(condition, Error::InvalidValue)
}
