//! Start, reset and exit: the moments that concern every layer at once.

mod exit;

use std::sync::OnceLock;
use std::time::Duration;

pub use exit::watch_main_thread;

use crate::code::{GridBarrier, Preloaded};
use crate::device::{Device, Settings};
use crate::error::Result;
use crate::memory::{self, Heap, Overflow, Pools};
use crate::opencl::Context;
use crate::report::Reports;
use crate::stream::{Streams, completion};
use crate::submit::LaunchQueues;
use crate::thread;

/// Finds the devices, the first time. Until then [`Device`] knows of none.
#[inline]
pub fn start() -> Result<&'static [Device]> {
    static STARTED: OnceLock<()> = OnceLock::new();
    STARTED.get_or_init(|| {
        thread::FINDING_DEVICES.set(true);
        Device::discover(on_open);
        thread::FINDING_DEVICES.set(false);
        exit::watch_forks();
        // Its log then shows that the program was checked, whatever else happens.
        crate::check::active();
        Device::all().unwrap_or_default().iter().for_each(|device| Preloaded::of(device).analyse(device));
    });
    Device::all()
}

fn on_open(device: &Device, context: &'static Context, opening: Duration) {
    exit::watch_driver();
    context.prepare_address_probe();
    context.prepare_small_copies();
    Preloaded::of(device).load(context, opening);
}

/// Waits for the device's work, and frees all that the program has there.
pub fn reset(device: &'static Device) -> Result<()> {
    completion::drain_device(device)?;
    Streams::of(device).forget_created();
    memory::free_all(device);
    Pools::of(device).reset();
    Heap::of(device).reset();
    Overflow::of(device).reset();
    GridBarrier::of(device).reset();
    LaunchQueues::of(device).reset();
    Reports::of(device).reset();
    *Settings::of(device).lock() = Settings::default();
    device.note_reset();
    Ok(())
}
