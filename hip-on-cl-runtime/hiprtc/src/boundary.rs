//! What every entry point needs: statuses, handles, and C's strings and arrays.

use std::collections::BTreeMap;
use std::ffi::{CStr, OsStr, c_char, c_int};
use std::os::unix::ffi::OsStrExt;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use hip_abi::*;
use parking_lot::Mutex;

pub type Result<T = ()> = std::result::Result<T, hiprtcResult>;

pub fn entry(body: impl FnOnce() -> Result) -> hiprtcResult {
    catch_unwind(AssertUnwindSafe(body)).unwrap_or(Err(HIPRTC_ERROR_INTERNAL_ERROR)).err().unwrap_or(HIPRTC_SUCCESS)
}

pub fn required<T>(argument: Option<T>) -> Result<T> {
    argument.ok_or(HIPRTC_ERROR_INVALID_INPUT)
}

/// A C string argument, or null.
#[derive(Clone, Copy)]
#[repr(transparent)]
pub struct Text(*const c_char);

impl Text {
    pub fn get(&self) -> Option<&OsStr> {
        // SAFETY: only C callers make a `Text`, and they pass terminated strings.
        (!self.0.is_null()).then(|| OsStr::from_bytes(unsafe { CStr::from_ptr(self.0) }.to_bytes()))
    }
}

/// An array argument, whose length is another argument.
#[repr(transparent)]
pub struct Array<T>(*mut T);

impl<T: Copy> Array<T> {
    pub fn read(&self, length: usize) -> Result<&[T]> {
        if length == 0 {
            return Ok(&[]);
        }
        // SAFETY: only C callers make an `Array`, and they pass its length with it.
        required((!self.0.is_null()).then(|| unsafe { std::slice::from_raw_parts(self.0, length) }))
    }

    pub fn write(self, items: &[T]) -> Result {
        // SAFETY: the caller has asked for the size, and made room for it.
        required((!self.0.is_null()).then(|| unsafe { self.0.copy_from(items.as_ptr(), items.len()) }))
    }
}

impl Array<Text> {
    pub fn texts(&self, count: c_int) -> Result<Vec<&OsStr>> {
        self.read(required(count.try_into().ok())?)?.iter().map(|text| required(text.get())).collect()
    }
}

/// Live objects. A handle is a number that is never used again, so a stale one is refused.
pub struct Handles<T>(Mutex<BTreeMap<usize, Arc<Mutex<T>>>>);

impl<T> Handles<T> {
    pub const fn new() -> Self {
        Self(Mutex::new(BTreeMap::new()))
    }

    pub fn insert(&self, object: T) -> usize {
        static NEXT: AtomicUsize = AtomicUsize::new(1 << 32);
        let handle = NEXT.fetch_add(1, Ordering::Relaxed);
        self.0.lock().insert(handle, Arc::new(Mutex::new(object)));
        handle
    }

    pub fn with(&self, handle: usize, body: impl FnOnce(&mut T) -> Result) -> hiprtcResult {
        let object = self.0.lock().get(&handle).cloned();
        entry(|| body(&mut required(object)?.lock()))
    }

    pub fn remove(&self, handle: usize) -> Result {
        required(self.0.lock().remove(&handle).map(drop))
    }
}
