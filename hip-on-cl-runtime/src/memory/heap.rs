//! The memory of device malloc, in the layout of spirv-lower/device-library/heap.hip. It is made when a
//! kernel first needs it.

use std::sync::Arc;

use parking_lot::Mutex;

use super::{Allocation, Kind};
use crate::device::{Device, PerDevice, Settings};
use crate::error::{Error, Result, ensure};

/// The bytes that one bit of the bitmap stands for.
const GRANULE: usize = 16;
const HEADER: usize = 16;

#[derive(Default)]
pub struct Heap(Mutex<Option<Arc<Allocation>>>);

impl Heap {
    pub fn of(device: &Device) -> &'static Self {
        static ALL: PerDevice<Heap> = PerDevice::new(|_| Heap::default());
        ALL.of(device)
    }

    pub fn memory(&self, device: &'static Device) -> Result<Arc<Allocation>> {
        let size = Settings::of(device).lock().heap_size;
        let mut memory = self.0.lock();
        match &*memory {
            Some(memory) => Ok(memory.clone()),
            None => Ok(memory.insert(allocate(device, size)?).clone()),
        }
    }

    /// Its size cannot change from then on, since kernels may hold pointers into it.
    pub fn is_in_use(&self) -> bool {
        self.0.lock().is_some()
    }

    pub fn reset(&self) {
        self.0.lock().take();
    }
}

fn allocate(device: &'static Device, size: usize) -> Result<Arc<Allocation>> {
    ensure(size <= device.info.limits.memory_bytes, Error::OutOfMemory)?;
    // One more granule holds the length of a block that takes all of `size`.
    let words = (size.div_ceil(GRANULE) + 1).div_ceil(64).next_multiple_of(2);
    let mut start = vec![0; HEADER + 8 * words];
    start[..8].copy_from_slice(&words.to_le_bytes());
    let memory = Allocation::new(device, Kind::Device, start.len() + words * 64 * GRANULE, 0)?;
    memory.write(0, &start).map(|()| memory)
}
