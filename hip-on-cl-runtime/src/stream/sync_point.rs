//! A moment in a stream. It never changes: recording an event again makes a new one.

use std::sync::atomic::Ordering::SeqCst;
use std::sync::{Arc, OnceLock};

use super::{Stream, completion};
use crate::device::Device;
use crate::error::Result;
use crate::memory::VectorClock;
use crate::opencl::Marker;

pub struct SyncPoint {
    pub device: &'static Device,
    /// Unset while the point is in a backlog.
    marker: OnceLock<Result<Marker>>,
    clock: OnceLock<VectorClock>,
}

impl SyncPoint {
    fn new(device: &'static Device) -> Arc<Self> {
        Arc::new(Self { device, marker: OnceLock::new(), clock: OnceLock::new() })
    }

    fn enqueue(&self, stream: &Stream) -> Result<()> {
        self.clock.get_or_init(|| stream.clock());
        self.marker.get_or_init(|| stream.queue().marker()).as_ref().map(drop).map_err(|error| *error)
    }

    pub fn clock(&self) -> VectorClock {
        self.clock.get().cloned().unwrap_or_default()
    }

    pub fn is_enqueued(&self) -> bool {
        self.marker.get().is_some()
    }

    /// Waits until it is enqueued.
    pub fn marker(&self) -> Result<&Marker> {
        self.marker.wait().as_ref().map_err(|error| *error)
    }

    pub fn is_complete(&self) -> Result<bool> {
        Ok(self.is_enqueued() && self.marker()?.is_complete().inspect_err(|&error| self.device.fail(error))?)
    }

    pub fn wait(&self) -> Result<()> {
        self.marker()?.wait().inspect_err(|&error| self.device.fail(error))
    }
}

impl Stream {
    /// Makes later points tell the time.
    pub(super) fn start_timing(self: &Arc<Self>) -> Result<()> {
        if self.queue().is_timed() {
            return Ok(());
        }
        let start = |stream: &Self| stream.queue().start_timing(stream.device.context()?);
        match self.backlog.monopolise() {
            Some(_alone) => start(self),
            None => self.backlog.push(self, Box::new(start)),
        }
    }

    /// A point after all work so far.
    pub(super) fn mark(self: &Arc<Self>) -> Result<Arc<SyncPoint>> {
        let (earlier, point) = (self.submitted.load(SeqCst), SyncPoint::new(self.device));
        let placed = point.clone();
        self.place(false, move |stream| placed.enqueue(stream))?;
        *self.tail.lock() = Some((earlier, point.clone()));
        Ok(point)
    }

    /// A point that a wait for the stream outlasts.
    pub(super) fn mark_as_step(self: &Arc<Self>) -> Result<Arc<SyncPoint>> {
        let (earlier, point) = (self.submitted.load(SeqCst), self.mark()?);
        if self.count_step() == earlier {
            *self.tail.lock() = Some((earlier + 1, point.clone()));
        }
        Ok(point)
    }

    /// An existing point that is after the first `steps` steps.
    pub(super) fn tail_after(&self, steps: u64) -> Option<Arc<SyncPoint>> {
        self.tail.lock().as_ref().filter(|(before, _)| *before >= steps).map(|(_, point)| point.clone())
    }

    /// Holds later steps back until `point`. A queue can wait only for a marker that exists, in its own context.
    pub(super) fn wait_for(self: &Arc<Self>, point: Arc<SyncPoint>) -> Result<()> {
        if point.device != self.device {
            let wait = move |_: &Self| point.wait().map(|()| completion::settle(point.device, &|| point.clock()));
            return self.schedule(true, wait);
        }
        self.schedule(!point.is_enqueued(), move |stream| {
            stream.queue().wait_for(point.marker()?).map(|()| stream.timeline.clock.lock().merge(&point.clock()))
        })
    }
}
