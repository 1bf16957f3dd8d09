//! Does for the kernels of the program's last run what their first launches would have to. Another thread analyses them
//! while the driver starts, and they are loaded when the device is opened. A key covers all that a kernel was made from,
//! so a list that is out of date only wastes time.

use std::env;
use std::sync::OnceLock;
use std::time::{Duration, Instant};

use kernel_fit::{Fitted, Rehearsal};
use opencl_devices::log;
use parking_lot::Mutex;
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use super::{background, registry};
use crate::cache::{self, Key};
use crate::device::{Device, PerDevice};
use crate::opencl::{Context, Kernel};

const MOST_KERNELS: usize = 256;
/// No further kernel is loaded after this time, since this run may need none of them. A driver that is slow to open
/// the device gets a share of what that took.
const LEAST_ALLOWANCE: Duration = Duration::from_millis(10);
const SHARE_OF_OPENING: f32 = 0.125;
/// Of SPIR-V. The process cannot end during an analysis.
const MOST_ANALYSED_BYTES: usize = 1 << 20;

#[derive(Default, Serialize, Deserialize)]
struct Run {
    builds: Vec<Key>,
    /// By the kernel's name.
    first_launches: Vec<(String, Rehearsal)>,
}

pub struct Preloaded {
    /// Of the list on disk.
    key: Key,
    last_run: Run,
    this_run: Mutex<Run>,
    ready: Mutex<FxHashMap<Key, (Fitted, Kernel)>>,
}

impl Preloaded {
    pub fn of(device: &Device) -> &'static Self {
        static ALL: PerDevice<OnceLock<Preloaded>> = PerDevice::new(|_| OnceLock::new());
        ALL.of(device).get_or_init(|| {
            let key = Key::of((env::current_exe().ok(), &device.info.name, &device.info.platform, kernel_fit::VERSION));
            let last_run = cache::load_value(key).unwrap_or_default();
            Self { key, last_run, this_run: Mutex::default(), ready: Mutex::default() }
        })
    }

    pub fn analyse(&'static self, device: &'static Device) {
        let launches = &self.last_run.first_launches;
        let functions = registry::kernels_named(launches.iter().map(|(name, _)| name.as_str()));
        for (function, (_, launch)) in functions.into_iter().zip(launches) {
            if let Some(function) = function.filter(|it| it.kernel().code.spirv_size() <= MOST_ANALYSED_BYTES) {
                background::start(move || function.variants(device).lock().rehearse(function.kernel(), device, launch));
            }
        }
    }

    pub fn load(&self, context: &'static Context, opening: Duration) {
        let allowance = LEAST_ALLOWANCE.max(opening.mul_f32(SHARE_OF_OPENING));
        let (started, builds) = (Instant::now(), &self.last_run.builds);
        let load = |&key: &Key| {
            let fitted: Fitted = cache::load_value(key)?;
            let kernel = Kernel::load(context, &fitted.code, &fitted.options, &fitted.entry_point)?;
            Some((key, (fitted, kernel)))
        };
        let in_time = builds.iter().skip(1).take_while(|_| started.elapsed() < allowance);
        let ready: FxHashMap<_, _> = builds.first().into_iter().chain(in_time).filter_map(load).collect();
        log!("preloaded {} of the last run's {} kernels in {:.0?}", ready.len(), builds.len(), started.elapsed());
        *self.ready.lock() = ready;
    }

    /// It is stored with the next build that the last run lacked.
    pub(super) fn note_first_launch(&self, kernel: &str, launch: Rehearsal) {
        let launches = &mut self.this_run.lock().first_launches;
        if launches.len() < MOST_KERNELS {
            launches.push((kernel.into(), launch));
        }
    }

    /// Also notes the kernel for the next run, whether it is ready or not.
    pub(super) fn take(&self, key: Key) -> Option<(Fitted, Kernel)> {
        let mut this_run = self.this_run.lock();
        if this_run.builds.len() < MOST_KERNELS && !this_run.builds.contains(&key) {
            this_run.builds.push(key);
            if !self.last_run.builds.contains(&key) {
                cache::store_value(self.key, &*this_run);
            }
        }
        self.ready.lock().remove(&key)
    }
}
