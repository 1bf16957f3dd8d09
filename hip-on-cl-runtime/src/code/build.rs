//! Makes one variant of a kernel: fits it, and has the driver build that. The cache spares either step where it can.

use std::time::Duration;

use formats::bundle::short_name;
use formats::profile_log::Activity;
use kernel_fit::{Extra, Facts, Fitted, Geometry};
use opencl_devices::log;
use parking_lot::Mutex;

use super::layout::Layout;
use super::{Function, Preloaded, helpers};
use crate::cache::{self, Key};
use crate::device::Device;
use crate::error::Error;
use crate::opencl::{Context, Kernel, Passing};
use crate::profile;

pub struct Variant {
    /// A launch holds the lock from setting the arguments until it is enqueued.
    pub kernel: Mutex<Kernel>,
    pub geometry: Geometry,
    pub static_shared: usize,
    /// For each work-item.
    pub private_bytes: usize,
    pub integer_pointers: bool,
    pub fixes_shared: bool,
    pub extras: Vec<Extra>,
    pub layout: Layout,
    pub instrumented: Option<kernel_fit::Instrumented>,
    /// In threads.
    largest_work_group: usize,
}

impl Variant {
    /// Radeonsi allows 512 work-items to a kernel that does not fix their number.
    pub(super) fn takes(&self, block: [u32; 3]) -> bool {
        self.largest_work_group >= block.iter().product::<u32>() as usize
    }
}

pub enum Failure {
    NeedsBlock,
    Final { error: Error, message: String },
}

pub type Built<T = Variant> = Result<T, Failure>;

impl Failure {
    fn of_driver(function: &Function, device: &Device, error: Error, why: &str) -> Self {
        let (device, kernel) = (&device.info.name, short_name(function.kernel().name));
        Self::Final {
            error,
            message: format!("the driver of {device} cannot build kernel {kernel}: {}", why.trim_end()),
        }
    }

    fn of_fitting(function: &Function, device: &Device, why: kernel_fit::Error) -> Self {
        let error = match why {
            kernel_fit::Error::NeedsBlock => return Self::NeedsBlock,
            kernel_fit::Error::Damaged(_) => Error::InvalidImage,
            kernel_fit::Error::SharedMemory { .. } => Error::LaunchOutOfResources,
            _ => Error::NoBinaryForGpu,
        };
        let (device, kernel) = (&device.info.name, short_name(function.kernel().name));
        Self::Final { error, message: format!("kernel {kernel} cannot run on {device}: {why}") }
    }
}

/// Of the code that the driver gets.
pub fn key(function: &Function, device: &Device, facts: &Facts) -> Key {
    Key::of((function.kernel(), function.module.bundle().warp_size, &device.info.target, facts, kernel_fit::VERSION))
}

/// Whether neither step is needed.
pub fn is_cached(device: &'static Device, key: Key) -> bool {
    let (Ok(context), Some(fitted)) = (device.context(), cache::load_value::<Fitted>(key)) else { return false };
    Kernel::is_cached(context, &fitted.code, &fitted.options)
}

pub fn build(function: &Function, device: &'static Device, facts: &Facts) -> Built {
    let (started, manifest, key) = (profile::now(), function.kernel(), key(function, device, facts));
    let refused = |error, why| Failure::of_driver(function, device, error, why);
    let context = device.context().map_err(|error| refused(error, "it gives no context"))?;
    let preloaded = Preloaded::of(device).take(key).filter(|_| kernel_fit::may_be_cached());
    helpers::take_over(key);
    let (fitted, mut kernel) = preloaded.map_or_else(|| compile(function, device, context, facts), Ok)?;
    for index in fitted.packing.index_of(manifest.parameters.len() + fitted.extras.len())..kernel.parameter_count() {
        kernel.set_pointer(index, 0, Passing::Null).map_err(|error| refused(error, "it takes no null pointer"))?;
    }

    let (from_cache, elapsed) = (kernel.from_cache, Duration::from_nanos(profile::now() - started));
    let deed = if from_cache { "loaded" } else { "built" };
    log!("{deed} kernel {} in {elapsed:.0?} for {facts:?}", short_name(manifest.name));
    if let Some(profiler) = profile::active() {
        profiler.on_this_thread(started, Activity::Build { kernel: manifest.name.into(), from_cache });
    }
    if let Some(warps) = &fitted.warps {
        log!("its warps are {:?}: {}", warps.tier, warps.reason);
    }
    if !from_cache {
        helpers::note_build();
    }
    // NVIDIA's driver says 256 of every kernel, though we limit the registers so that any block fits.
    let takes_any_block = facts.block.is_some() || device.info.target.ptx.is_some();
    Ok(Variant {
        largest_work_group: if takes_any_block { usize::MAX } else { kernel.largest_work_group() },
        kernel: Mutex::new(kernel),
        geometry: fitted.geometry,
        static_shared: fitted.static_shared as usize,
        private_bytes: fitted.private_bytes as usize,
        integer_pointers: facts.integer_pointers,
        fixes_shared: facts.fixed_shared.is_some(),
        layout: Layout::new(&manifest.parameters, fitted.extras.len(), &fitted.packing),
        extras: fitted.extras,
        instrumented: fitted.instrumented,
    })
}

fn compile(function: &Function, device: &Device, context: &'static Context, facts: &Facts) -> Built<(Fitted, Kernel)> {
    let by_driver = |fitted: Fitted| match Kernel::build(context, &fitted.code, &fitted.options, &fitted.entry_point) {
        Ok(kernel) => Ok((fitted, kernel)),
        Err(log) => Err(Failure::of_driver(function, device, Error::NoBinaryForGpu, &log)),
    };
    let (fitted, kernel) = by_driver(fit(function, device, facts)?)?;
    if !fitted.spills(|| kernel.private_bytes()) {
        return Ok((fitted, kernel));
    }
    log!("kernel {} spills registers, and is built again with a limit on them", short_name(function.kernel().name));
    by_driver(fit_anew(function, device, &facts.with_spills(), key(function, device, facts))?)
}

/// Leaves the result in the cache.
pub fn fit(function: &Function, device: &Device, facts: &Facts) -> Built<Fitted> {
    let key = key(function, device, facts);
    let known = kernel_fit::may_be_cached().then(|| cache::load_value(key)).flatten();
    let fitted: Fitted = known.map_or_else(|| fit_anew(function, device, facts, key), Ok)?;
    let (needed, available) = (fitted.private_bytes as usize, device.info.limits.private_bytes_per_thread);
    if needed > available {
        let why = format!("a thread needs {needed} bytes of local arrays and stack, and may have {available}");
        return Err(Failure::of_driver(function, device, Error::LaunchOutOfResources, &why));
    }
    Ok(fitted)
}

fn fit_anew(function: &Function, device: &Device, facts: &Facts, key: Key) -> Built<Fitted> {
    let fitted = kernel_fit::fit(function.kernel(), function.module.bundle().warp_size, &device.info.target, facts);
    let fitted = fitted.map_err(|why| Failure::of_fitting(function, device, why))?;
    if kernel_fit::may_be_cached() {
        cache::store_value(key, &fitted);
    }
    Ok(fitted)
}
