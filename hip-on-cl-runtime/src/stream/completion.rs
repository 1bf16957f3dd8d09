//! What must happen before the host may learn that work has finished: at the end of every wait, at a query that
//! succeeds, and before a host function.

use std::sync::Arc;

use super::Streams;
use crate::device::Device;
use crate::error::{Error, Result, ensure};
use crate::memory::{VectorClock, mirror};
use crate::opencl::Marker;
use crate::report::Reports;
use crate::thread;

/// Makes the effects of finished work visible to the host. That before `seen` may have lent memory to later launches
/// too, which are then waited for.
pub fn settle(device: &'static Device, seen: &dyn Fn() -> VectorClock) {
    let waited = std::iter::from_fn(|| recall(device, seen)).try_for_each(|launch| launch.wait());
    if let Err(error) = waited.and(Reports::of(device).collect(device)) {
        device.fail_later(error);
    }
}

/// Settles, and reports what went wrong in the background.
pub fn observe(device: &'static Device, seen: &dyn Fn() -> VectorClock) -> Result<()> {
    settle(device, seen);
    device.health()?;
    device.take_late_error()
}

/// As [`observe`], but [`Error::NotReady`] where that would wait.
pub fn poll(device: &'static Device, seen: &dyn Fn() -> VectorClock) -> Result<()> {
    ensure(recall(device, seen).is_none(), Error::NotReady)?;
    observe(device, &VectorClock::default)
}

/// Waits for the work in all streams.
pub fn synchronize_device(device: &'static Device) -> Result<()> {
    drain_device(device)?;
    observe(device, &VectorClock::default)
}

/// Waits as [`synchronize_device`] does, but leaves errors for the program's next wait.
pub fn drain_device(device: &'static Device) -> Result<()> {
    may_wait()?;
    Streams::of(device).busy().iter().for_each(|stream| stream.drain());
    settle(device, &VectorClock::everything);
    Ok(())
}

/// Tells whether a kernel's fault is why a call to the driver has failed. After one, NVIDIA's refuses all with any status.
pub fn find_fault(device: &'static Device) -> Result<()> {
    if device.info.target.ptx.is_some() {
        let finished = Streams::of(device).busy().iter().try_for_each(|stream| stream.queue().finish());
        finished.inspect_err(|&error| device.fail(error))?;
    }
    device.health()
}

fn recall(device: &Device, seen: &dyn Fn() -> VectorClock) -> Option<Arc<Marker>> {
    mirror::recall_finished(seen).inspect_err(|&error| device.fail_later(error)).ok()?
}

/// A host function that waited for its own stream would never return, so it may not wait for any.
pub fn may_wait() -> Result<()> {
    ensure(!thread::IN_HOST_FUNCTION.get(), Error::IllegalState)
}
