//! Loads the kernels that the program used in its last run when a device is opened, so that a first launch need not.
//! A key covers all that a kernel was made from, so a list that is out of date only wastes time.

use std::env;
use std::sync::OnceLock;
use std::time::{Duration, Instant};

use kernel_fit::Fitted;
use opencl_devices::log;
use parking_lot::Mutex;
use rustc_hash::FxHashMap;

use crate::cache::{self, Key};
use crate::device::{Device, PerDevice};
use crate::opencl::{Context, Kernel};

const MOST_KERNELS: usize = 64;
/// No further kernel is loaded after this time, since this run may need none of them.
const ALLOWANCE: Duration = Duration::from_millis(10);

pub struct Preloaded {
    /// Of the list on disk.
    key: Key,
    last_run: Vec<Key>,
    this_run: Mutex<Vec<Key>>,
    ready: Mutex<FxHashMap<Key, (Fitted, Kernel)>>,
}

impl Preloaded {
    /// The first call does the loading.
    pub fn of(device: &Device, context: &'static Context) -> &'static Self {
        static ALL: PerDevice<OnceLock<Preloaded>> = PerDevice::new(|_| OnceLock::new());
        ALL.of(device).get_or_init(|| Self::new(context))
    }

    fn new(context: &'static Context) -> Self {
        let (started, device) = (Instant::now(), context.info);
        let key = Key::of((env::current_exe().ok(), &device.name, &device.platform, kernel_fit::VERSION));
        let last_run: Vec<Key> = cache::load_value(key).unwrap_or_default();
        let load = |&key: &Key| {
            let fitted: Fitted = cache::load_value(key)?;
            let kernel = Kernel::load(context, &fitted.code, &fitted.options, &fitted.entry_point)?;
            Some((key, (fitted, kernel)))
        };
        let in_time = last_run.iter().skip(1).take_while(|_| started.elapsed() < ALLOWANCE);
        let ready: FxHashMap<_, _> = last_run.first().into_iter().chain(in_time).filter_map(load).collect();
        log!("preloaded {} of the last run's {} kernels in {:.0?}", ready.len(), last_run.len(), started.elapsed());
        Self { key, last_run, this_run: Mutex::default(), ready: Mutex::new(ready) }
    }

    /// Also notes the kernel for the next run, whether it is ready or not.
    pub fn take(&self, key: Key) -> Option<(Fitted, Kernel)> {
        let mut this_run = self.this_run.lock();
        if this_run.len() < MOST_KERNELS && !this_run.contains(&key) {
            this_run.push(key);
            if !self.last_run.contains(&key) {
                cache::store_value(self.key, &*this_run);
            }
        }
        self.ready.lock().remove(&key)
    }
}
