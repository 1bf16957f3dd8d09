//! A status for the program, with its reason for a person.

use std::borrow::Cow;
use std::ffi::c_char;
use std::io::Write;

use hip_abi::boundary::ApiError;
use library_support::HipError;
use parking_lot::Mutex;

use crate::abi::*;

/// A C string. The program gets its address, so it never moves.
static LAST: Mutex<[u8; 512]> = Mutex::new([0; 512]);

#[derive(Clone, Debug)]
pub struct Error {
    pub status: ncclResult_t,
    pub reason: Cow<'static, str>,
}

pub type Result<T = ()> = std::result::Result<T, Error>;

impl Error {
    pub fn new(status: ncclResult_t, reason: impl Into<Cow<'static, str>>) -> Self {
        Self { status, reason: reason.into() }
    }

    pub fn argument(reason: &'static str) -> Self {
        Self::new(ncclInvalidArgument, reason)
    }

    pub fn usage(reason: impl Into<Cow<'static, str>>) -> Self {
        Self::new(ncclInvalidUsage, reason)
    }

    pub fn system(reason: impl Into<Cow<'static, str>>) -> Self {
        Self::new(ncclSystemError, reason)
    }

    /// Keeps the reason for `ncclGetLastError`.
    pub fn remember(&self) {
        let mut last = LAST.lock();
        let length = self.reason.len().min(last.len() - 1);
        last[..length].copy_from_slice(&self.reason.as_bytes()[..length]);
        last[length] = 0;
    }

    pub fn print(&self) {
        // In one piece, as the ranks of a job share the file.
        let _ = std::io::stderr().write_all(format!("hipspv: nccl: {}\n", self.reason).as_bytes());
    }
}

pub fn last_reason() -> *const c_char {
    LAST.data_ptr().cast()
}

pub fn valid(condition: bool, otherwise: &'static str) -> Result {
    if condition { Ok(()) } else { Err(Error::argument(otherwise)) }
}

impl ApiError for Error {
    type Status = ncclResult_t;
    const SUCCESS: ncclResult_t = ncclSuccess;
    const INVALID_ARGUMENT: Self = Self { status: ncclInvalidArgument, reason: Cow::Borrowed("a pointer is null") };
    const INTERNAL: Self = Self { status: ncclInternalError, reason: Cow::Borrowed("the library has a bug") };

    fn status(self) -> ncclResult_t {
        self.remember();
        if std::env::var_os("NCCL_DEBUG").is_some_and(|level| !level.eq_ignore_ascii_case("version")) {
            self.print();
        }
        self.status
    }
}

impl From<HipError> for Error {
    fn from(HipError(code): HipError) -> Self {
        let name = hip_abi::error_name(code).unwrap_or(c"an unknown error").to_string_lossy();
        Self::new(ncclUnhandledCudaError, format!("the runtime gave {name}"))
    }
}
