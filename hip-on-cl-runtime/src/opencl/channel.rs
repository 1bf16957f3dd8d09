//! A queue of the driver's, which serves one [`super::Queue`] after another.

use std::ffi::c_void;
use std::ptr::{null, null_mut};
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

use opencl_devices::{Device, Quirk, complain};
use parking_lot::Mutex;

use super::Object;
use super::flusher::Burst;
use super::pacer::Pacer;
use super::storage::create_buffer;
use crate::error::{Error, Result};

pub(super) struct Channel {
    pub burst: Mutex<Burst>,
    /// Stands for the memory of the last launch.
    pub launched_on: Mutex<u64>,
    /// What it means when a wait fails.
    pub failure: Error,
    object: Object,
    pacer: Option<Mutex<Pacer>>,
    /// A word to write, where faults are hidden.
    scratch: Option<Object>,
    commands: AtomicU64,
    has_launches: AtomicBool,
    has_failed: AtomicBool,
}

impl Channel {
    pub fn new(object: Object, context: &Object, info: &Device) -> Result<Self> {
        let (burst, launched_on, commands, has_launches, has_failed) = Default::default();
        let scratch = info.target.has(Quirk::SilentFaults).then(|| create_buffer(context, 0, 4)).transpose()?;
        let pacer = info.target.has(Quirk::DroppedSubmissions).then(|| Pacer::new(context).into());
        // Traps and failed assertions end a kernel in good order, so all that NVIDIA's hardware reports is bad addresses.
        let failure = if info.target.ptx.is_some() { Error::IllegalAddress } else { Error::LaunchFailure };
        Ok(Self { burst, launched_on, failure, object, pacer, scratch, commands, has_launches, has_failed })
    }

    /// Only a marker's status shows a fault, and all commands after one are skipped.
    pub fn hides_faults(&self) -> bool {
        self.scratch.is_some()
    }

    /// Enqueues the least work that must reach the GPU.
    pub fn touch_gpu(&self) -> Result<()> {
        let (Some(word), zero) = (&self.scratch, 0_u32) else { return Ok(()) };
        let (queue, pattern) = (self.for_command(), (&raw const zero).cast());
        // SAFETY: the buffer has 4 bytes, and the driver copies the pattern at once.
        unsafe { checked!(clEnqueueFillBuffer(queue, word.raw(), pattern, 4, 0, 4, 0, null(), null_mut())) }
    }

    pub fn for_command(&self) -> *mut c_void {
        if self.hides_faults() {
            self.commands.fetch_add(1, Relaxed);
        }
        self.object.raw()
    }

    /// Counted only where faults are hidden.
    pub fn commands(&self) -> u64 {
        self.commands.load(Relaxed)
    }

    pub fn flush(&self) -> Result<()> {
        if let Some(pacer) = &self.pacer {
            return pacer.lock().submit(&self.object);
        }
        // SAFETY: the queue is live.
        unsafe { checked!(clFlush(self.object.raw())) }
    }

    /// Follows a command for which the driver maps a buffer. That is a submission, which a pacer must count.
    pub fn note_mapping(&self) -> Result<()> {
        if self.pacer.is_some() { self.flush() } else { Ok(()) }
    }

    pub fn note_launch(&self) {
        self.has_launches.store(true, Relaxed);
    }

    /// Whether there has been one since the last call.
    pub fn take_launches(&self) -> bool {
        self.has_launches.swap(false, Relaxed)
    }

    pub fn note_failure(&self) {
        if !self.has_failed.swap(true, Relaxed) {
            complain!("the GPU has faulted or been reset, and its work is lost: 'dmesg' may say why");
        }
    }

    pub fn has_failed(&self) -> bool {
        self.has_failed.load(Relaxed)
    }
}
