//! hiprtc's side of [`hip_abi::boundary`].

use std::ffi::{OsStr, c_char, c_int};

use hip_abi::boundary::{self, ApiError};
use hip_abi::handles::Handles;
use hip_abi::*;
use parking_lot::Mutex;

pub type Result<T = ()> = std::result::Result<T, Error>;
pub type In<T> = boundary::In<T, Error>;
pub type Out<T> = boundary::Out<T, Error>;
pub type Text = In<c_char>;

pub struct Error(pub hiprtcResult);

impl ApiError for Error {
    type Status = hiprtcResult;
    const SUCCESS: hiprtcResult = HIPRTC_SUCCESS;
    const INVALID_ARGUMENT: Self = Self(HIPRTC_ERROR_INVALID_INPUT);
    const INTERNAL: Self = Self(HIPRTC_ERROR_INTERNAL_ERROR);

    fn status(self) -> hiprtcResult {
        self.0
    }
}

pub fn entry(body: impl FnOnce() -> Result) -> hiprtcResult {
    boundary::entry(body)
}

/// An entry point whose body has the object of `handle` to itself.
pub fn with_object<T, H>(
    table: &Handles<Mutex<T>>,
    handle: *mut H,
    body: impl FnOnce(&mut T) -> Result,
) -> hiprtcResult {
    entry(|| body(&mut required(table.get(handle))?.lock()))
}

pub fn required<T>(argument: Option<T>) -> Result<T> {
    argument.ok_or(Error::INVALID_ARGUMENT)
}

pub fn texts(list: &In<Text>, count: c_int) -> Result<Vec<&OsStr>> {
    list.slice(required(count.try_into().ok())?)?.iter().map(Text::os_str).collect()
}
