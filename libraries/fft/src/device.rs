//! Device memory that a plan owns, and working on the plan's device.

use std::ffi::c_void;
use std::ptr::null_mut;

use hip_abi::{hipFree, hipMalloc, hipSetDevice};
use library_support::{Result, check, current_device};

pub struct Allocation(usize);

impl Allocation {
    pub fn new(bytes: usize) -> Result<Self> {
        let mut pointer = null_mut();
        // SAFETY: it writes one pointer.
        check(unsafe { hipMalloc(&raw mut pointer, bytes) }).map(|()| Self(pointer.addr()))
    }

    pub fn address(&self) -> usize {
        self.0
    }
}

impl Drop for Allocation {
    fn drop(&mut self) {
        // SAFETY: it is ours, and the call waits for the work that uses it.
        unsafe { hipFree(self.0 as *mut c_void) };
    }
}

/// Runs `work` with that device as the current one.
pub fn on_device<T>(ordinal: i32, work: impl FnOnce() -> T) -> Result<T> {
    // SAFETY: it takes any number.
    let set = |ordinal| check(unsafe { hipSetDevice(ordinal) });
    let before = current_device()?;
    if before == ordinal {
        return Ok(work());
    }
    set(ordinal)?;
    let result = work();
    set(before).map(|()| result)
}
