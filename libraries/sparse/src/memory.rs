//! Work space: how an operation lays it out, and where it comes from.

use std::ffi::c_void;
use std::ptr::null_mut;

use hip_abi::*;
use library_support::{Scratch, check};

use crate::abi::Address;
use crate::error::{Result, Vendor};
use crate::queue::Queue;

const ALIGNMENT: u64 = 16;

/// Hands out the parts of a buffer. An operation lays itself out once to learn its size, and again to run.
pub struct Layout {
    next: Address,
}

impl Layout {
    pub fn at(start: Address) -> Self {
        Self { next: start }
    }

    /// It is never zero, since programs allocate it and then take a null buffer for a question.
    pub fn size_of<T>(lay_out: impl FnOnce(&mut Self) -> T) -> usize {
        let mut layout = Self::at(0);
        lay_out(&mut layout);
        layout.next.max(ALIGNMENT) as usize
    }

    pub fn take(&mut self, count: i64, item_bytes: i64) -> Address {
        let start = self.next;
        self.next += ((count * item_bytes) as u64).next_multiple_of(ALIGNMENT);
        start
    }
}

/// Programs use one buffer for several operations, on the strength of the vendors' sizes. Ours differ, so we look.
fn has_room(buffer: Address, bytes: usize) -> bool {
    if buffer == 0 || !buffer.is_multiple_of(ALIGNMENT) {
        return false;
    }
    let (mut start, mut size) = (null_mut(), 0);
    // SAFETY: these take any pointer, and write only the two answers.
    unsafe {
        // A failure would replace the program's last error, and must not become one.
        if hipPeekAtLastError() != hipSuccess {
            return true;
        }
        if hipMemGetAddressRange(&raw mut start, &raw mut size, buffer as *mut c_void) != hipSuccess {
            hipGetLastError();
            return true;
        }
    }
    buffer as usize + bytes <= start.addr() + size
}

/// Work space for one call: the caller's buffer, or else memory from the stream's pool.
pub struct Temporary {
    _scratch: Option<Scratch>,
}

impl Temporary {
    pub fn new<T>(queue: &Queue, buffer: Address, lay_out: impl Fn(&mut Layout) -> T) -> Result<(Self, T)> {
        let bytes = Layout::size_of(&lay_out);
        let scratch = (!has_room(buffer, bytes)).then(|| queue.stream.scratch(bytes)).transpose()?;
        let parts = lay_out(&mut Layout::at(scratch.as_ref().map_or(buffer, |it| it.address as Address)));
        Ok((Self { _scratch: scratch }, parts))
    }
}

/// Memory that later calls read.
pub struct Kept {
    pub address: Address,
    pub is_owned: bool,
}

impl Kept {
    pub fn allocate(bytes: usize) -> Result<Self> {
        let mut pointer = null_mut();
        // SAFETY: it writes one pointer.
        check(beside_captures(|| unsafe { hipMalloc(&raw mut pointer, bytes.max(1)) }))?;
        Ok(Self { address: pointer as Address, is_owned: true })
    }

    /// In a buffer that the caller has promised to leave alone.
    pub fn within(buffer: Address, bytes: usize) -> Result<Self> {
        if has_room(buffer, bytes) { Ok(Self { address: buffer, is_owned: false }) } else { Self::allocate(bytes) }
    }

    /// cuSPARSE keeps an analysis in the caller's buffer. hipSPARSE allocates, so its callers may share the buffer.
    pub fn for_analysis(queue: &Queue, buffer: Address, bytes: usize) -> Result<Self> {
        Self::within(if queue.vendor == Vendor::Cuda { buffer } else { 0 }, bytes)
    }
}

impl Drop for Kept {
    fn drop(&mut self) {
        if self.is_owned {
            // SAFETY: the allocation is ours, and this waits for the work that uses it.
            beside_captures(|| unsafe { hipFree(self.address as *mut c_void) });
        }
    }
}

/// Makes a call that a capture would otherwise forbid.
fn beside_captures(call: impl FnOnce() -> hipError_t) -> hipError_t {
    let mut mode = hipStreamCaptureModeRelaxed;
    // SAFETY: it exchanges one value.
    let mut exchange = || unsafe { hipThreadExchangeStreamCaptureMode(&raw mut mode) };
    exchange();
    let status = call();
    exchange();
    status
}
