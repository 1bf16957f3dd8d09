//! The host's waits for a stream.

use std::sync::Arc;
use std::sync::atomic::Ordering::SeqCst;
use std::time::{Duration, Instant};

use opencl_devices::host::DefaultFloatMode;

use super::{Stream, completion};
use crate::error::{Error, Result, ensure};

impl Stream {
    pub fn synchronize(self: &Arc<Self>) -> Result<()> {
        completion::may_wait()?;
        self.drain_awaited_streams();
        self.drain();
        self.observe()
    }

    /// [`Error::NotReady`] while there is work left.
    pub fn query(self: &Arc<Self>) -> Result<()> {
        for stream in self.awaited_streams().iter().chain([self]) {
            ensure(stream.is_done()?, Error::NotReady)?;
        }
        completion::poll(self.device, &|| self.awaited_clock())
    }

    /// Ends a wait for this stream that the program can observe.
    pub fn observe(&self) -> Result<()> {
        completion::observe(self.device, &|| self.awaited_clock())
    }

    /// Waits for the other streams that a wait for this one covers. That needs no markers, and lets a driver for CPUs
    /// put this thread to work.
    pub fn drain_awaited_streams(&self) {
        self.awaited_streams().iter().for_each(Self::drain);
    }

    /// Runs `work`, which ends no sooner than all that is in the queue. `None` if a backlog stands before it.
    pub fn run_in_caller(&self, work: impl FnOnce() -> Result<()>) -> Option<Result<()>> {
        let earlier = self.submitted.load(SeqCst);
        let _turn = self.backlog.bypass()?;
        Some(self.completing(earlier, work))
    }

    /// Waits for this stream's own work. A failure becomes the device's fault.
    pub fn drain(self: &Arc<Self>) {
        let earlier = self.submitted.load(SeqCst);
        if self.completed.load(SeqCst) >= earlier {
            return;
        }
        // Threads that end and libraries that are closed wait here too, outside any call.
        let _float_mode = DefaultFloatMode::enter();
        let finished = if self.backlog.is_empty() {
            self.completing(earlier, || self.queue().finish())
        } else {
            self.mark().and_then(|point| point.wait()).and_then(|()| self.completing(earlier, || self.finish_queue()))
        };
        if let Err(error) = finished {
            self.device.fail(error);
        }
    }

    /// Whether this stream's own work has finished.
    pub fn is_done(self: &Arc<Self>) -> Result<bool> {
        /// Even in an empty queue, a new marker takes a moment to complete.
        const GRACE: Duration = Duration::from_micros(500);
        let earlier = self.submitted.load(SeqCst);
        if self.completed.load(SeqCst) >= earlier {
            return Ok(true);
        }
        let known = self.tail_after(earlier);
        let deadline = Instant::now() + if known.is_some() { Duration::ZERO } else { GRACE };
        let point = known.map_or_else(|| self.mark(), Ok)?;
        while !point.is_complete()? {
            if Instant::now() >= deadline {
                return Ok(false);
            }
            std::thread::sleep(GRACE / 25);
        }
        self.completed.fetch_max(earlier, SeqCst);
        Ok(true)
    }

    /// Waits for what has reached the queue, but not for the backlog.
    pub fn finish_queue(&self) -> Result<()> {
        if self.is_idle() && self.backlog.is_empty() { Ok(()) } else { self.queue().finish() }
    }

    /// A driver keeps kilobytes for each command, so a program that never waits is made to, as on a GPU.
    pub fn limit_queue(self: &Arc<Self>) {
        const MAX_STEPS: u64 = 1 << 15;
        let unfinished = self.submitted.load(SeqCst).saturating_sub(self.completed.load(SeqCst));
        if unfinished >= MAX_STEPS && self.backlog.is_empty() && completion::may_wait().is_ok() {
            self.drain();
        }
    }

    /// Runs `wait`, which ends no sooner than the first `earlier` steps and all that is in the queue.
    fn completing(&self, earlier: u64, wait: impl FnOnce() -> Result<()>) -> Result<()> {
        self.timeline.release_after(|| wait().map(|()| _ = self.completed.fetch_max(earlier, SeqCst)))
    }
}
