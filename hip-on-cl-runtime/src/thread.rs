//! What HIP keeps for each host thread. None of it has a destructor, so it is still there for static destructors.

use std::cell::Cell;

use crate::error::{Error, Result};

thread_local! {
    /// The ordinal of the current device, once one is chosen.
    pub static DEVICE: Cell<Option<usize>> = const { Cell::new(None) };
    /// The last failure, until `hipGetLastError` takes it.
    pub static LAST_ERROR: Cell<Option<Error>> = const { Cell::new(None) };
    /// HIP's entry points are serving one of CUDA's, which puts the last failure back afterwards.
    pub static IS_IN_CUDA_CALL: Cell<bool> = const { Cell::new(false) };
    /// The result of the very last call.
    pub static LAST_RESULT: Cell<Result<()>> = const { Cell::new(Ok(())) };
    /// The null stream stands for the thread's own.
    pub static PER_THREAD_DEFAULT: Cell<bool> = const { Cell::new(false) };
    /// The OpenCL drivers are being loaded.
    pub static FINDING_DEVICES: Cell<bool> = const { Cell::new(false) };
    /// A host function of a stream is running.
    pub static IN_HOST_FUNCTION: Cell<bool> = const { Cell::new(false) };
}

pub fn id() -> u32 {
    // SAFETY: the call has no preconditions.
    unsafe { libc::gettid() as u32 }
}
