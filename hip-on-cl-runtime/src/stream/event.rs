//! An event names the point at which it was last recorded.

use std::sync::{Arc, OnceLock};

use hip_abi as abi;
use parking_lot::Mutex;

use super::{Stream, SyncPoint, completion};
use crate::device::Device;
use crate::error::{Error, Result, ensure};

pub struct Event {
    pub device: &'static Device,
    pub flags: u32,
    /// What the program knows it by.
    pub handle: OnceLock<usize>,
    latest: Mutex<Option<Arc<SyncPoint>>>,
}

impl Event {
    pub fn new(device: &'static Device, flags: u32) -> Arc<Self> {
        Arc::new(Self { device, flags, handle: OnceLock::new(), latest: Mutex::default() })
    }

    fn is_timed(&self) -> bool {
        self.flags & abi::hipEventDisableTiming == 0
    }

    pub fn record(&self, stream: &Arc<Stream>) -> Result<()> {
        if self.is_timed() {
            stream.start_timing()?;
        }
        let point = stream.mark_as_step()?;
        *self.latest.lock() = Some(point);
        Ok(())
    }

    /// Holds `stream` back until the latest record so far.
    pub fn hold_back(&self, stream: &Arc<Stream>) -> Result<()> {
        self.latest().map_or(Ok(()), |point| stream.wait_for(point))
    }

    fn latest(&self) -> Option<Arc<SyncPoint>> {
        self.latest.lock().clone()
    }

    /// [`Error::NotReady`] until the work before the record has finished.
    pub fn query(&self) -> Result<()> {
        let Some(point) = self.latest() else { return Ok(()) };
        ensure(point.is_complete()?, Error::NotReady)?;
        completion::poll(point.device, &|| point.clock())
    }

    pub fn synchronize(&self) -> Result<()> {
        let Some(point) = self.latest() else { return Ok(()) };
        completion::may_wait()?;
        point.wait()?;
        completion::observe(point.device, &|| point.clock())
    }

    /// By the device's clock.
    pub fn milliseconds_since(&self, start: &Self) -> Result<f32> {
        let timed = |event: &Self| event.latest().filter(|_| event.is_timed());
        let (start, stop) = timed(start).zip(timed(self)).ok_or(Error::InvalidHandle)?;
        ensure(start.device == stop.device, Error::InvalidHandle)?;
        ensure(start.is_complete()? && stop.is_complete()?, Error::NotReady)?;
        completion::settle(stop.device, &|| stop.clock());
        let nanoseconds = stop.marker()?.time()?.wrapping_sub(start.marker()?.time()?) as i64;
        Ok((nanoseconds as f64 / 1e6) as f32)
    }
}
