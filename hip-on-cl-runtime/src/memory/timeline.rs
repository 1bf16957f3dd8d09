//! The part of a stream that memory depends on: an in-order queue, and what the commands in it have borrowed or freed.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Weak};

use parking_lot::Mutex;

use super::attachment::Attached;
use super::deferred::DeferredFrees;
use super::{Allocation, VectorClock};
use crate::device::{Device, PerDevice};
use crate::error::Result;
use crate::opencl::Queue;

/// By id, so that an allocation which fails can wait for their deferred frees.
static LIVE: PerDevice<Mutex<BTreeMap<u64, Weak<Timeline>>>> = PerDevice::new(|_| Mutex::default());

pub struct Timeline {
    pub device: &'static Device,
    /// Never used twice.
    pub id: u64,
    pub queue: Queue,
    /// Of what has reached the queue.
    pub clock: Mutex<VectorClock>,
    pub attached: Arc<Attached>,
    deferred: DeferredFrees,
}

impl Timeline {
    /// One that works for an `owner` may use what is attached to that.
    pub fn new(device: &'static Device, queue: Queue, owner: Option<&Self>) -> Arc<Self> {
        static NEXT_ID: AtomicU64 = AtomicU64::new(1);
        let id = NEXT_ID.fetch_add(1, Relaxed);
        let attached = owner.map_or_else(|| Attached::new(id), |owner| owner.attached.clone());
        let (clock, deferred) = Default::default();
        let timeline = Arc::new(Self { device, id, queue, clock, attached, deferred });
        LIVE.of(device).lock().insert(id, Arc::downgrade(&timeline));
        timeline
    }

    pub(super) fn all(device: &Device) -> Vec<Arc<Self>> {
        LIVE.of(device).lock().values().filter_map(Weak::upgrade).collect()
    }

    /// Keeps `allocation` until what is now in the queue has finished.
    pub fn defer_free(&self, allocation: Arc<Allocation>) {
        if self.deferred.is_full(self.device) {
            self.release_deferred();
        }
        self.deferred.push(allocation);
    }

    /// Waits for the queue, if that gives memory back.
    pub(super) fn release_deferred(&self) {
        let deferred = self.deferred.take();
        if !deferred.is_empty() {
            let _ = self.queue.finish();
        }
    }

    /// Runs `wait`, which ends no sooner than all that is in the queue, and frees what waited for that.
    pub fn release_after(&self, wait: impl FnOnce() -> Result<()>) -> Result<()> {
        let deferred = self.deferred.take();
        let result = wait();
        if result.is_err() {
            deferred.into_iter().for_each(|allocation| self.deferred.push(allocation));
        }
        result
    }

    /// An allocation that was freed here, which later work here can have at once.
    pub(super) fn reuse_deferred(&self, fits: impl Fn(&Allocation) -> bool) -> Option<Arc<Allocation>> {
        self.deferred.take_one(fits)
    }
}

impl Drop for Timeline {
    fn drop(&mut self) {
        LIVE.of(self.device).lock().remove(&self.id);
    }
}
