//! State that a higher layer keeps for each device, so that [`Device`] need not know of it.

use std::sync::OnceLock;

use super::Device;

pub struct PerDevice<T> {
    make: fn(&Device) -> T,
    /// By ordinal.
    all: OnceLock<Box<[T]>>,
}

impl<T> PerDevice<T> {
    /// `make` runs for all devices at once, so it must not open one.
    pub const fn new(make: fn(&Device) -> T) -> Self {
        Self { make, all: OnceLock::new() }
    }

    pub fn of(&self, device: &Device) -> &T {
        &self.all.get_or_init(|| Device::all().unwrap_or_default().iter().map(self.make).collect())[device.ordinal]
    }
}
