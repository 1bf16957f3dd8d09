//! What must happen before the host may learn that work has finished: at the end of every wait, at a query that
//! succeeds, and before a host function.

use crate::device::Device;
use crate::error::{Error, Result, ensure};
use crate::memory::mirror;
use crate::thread;

/// Makes the effects of finished work visible to the host.
pub fn settle(device: &'static Device) {
    if let Err(error) = mirror::recall_finished().and(device.reports.collect(device)) {
        device.fail_later(error);
    }
}

/// Settles, and reports what went wrong in the background.
pub fn observe(device: &'static Device) -> Result<()> {
    settle(device);
    device.health()?;
    device.take_late_error()
}

/// A host function that waited for its own stream would never return, so it may not wait for any.
pub fn may_wait() -> Result<()> {
    ensure(!thread::IN_HOST_FUNCTION.get(), Error::IllegalState)
}
