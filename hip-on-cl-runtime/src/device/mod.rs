//! A HIP device. Its facts are known from the start; the driver is opened at first use, which is slow on GPUs.

mod per_device;
mod settings;

use std::sync::OnceLock;
use std::time::{Duration, Instant};

use opencl_devices::{complain, host};
use parking_lot::Mutex;
pub use per_device::PerDevice;
pub use settings::Settings;

use crate::error::{Error, Result};
use crate::opencl::{self, Context};
use crate::thread;

pub struct Device {
    pub ordinal: usize,
    pub info: opencl_devices::Device,
    context: OnceLock<Result<Context>>,
    on_open: OnOpen,
    /// Set once `on_open` has returned.
    is_ready: OnceLock<()>,
    health: Mutex<Health>,
}

/// Runs before anyone gets the new context, so it must not ask the device for that. It is told how long the driver took.
type OnOpen = fn(&Device, &'static Context, Duration);

#[derive(Default)]
struct Health {
    resets: u64,
    /// Fails all work until a reset.
    fault: Option<Error>,
    /// Fails the next wait.
    late_error: Option<Error>,
}

static DEVICES: OnceLock<Vec<Device>> = OnceLock::new();

impl Device {
    pub fn discover(on_open: OnOpen) {
        DEVICES.get_or_init(|| {
            let found = opencl_devices::visible().inspect_err(|why| complain!("{why}")).unwrap_or_default();
            found.into_iter().enumerate().map(|(ordinal, info)| Self::new(ordinal, info, on_open)).collect()
        });
    }

    pub fn all() -> Result<&'static [Self]> {
        DEVICES.get().map(Vec::as_slice).filter(|devices| !devices.is_empty()).ok_or(Error::NoDevice)
    }

    pub fn get(ordinal: i32) -> Result<&'static Self> {
        let devices = Self::all()?;
        usize::try_from(ordinal).ok().and_then(|ordinal| devices.get(ordinal)).ok_or(Error::InvalidDevice)
    }

    pub fn current() -> Result<&'static Self> {
        Ok(&Self::all()?[thread::DEVICE.get().unwrap_or(0)])
    }

    /// The devices whose driver is in use.
    pub fn opened() -> impl Iterator<Item = &'static Self> {
        DEVICES.get().into_iter().flatten().filter(|device| matches!(device.context.get(), Some(Ok(_))))
    }

    /// Whether an address lies in the runtime's storage. Outside all allocations, it is a freed one or past the end of one.
    pub fn any_owns(address: usize) -> bool {
        Self::opened().any(|device| device.context().is_ok_and(|context| context.owns(address)))
    }

    fn new(ordinal: usize, info: opencl_devices::Device, on_open: OnOpen) -> Self {
        Self { ordinal, info, context: OnceLock::new(), on_open, is_ready: OnceLock::new(), health: Mutex::default() }
    }

    pub fn make_current(&self) {
        thread::DEVICE.set(Some(self.ordinal));
    }

    /// The first call builds kernels, so it must not come under a lock on memory.
    pub fn context(&'static self) -> Result<&'static Context> {
        let mut opening = Duration::ZERO;
        let context = self.context.get_or_init(|| {
            let started = Instant::now();
            let opened = host::starting_drivers(|| Context::new(&self.info));
            opening = started.elapsed();
            self.info.target.is_cpu.then(host::catch_kernel_faults);
            opened.inspect_err(|_| complain!("the driver of {} does not start", self.info.name))
        });
        let context = context.as_ref().map_err(|error| *error)?;
        self.is_ready.get_or_init(|| (self.on_open)(self, context, opening));
        Ok(context)
    }

    /// Whether kernels here can use `peer`'s memory.
    pub fn reaches(&self, peer: &Self) -> bool {
        self != peer && self.info.memory.kernels_reach_host && peer.info.memory.host_reaches_device
    }

    /// Makes the device healthy again.
    pub fn note_reset(&self) {
        let mut health = self.health.lock();
        *health = Health { resets: health.resets + 1, ..Health::default() };
    }

    /// State that a reset discards remembers this count, and is made anew when it differs.
    pub fn resets(&self) -> u64 {
        self.health.lock().resets
    }

    /// Records a fault in a kernel. As on a GPU, the device is unusable until it is reset.
    pub fn fail(&self, error: Error) {
        self.health.lock().fault.get_or_insert(error);
    }

    /// Records the failure of a command whose call has already returned.
    pub fn fail_later(&self, error: Error) {
        self.health.lock().late_error.get_or_insert(error);
    }

    pub fn health(&self) -> Result<()> {
        opencl::check_kernels()?;
        self.health.lock().fault.map_or(Ok(()), Err)
    }

    pub fn take_late_error(&self) -> Result<()> {
        self.health.lock().late_error.take().map_or(Ok(()), Err)
    }
}

impl PartialEq for Device {
    fn eq(&self, other: &Self) -> bool {
        self.ordinal == other.ordinal
    }
}
