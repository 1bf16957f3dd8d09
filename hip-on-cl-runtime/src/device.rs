//! A HIP device. Its facts are known from the start; the driver is opened at first use, which is slow on GPUs.

use std::collections::BTreeSet;
use std::sync::OnceLock;

use hip_abi as abi;
use opencl_devices::{complain, host};
use parking_lot::Mutex;

use crate::code::{GridBarrier, Preloaded};
use crate::error::{Error, Result};
use crate::memory::{self, Arenas, Heap, Horizon, Pools};
use crate::opencl::Context;
use crate::report::Reports;
use crate::stream::Streams;
use crate::{completion, exit, thread};

pub struct Device {
    pub ordinal: usize,
    pub info: opencl_devices::Device,
    pub settings: Mutex<Settings>,
    pub streams: Streams,
    pub arenas: Arenas,
    pub pools: Pools,
    pub heap: Heap,
    pub grid_barrier: GridBarrier,
    pub reports: Reports,
    context: OnceLock<Result<Context>>,
    preloaded: OnceLock<Preloaded>,
    state: Mutex<State>,
}

/// What a program can set, and a reset restores.
pub struct Settings {
    pub flags: u32,
    pub stack_size: usize,
    pub printf_size: usize,
    pub heap_size: usize,
    pub cache_config: abi::hipFuncCache_t,
    pub enabled_peers: BTreeSet<usize>,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            flags: abi::hipDeviceScheduleAuto,
            stack_size: 1 << 10,
            printf_size: 8 << 20,
            heap_size: 8 << 20,
            cache_config: abi::hipFuncCachePreferNone,
            enabled_peers: BTreeSet::new(),
        }
    }
}

#[derive(Default)]
struct State {
    resets: u64,
    /// Fails all work until a reset.
    fault: Option<Error>,
    /// Fails the next wait.
    late_error: Option<Error>,
}

static DEVICES: OnceLock<Vec<Device>> = OnceLock::new();

impl Device {
    pub fn all() -> Result<&'static [Self]> {
        let devices = DEVICES.get_or_init(|| {
            let found = opencl_devices::visible().inspect_err(|why| complain!("{why}")).unwrap_or_default();
            exit::watch_forks();
            found.into_iter().enumerate().map(|(ordinal, info)| Self::new(ordinal, info)).collect()
        });
        if devices.is_empty() { Err(Error::NoDevice) } else { Ok(devices) }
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

    fn new(ordinal: usize, info: opencl_devices::Device) -> Self {
        Self {
            ordinal,
            info,
            settings: Mutex::default(),
            streams: Streams::default(),
            arenas: Arenas::default(),
            pools: Pools::new(ordinal),
            heap: Heap::default(),
            grid_barrier: GridBarrier::default(),
            reports: Reports::default(),
            context: OnceLock::new(),
            preloaded: OnceLock::new(),
            state: Mutex::default(),
        }
    }

    pub fn make_current(&self) {
        thread::DEVICE.set(Some(self.ordinal));
    }

    pub fn context(&'static self) -> Result<&'static Context> {
        let context = self.context.get_or_init(|| {
            let opened = host::starting_drivers(|| Context::new(&self.info));
            exit::watch_driver();
            opened.inspect_err(|_| complain!("the driver of {} does not start", self.info.name))
        });
        let context = context.as_ref().map_err(|error| *error)?;
        self.preloaded(context);
        Ok(context)
    }

    pub fn preloaded(&self, context: &'static Context) -> &Preloaded {
        self.preloaded.get_or_init(|| {
            context.prepare_address_probe();
            Preloaded::new(context)
        })
    }

    /// OpenCL does not tell what other processes use.
    pub fn free_bytes(&self) -> usize {
        self.info.limits.memory_bytes.saturating_sub(self.arenas.device.used_bytes())
    }

    /// Whether kernels here can use `peer`'s memory.
    pub fn reaches(&self, peer: &Self) -> bool {
        self != peer && self.info.memory.kernels_reach_host && peer.info.memory.host_reaches_device
    }

    /// Waits for the work in all streams.
    pub fn synchronize(&'static self) -> Result<()> {
        self.drain()?;
        completion::observe(self, &Horizon::default)
    }

    /// Waits as [`Self::synchronize`] does, but leaves errors for the program's next wait.
    pub fn drain(&'static self) -> Result<()> {
        completion::may_wait()?;
        self.streams.busy().iter().for_each(|stream| stream.drain());
        completion::settle(self, &Horizon::everything);
        Ok(())
    }

    pub fn reset(&'static self) -> Result<()> {
        self.drain()?;
        self.streams.forget_created();
        memory::free_all(self);
        self.pools.reset();
        self.heap.reset();
        self.grid_barrier.reset();
        self.reports.reset();
        *self.settings.lock() = Settings::default();
        let mut state = self.state.lock();
        *state = State { resets: state.resets + 1, ..State::default() };
        Ok(())
    }

    /// State that a reset discards remembers this count, and is made anew when it differs.
    pub fn resets(&self) -> u64 {
        self.state.lock().resets
    }

    /// Records a fault in a kernel. As on a GPU, the device is unusable until it is reset.
    pub fn fail(&self, error: Error) {
        self.state.lock().fault.get_or_insert(error);
    }

    /// Records the failure of a command whose call has already returned.
    pub fn fail_later(&self, error: Error) {
        self.state.lock().late_error.get_or_insert(error);
    }

    pub fn health(&self) -> Result<()> {
        self.state.lock().fault.map_or(Ok(()), Err)
    }

    pub fn take_late_error(&self) -> Result<()> {
        self.state.lock().late_error.take().map_or(Ok(()), Err)
    }
}

impl PartialEq for Device {
    fn eq(&self, other: &Self) -> bool {
        self.ordinal == other.ordinal
    }
}
