//! Whether the process is ending or forked, for code that must not call a driver which is gone.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use crate::error::{Error, Result, ensure};

pub static IS_EXITING: AtomicBool = AtomicBool::new(false);
/// This process was forked from one that had started the drivers, and has none of their threads.
pub static IS_FORKED: AtomicBool = AtomicBool::new(false);
/// Work has outlasted the timeout, and the exit handlers that are younger than the driver. CUDA's runtime shuts down at
/// that moment.
pub static IS_SHUT_DOWN: AtomicBool = AtomicBool::new(false);

/// Also true in a forked child, and after a kernel's fault on a CPU. Those cannot release anything either.
pub fn is_ending() -> bool {
    IS_EXITING.load(Relaxed) || IS_FORKED.load(Relaxed) || opencl_devices::host::kernel_fault().is_some()
}

/// Fails, with CUDA's codes, where a call could wait for ever.
#[inline]
pub fn check_drivers() -> Result<()> {
    ensure(!IS_FORKED.load(Relaxed), Error::NotInitialized)?;
    ensure(!IS_SHUT_DOWN.load(Relaxed), Error::Deinitialized)
}

pub fn is_main_thread() -> bool {
    // SAFETY: these calls have no preconditions.
    unsafe { libc::gettid() == libc::getpid() }
}
