//! A moment in a stream. It never changes: recording an event again makes a new one.

use std::sync::{Arc, OnceLock};

use super::Stream;
use crate::device::Device;
use crate::error::Result;
use crate::memory::Horizon;
use crate::opencl::Marker;

pub struct Point {
    pub device: &'static Device,
    /// Unset while the point is in a backlog.
    marker: OnceLock<Result<Marker>>,
    horizon: OnceLock<Horizon>,
}

impl Point {
    pub fn new(device: &'static Device) -> Arc<Self> {
        Arc::new(Self { device, marker: OnceLock::new(), horizon: OnceLock::new() })
    }

    pub fn enqueue(&self, stream: &Stream) -> Result<()> {
        self.horizon.get_or_init(|| stream.own_horizon());
        self.marker.get_or_init(|| stream.queue.marker()).as_ref().map(drop).map_err(|error| *error)
    }

    pub fn horizon(&self) -> Horizon {
        self.horizon.get().cloned().unwrap_or_default()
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
