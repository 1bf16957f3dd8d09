//! Large copies between pageable and device memory. A GPU reads only pinned memory, and its driver fills that on one
//! thread, at a fraction of the bus's rate. Here several threads each move chunks through a pinned buffer of their own.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::thread;

use opencl_devices::host;

use crate::device::Device;
use crate::error::{Error, Result};
use crate::memory::{Allocation, Kind, copy_now};
use crate::opencl::{Blocking, Side};

const CHUNK: usize = 2 << 20;
/// Starting a thread pays only for so much.
const BYTES_PER_THREAD: usize = 2 * CHUNK;
const MAX_THREADS: usize = 8;

pub fn pays(device: &Device, bytes: usize) -> bool {
    device.info.memory.stages_copies && bytes >= 2 * BYTES_PER_THREAD
}

/// Copies and waits. One side is the host's.
///
/// # Safety
/// Both sides are valid for `bytes`.
pub unsafe fn copy(device: &'static Device, to: Side, from: Side, bytes: usize) -> Result<()> {
    if !pays(device, bytes) {
        // SAFETY: the caller's promise is the same.
        return unsafe { copy_now(device, to, from, bytes) };
    }
    let queue = &device.context()?.service;
    let next = AtomicUsize::new(0);
    let move_chunks = || {
        let buffer = Allocation::new(device, Kind::Pinned, CHUNK, 0)?;
        let pinned = buffer.side(0);
        for offset in std::iter::repeat_with(|| next.fetch_add(CHUNK, Relaxed)).take_while(|&offset| offset < bytes) {
            let length = CHUNK.min(bytes - offset);
            for (to, from) in [(pinned, from.add(offset)), (to.add(offset), pinned)] {
                // SAFETY: the chunk lies within the caller's ranges and fits the buffer, and no other thread has it.
                unsafe {
                    match to.storage.or(from.storage) {
                        Some(_) => queue.copy(to, from, length, Blocking::Yes),
                        None => copy_now(device, to, from, length),
                    }
                }?;
            }
        }
        Ok(())
    };
    thread::scope(|scope| {
        // If no thread can be started, this one moves all the chunks.
        let others: Vec<_> = host::starting_threads(|| {
            let cores = thread::available_parallelism().map_or(1, usize::from);
            let threads = cores.min(MAX_THREADS).min(bytes / BYTES_PER_THREAD);
            (1..threads).flat_map(|_| thread::Builder::new().spawn_scoped(scope, move_chunks)).collect()
        });
        others.into_iter().fold(move_chunks(), |result, other| result.and(other.join().unwrap_or(Err(Error::Unknown))))
    })?;
    queue.finish()
}
