//! The barrier of a cooperative launch's blocks: the counter of `__hipspv_sync_grid` in
//! spirv-lower/device-library/groups.hip.
//!
//! Such launches run one after another, whatever their streams. Two at once could each hold half of the device, and
//! wait for ever for the other half.

use std::sync::Arc;

use parking_lot::Mutex;

use crate::device::{Device, PerDevice};
use crate::error::Result;
use crate::memory::{Allocation, Kind};
use crate::opencl::Marker;
use crate::stream::Stream;

#[derive(Default)]
pub struct GridBarrier {
    counter: Mutex<Option<Arc<Allocation>>>,
    latest_launch: Mutex<Option<Marker>>,
}

impl GridBarrier {
    pub fn of(device: &Device) -> &'static Self {
        static ALL: PerDevice<GridBarrier> = PerDevice::new(|_| GridBarrier::default());
        ALL.of(device)
    }

    /// Each barrier leaves it fit for the next, so it is cleared only once.
    pub fn counter(&self, device: &'static Device) -> Result<Arc<Allocation>> {
        let mut counter = self.counter.lock();
        if let Some(counter) = &*counter {
            return Ok(counter.clone());
        }
        let new = Allocation::new(device, Kind::Device, size_of::<u32>(), 0)?;
        new.write(0, &0_u32.to_ne_bytes())?;
        Ok(counter.insert(new).clone())
    }

    /// Intel's CPU runtime has one thread fewer than cores, and counts on the one that waits for the queue.
    pub fn needs_host(device: &Device) -> bool {
        device.info.target.is_cpu
    }

    /// Holds what `launch` leaves in the queue back until the last launch that was given here has ended.
    pub fn take_turn(&self, stream: &Stream, launch: impl FnOnce() -> Result<()>) -> Result<()> {
        let (queue, mut latest) = (stream.queue(), self.latest_launch.lock());
        if Self::needs_host(stream.device) {
            return launch().and_then(|()| queue.finish());
        }
        latest.iter().try_for_each(|marker| queue.wait_for(marker))?;
        launch()?;
        *latest = Some(queue.marker()?);
        Ok(())
    }

    pub fn reset(&self) {
        self.counter.lock().take();
        self.latest_launch.lock().take();
    }
}
