//! What the blocks of a cooperative launch meet at: the counter of `__hipspv_sync_grid` in device-library/groups.hip.
//!
//! Such launches run one after another, whatever their streams. Two at once could each hold half of the device, and
//! wait for ever for the other half.

use std::sync::Arc;

use parking_lot::Mutex;

use crate::device::Device;
use crate::error::Result;
use crate::memory::{Allocation, Kind};
use crate::opencl::{Marker, Queue};

#[derive(Default)]
pub struct GridBarrier {
    counter: Mutex<Option<Arc<Allocation>>>,
    latest_launch: Mutex<Option<Marker>>,
}

impl GridBarrier {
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

    /// Holds what `launch` leaves in the queue back until the last launch that was given here has ended.
    pub fn take_turn(&self, queue: &Queue, launch: impl FnOnce() -> Result<()>) -> Result<()> {
        let mut latest = self.latest_launch.lock();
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
