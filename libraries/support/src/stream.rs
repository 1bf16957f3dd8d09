//! Work in a stream of the program's. A graph can capture all of it but the waits.

use std::ffi::c_void;
use std::ptr::null_mut;

use hip_abi::*;

use crate::{Result, check};

/// A handle of HIP's or of CUDA's. The runtime looks it up, so any value is safe. The default is the null stream.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(transparent)]
pub struct Stream(usize);

/// Device memory for work in one stream. It is freed in that stream's order.
pub struct Scratch {
    pub address: usize,
    stream: Stream,
}

impl Stream {
    pub fn raw(self) -> hipStream_t {
        self.0 as hipStream_t
    }

    pub fn synchronize(self) -> Result {
        // SAFETY: it takes any handle.
        check(unsafe { hipStreamSynchronize(self.raw()) })
    }

    pub fn is_capturing(self) -> Result<bool> {
        let mut status = hipStreamCaptureStatusNone;
        // SAFETY: it takes any handle, and writes one status.
        check(unsafe { hipStreamIsCapturing(self.raw(), &raw mut status) })?;
        Ok(status != hipStreamCaptureStatusNone)
    }

    pub fn scratch(self, bytes: usize) -> Result<Scratch> {
        let mut pointer = null_mut();
        // SAFETY: it takes any handle, and writes one pointer.
        check(unsafe { hipMallocAsync(&raw mut pointer, bytes.max(1), self.raw()) })?;
        Ok(Scratch { address: pointer.addr(), stream: self })
    }

    /// Between any kinds of memory. It is done with pageable memory on return.
    ///
    /// # Safety
    /// Both ranges are valid, and nothing else uses the target meanwhile.
    pub unsafe fn copy(self, to: usize, from: usize, bytes: usize) -> Result {
        // SAFETY: the caller vouches for the ranges.
        check(unsafe { hipMemcpyAsync(to as *mut c_void, from as *const c_void, bytes, hipMemcpyDefault, self.raw()) })
    }

    /// # Safety
    /// Nothing else uses the range meanwhile.
    pub unsafe fn fill(self, to: usize, byte: u8, bytes: usize) -> Result {
        // SAFETY: the runtime checks that the range is in one of its allocations.
        check(unsafe { hipMemsetAsync(to as *mut c_void, byte.into(), bytes, self.raw()) })
    }

    /// Runs `work` on the host at its turn. If a graph captures it, then at each launch, and it lives as long as that.
    pub fn call(self, work: impl Fn() + Send + Sync + 'static) -> Result {
        unsafe extern "C" {
            fn __hipspvLaunchOwnedHostFunc(
                stream: hipStream_t,
                run: extern "C" fn(*mut c_void),
                release: extern "C" fn(*mut c_void),
                data: *mut c_void,
            ) -> hipError_t;
        }
        type Work = Box<dyn Fn() + Send + Sync>;
        extern "C" fn run(work: *mut c_void) {
            // SAFETY: it is the box from below, which `release` has not had yet.
            unsafe { (*work.cast::<Work>())() };
        }
        extern "C" fn release(work: *mut c_void) {
            // SAFETY: it is the box from below, and the runtime calls once.
            drop(unsafe { Box::from_raw(work.cast::<Work>()) });
        }
        let work = Box::into_raw(Box::new(Box::new(work) as Work));
        // SAFETY: the two functions take that box.
        check(unsafe { __hipspvLaunchOwnedHostFunc(self.raw(), run, release, work.cast()) })
    }
}

impl Drop for Scratch {
    fn drop(&mut self) {
        // SAFETY: the allocation is ours. A failure is the stream's, and its next call meets it.
        unsafe { hipFreeAsync(self.address as *mut c_void, self.stream.raw()) };
    }
}
