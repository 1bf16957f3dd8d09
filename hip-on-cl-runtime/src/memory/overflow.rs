//! The memory that stands in for shared memory where a device has too little: see [`kernel_fit::OverflowPool`].

use std::sync::Arc;

use kernel_fit::OverflowPool;
use parking_lot::Mutex;

use super::{Allocation, Kind};
use crate::device::{Device, PerDevice};
use crate::error::Result;

/// It is made when a kernel first needs it.
#[derive(Default)]
pub struct Overflow(Mutex<Option<Arc<Allocation>>>);

impl Overflow {
    pub fn of(device: &Device) -> &'static Self {
        static ALL: PerDevice<Overflow> = PerDevice::new(|_| Overflow::default());
        ALL.of(device)
    }

    pub fn memory(&self, device: &'static Device) -> Result<Arc<Allocation>> {
        let mut memory = self.0.lock();
        if let Some(memory) = &*memory {
            return Ok(memory.clone());
        }
        let new = Allocation::new(device, Kind::Device, OverflowPool::of(&device.info.target).bytes(), 0)?;
        new.clear()?;
        Ok(memory.insert(new).clone())
    }

    pub fn reset(&self) {
        self.0.lock().take();
    }
}
