//! The builds of one kernel for one device. Each is made at the first launch that needs it, and a failure is
//! remembered too.

use std::ops::Range;
use std::sync::{Arc, LazyLock};
use std::time::Duration;

use formats::bundle;
use formats::bundle::short_name;
use formats::profile_log::Activity;
use kernel_fit::{Extra, Facts, Geometry, Launch, Specialiser};
use opencl_devices::{complain, log};
use parking_lot::Mutex;

use super::notice::Notice;
use super::{Function, Preloaded};
use crate::cache::{self, Key};
use crate::device::Device;
use crate::error::{Error, Result};
use crate::opencl::{Kernel, Passing};
use crate::profile;

#[derive(Default)]
pub struct Variants {
    specialiser: Specialiser,
    /// Few, so a search beats hashing the facts.
    built: Vec<(Facts, Result<Arc<Variant>>)>,
}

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
    pub instrumented: Option<kernel_fit::Instrumented>,
    /// In work-items.
    largest_work_group: usize,
}

/// With `HIPSPV_STRICT=1`, a specialised build that fails is not tried again in the general form.
static IS_STRICT: LazyLock<bool> = LazyLock::new(|| std::env::var_os("HIPSPV_STRICT").is_some_and(|it| it == "1"));

impl Variants {
    /// Whether the launch may access an allocation that no pointer argument lies in.
    pub fn may_stray(
        &mut self,
        kernel: &bundle::Kernel,
        device: &Device,
        launch: &Launch,
        extent_of: impl Fn(u64) -> Option<Range<u64>>,
    ) -> bool {
        self.specialiser.may_stray(kernel, &device.info.target, launch, extent_of)
    }

    /// Whether the program could tell at which address the kernel has an argument.
    pub fn shows_addresses(&mut self, kernel: &bundle::Kernel, device: &Device) -> bool {
        self.specialiser.shows_addresses(kernel, &device.info.target)
    }

    pub fn choose(&mut self, function: &Function, device: &'static Device, launch: &Launch) -> Result<Arc<Variant>> {
        let (kernel, target) = (function.kernel(), &device.info.target);
        loop {
            let facts = self.specialiser.facts(kernel, target, launch);
            let has_block = facts.block.is_some();
            let built = match self.built.iter().rfind(|(known, _)| known == facts) {
                Some((_, built)) => Some(built.clone()),
                None => {
                    let facts = facts.clone();
                    self.add(function, device, launch, facts)
                }
            };
            // Radeonsi allows 512 work-items to a kernel that does not fix their number.
            let is_too_small =
                |it: &Arc<Variant>| it.largest_work_group < launch.block.iter().product::<u32>() as usize;
            match built {
                Some(built) if has_block || !built.as_ref().is_ok_and(is_too_small) => return built,
                _ => self.specialiser.require_block(),
            }
        }
    }

    /// `None` if the kernel can be built only for a known shape of block.
    fn add(
        &mut self,
        function: &Function,
        device: &'static Device,
        launch: &Launch,
        facts: Facts,
    ) -> Option<Result<Arc<Variant>>> {
        let (kernel, target) = (function.kernel(), &device.info.target);
        if self.specialiser.exports_constants(kernel, target) {
            function.module.export_constants();
        }
        let general = self.specialiser.required_facts(kernel, target, launch);
        let built = match build_or_fall_back(function, device, &facts, &general) {
            Ok(variant) => Ok(Arc::new(variant)),
            Err(Failure::NeedsBlock) => return None,
            Err(Failure::Final { error, message }) => {
                complain!("{message}");
                Err(error)
            }
        };
        Some(self.built.push_mut((facts, built)).1.clone())
    }
}

enum Failure {
    NeedsBlock,
    Final { error: Error, message: String },
}

type Built = std::result::Result<Variant, Failure>;

/// What fails as specialised code may still work in the general form. It is a fault all the same, so it is reported.
fn build_or_fall_back(function: &Function, device: &'static Device, facts: &Facts, general: &Facts) -> Built {
    match build(function, device, facts) {
        Err(Failure::Final { message, .. }) if facts != general && !*IS_STRICT => {
            let variant = build(function, device, general)?;
            complain!("{message}; it runs without specialisation");
            Ok(variant)
        }
        built => built,
    }
}

fn build(function: &Function, device: &'static Device, facts: &Facts) -> Built {
    let (started, manifest) = (profile::now(), function.kernel());
    let _notice = Notice::of_long_build(manifest.name, &device.info.name);
    let name = || short_name(manifest.name);
    let unfit = |why: kernel_fit::Error| {
        let error = match why {
            kernel_fit::Error::NeedsBlock => return Failure::NeedsBlock,
            kernel_fit::Error::Damaged(_) => Error::InvalidImage,
            kernel_fit::Error::SharedMemory { .. } => Error::LaunchOutOfResources,
            _ => Error::NoBinaryForGpu,
        };
        Failure::Final { error, message: format!("kernel {} cannot run on {}: {why}", name(), device.info.name) }
    };
    let refused = |error, log: &str| Failure::Final {
        error,
        message: format!("the driver of {} cannot build kernel {}: {}", device.info.name, name(), log.trim_end()),
    };
    let context = device.context().map_err(|error| refused(error, "it gives no context"))?;
    let (warp_size, target) = (function.module.bundle().warp_size, &device.info.target);
    let key = Key::of((manifest, warp_size, target, facts, kernel_fit::VERSION));
    let may_reuse = kernel_fit::may_be_cached();
    let (fitted, mut kernel) = match Preloaded::of(device, context).take(key).filter(|_| may_reuse) {
        Some(preloaded) => preloaded,
        None => {
            let store = |fitted: &_| _ = may_reuse.then(|| cache::store_value(key, fitted));
            let fit = || kernel_fit::fit(manifest, warp_size, target, facts).inspect(store);
            let fitted = cache::load_value(key).filter(|_| may_reuse).map_or_else(fit, Ok).map_err(unfit)?;
            let (needed, available) = (fitted.private_bytes as usize, device.info.limits.private_bytes_per_thread);
            if needed > available {
                let why = format!("a thread needs {needed} bytes of local arrays and stack, and may have {available}");
                return Err(refused(Error::LaunchOutOfResources, &why));
            }
            let kernel = Kernel::build(context, &fitted.code, &fitted.options, &fitted.entry_point);
            (fitted, kernel.map_err(|log| refused(Error::NoBinaryForGpu, &log))?)
        }
    };
    for index in manifest.parameters.len() + fitted.extras.len()..kernel.parameter_count() {
        kernel.set_pointer(index, 0, Passing::Null).map_err(|error| refused(error, "it takes no null pointer"))?;
    }
    let (from_cache, elapsed) = (kernel.from_cache, Duration::from_nanos(profile::now() - started));
    log!("{} kernel {} in {elapsed:.0?} for {facts:?}", if from_cache { "loaded" } else { "built" }, name());
    if let Some(profiler) = profile::active() {
        profiler.on_this_thread(started, Activity::Build { kernel: manifest.name.into(), from_cache });
    }
    if let Some(warps) = &fitted.warps {
        log!("its warps are {:?}: {}", warps.tier, warps.reason);
    }
    Ok(Variant {
        largest_work_group: kernel.largest_work_group(),
        kernel: Mutex::new(kernel),
        geometry: fitted.geometry,
        static_shared: fitted.static_shared as usize,
        private_bytes: fitted.private_bytes as usize,
        integer_pointers: facts.integer_pointers,
        fixes_shared: facts.fixed_shared.is_some(),
        extras: fitted.extras,
        instrumented: fitted.instrumented,
    })
}
