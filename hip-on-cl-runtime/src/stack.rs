//! Intel's CPU runtime runs kernels in any thread that waits, and takes it to have a stack of 8 MB. Once the program
//! has a kernel with private arrays, a call from a thread that has too little left runs on a stack of its own.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

/// The runtime allocates a stack for a work-group that needs more.
const MOST_NEEDED: usize = 7 << 20;
/// For shared memory, and the driver's own frames.
const SPARE: usize = 512 << 10;
const REPLACEMENT: usize = 16 << 20;

static NEEDED: AtomicUsize = AtomicUsize::new(0);

/// Notes that a work-group with so much private memory may run in any of the program's threads.
pub fn expect(private_bytes: usize) {
    NEEDED.fetch_max((private_bytes + SPARE).min(MOST_NEEDED), Relaxed);
}

#[inline]
pub fn with_room<T>(call: impl FnOnce() -> T) -> T {
    match NEEDED.load(Relaxed) {
        0 => call(),
        needed => stacker::maybe_grow(needed, REPLACEMENT, call),
    }
}
