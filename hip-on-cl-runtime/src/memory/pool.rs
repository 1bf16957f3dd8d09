//! Pools of stream-ordered allocations. All draw on their device's caching allocator, so a pool is a limit and a set
//! of figures.

use std::collections::BTreeMap;
use std::sync::Arc;

use hip_abi as abi;
use parking_lot::Mutex;

use super::{Allocation, Kind, Timeline};
use crate::device::{Device, PerDevice};
use crate::error::{Error, Result, ensure};

pub struct Pools {
    pub default: Arc<Pool>,
    /// What `hipMallocAsync` uses.
    pub current: Mutex<Arc<Pool>>,
    /// What graphs' allocation nodes use.
    pub graphs: Arc<Pool>,
}

pub struct Pool {
    pub ordinal: usize,
    pub state: Mutex<PoolState>,
    max_bytes: usize,
}

#[derive(Default)]
pub struct PoolState {
    /// What the program knows it by, once it has asked.
    pub handle: Option<usize>,
    pub used: Gauge,
    /// What is used, and what the pool keeps for later.
    pub reserved: Gauge,
    pub release_threshold: u64,
    /// The reuse policies that are switched off.
    pub forbidden_reuse: Vec<abi::hipMemPoolAttr>,
    /// The other devices that were given access.
    pub access: BTreeMap<usize, abi::hipMemAccessFlags>,
}

#[derive(Default)]
pub struct Gauge {
    pub current: u64,
    pub high: u64,
}

impl Gauge {
    fn set(&mut self, value: u64) {
        *self = Self { current: value, high: self.high.max(value) };
    }
}

impl Pools {
    pub fn of(device: &Device) -> &'static Self {
        static ALL: PerDevice<Pools> = PerDevice::new(|device| Pools::new(device.ordinal));
        ALL.of(device)
    }

    fn new(ordinal: usize) -> Self {
        let default = Pool::new(ordinal, usize::MAX);
        Self { current: Mutex::new(default.clone()), default, graphs: Pool::new(ordinal, usize::MAX) }
    }

    pub fn reset(&self) {
        *self.current.lock() = self.default.clone();
        let mut state = self.default.state.lock();
        *state = PoolState { handle: state.handle, ..PoolState::default() };
    }
}

impl Pool {
    pub fn new(ordinal: usize, max_bytes: usize) -> Arc<Self> {
        Arc::new(Self { ordinal, state: Mutex::default(), max_bytes })
    }

    pub fn device(&self) -> Result<&'static Device> {
        Device::get(self.ordinal as i32)
    }

    /// Memory that work submitted to `timeline` from now on can use.
    pub fn allocate(self: &Arc<Self>, size: usize, timeline: &Timeline) -> Result<Arc<Allocation>> {
        let used = usize::try_from(self.state.lock().used.current).ok().and_then(|used| used.checked_add(size));
        ensure(used.is_some_and(|used| used <= self.max_bytes), Error::OutOfMemory)?;
        let fits = |it: &Allocation| {
            it.size == size && !it.is_watched() && it.pool.get().is_some_and(|pool| Arc::ptr_eq(pool, self))
        };
        let allocation = match timeline.reuse_deferred(fits) {
            Some(allocation) => allocation,
            None => Allocation::new(self.device()?, Kind::Device, size, 0)?,
        };
        allocation.pool.get_or_init(|| self.clone());
        self.note_use(size);
        Ok(allocation)
    }

    pub fn note_use(&self, size: usize) {
        let mut state = self.state.lock();
        let used = state.used.current + size as u64;
        let reserved = state.reserved.current.max(used);
        state.used.set(used);
        state.reserved.set(reserved);
    }

    /// The program has freed `size` bytes, though streams may still use them.
    pub fn note_free(&self, size: usize) {
        let mut state = self.state.lock();
        state.used.current = state.used.current.saturating_sub(size as u64);
    }

    /// Freed memory is out of use.
    pub(super) fn note_release(&self) {
        let threshold = self.state.lock().release_threshold;
        self.keep_at_most(threshold);
    }

    pub fn keep_at_most(&self, bytes: u64) {
        let mut state = self.state.lock();
        state.reserved.current = state.reserved.current.min(bytes).max(state.used.current);
    }
}
