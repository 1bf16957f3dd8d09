//! Memory that commands in a queue may still use, though nobody else wants it: snapshots of pageable sources, blocks
//! of arguments, and stream-ordered frees. It is released at the stream's next wait, which saves an event for each.

use std::sync::Arc;

use parking_lot::Mutex;

use super::Allocation;
use crate::device::Device;

const MAX_COUNT: usize = 1024;
/// Of the device's memory.
const MAX_FRACTION: usize = 64;

#[derive(Default)]
pub struct DeferredFrees(Mutex<State>);

#[derive(Default)]
struct State {
    allocations: Vec<Arc<Allocation>>,
    bytes: usize,
}

impl DeferredFrees {
    /// Whether the stream must be waited for before more is kept.
    pub fn is_full(&self, device: &Device) -> bool {
        let state = self.0.lock();
        state.allocations.len() >= MAX_COUNT || state.bytes > device.info.limits.memory_bytes / MAX_FRACTION
    }

    pub fn push(&self, allocation: Arc<Allocation>) {
        let mut state = self.0.lock();
        state.bytes += allocation.size;
        state.allocations.push(allocation);
    }

    pub fn take(&self) -> Vec<Arc<Allocation>> {
        std::mem::take(&mut *self.0.lock()).allocations
    }

    pub fn take_one(&self, fits: impl Fn(&Allocation) -> bool) -> Option<Arc<Allocation>> {
        let mut state = self.0.lock();
        let index = state.allocations.iter().rposition(|it| fits(it) && Arc::strong_count(it) == 1)?;
        let allocation = state.allocations.swap_remove(index);
        state.bytes -= allocation.size;
        Some(allocation)
    }
}
