//! Where a generator works: on the calling thread, or in a stream.

use std::ffi::{CString, c_char};

use library_support::{Kernels, Shape, Stream, kernels};

use crate::c::Work;
use crate::error::{Error, Result, require};

static KERNELS: Kernels = kernels!("device");

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Place {
    Host,
    Device(Stream),
}

impl Place {
    /// Its stream, if a graph is capturing that.
    pub fn capturing(self) -> Result<Option<Stream>> {
        Ok(match self {
            Self::Device(stream) if stream.is_capturing()? => Some(stream),
            _ => None,
        })
    }

    /// # Safety
    /// The addresses in `work` are of this place, and valid for its counts until it has run.
    pub unsafe fn run(self, kernel: &str, work: &Work) -> Result {
        unsafe extern "C" {
            fn run_on_host(kernel: *const c_char, work: *const Work) -> bool;
        }
        let Self::Device(stream) = self else {
            let kernel = CString::new(kernel).or(Err(Error::Internal))?;
            // SAFETY: the caller vouches for the addresses.
            return require(unsafe { run_on_host(kernel.as_ptr(), work) }, Error::Internal);
        };
        // Few threads go in small blocks, to reach all the multiprocessors.
        let block = if work.threads <= 8192 { 64 } else { 256 };
        // SAFETY: every kernel takes a `Work`, and the caller vouches for the addresses.
        Ok(unsafe { KERNELS.launch(kernel, Shape::linear(work.threads.into(), block, u32::MAX), stream, work) }?)
    }

    /// # Safety
    /// `to` is an address of this place with room for the bytes, which nothing else uses meanwhile.
    pub unsafe fn write(self, to: usize, bytes: &[u8]) -> Result {
        // SAFETY: the caller vouches for the target, and a stream is done with pageable memory on return.
        unsafe {
            match self {
                Self::Host => (to as *mut u8).copy_from(bytes.as_ptr(), bytes.len()),
                Self::Device(stream) => stream.copy(to, bytes.as_ptr() as usize, bytes.len())?,
            }
        }
        Ok(())
    }
}
