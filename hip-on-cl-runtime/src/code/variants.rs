//! The builds of one kernel for one device. Each is made at the first launch that needs it, and a failure is
//! remembered too.

use std::ops::Range;
use std::sync::{Arc, LazyLock};
use std::time::Duration;

use formats::bundle;
use formats::bundle::short_name;
use formats::profile_log::Activity;
use kernel_fit::{Extra, Facts, Fitted, Geometry, Launch, Specialiser};
use opencl_devices::{complain, log};
use parking_lot::Mutex;

use super::notice::Notice;
use super::prebuilt::{Offer, Request, StandIns};
use super::{Function, Preloaded};
use crate::cache::{self, Key};
use crate::device::Device;
use crate::error::{Error, Result};
use crate::opencl::{Kernel, Passing};
use crate::profile;
use crate::stream::completion;

#[derive(Default)]
pub struct Variants {
    specialiser: Specialiser,
    /// Few, so a search beats hashing the facts.
    built: Vec<(Facts, Result<Arc<Variant>>)>,
    stand_ins: StandIns,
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
    /// In threads. One for a known block has no limit.
    largest_work_group: usize,
}

impl Variant {
    /// Radeonsi allows 512 work-items to a kernel that does not fix their number.
    pub(super) fn takes(&self, block: [u32; 3]) -> bool {
        self.largest_work_group >= block.iter().product::<u32>() as usize
    }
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

    pub fn choose(
        &mut self,
        function: &Arc<Function>,
        device: &'static Device,
        launch: &Launch,
    ) -> Result<Arc<Variant>> {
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
            match built {
                Some(built) if has_block || !built.as_ref().is_ok_and(|it| !it.takes(launch.block)) => return built,
                _ => self.specialiser.require_block(),
            }
        }
    }

    /// `None` if the kernel can be built only for a known shape of block.
    fn add(
        &mut self,
        function: &Arc<Function>,
        device: &'static Device,
        launch: &Launch,
        facts: Facts,
    ) -> Option<Result<Arc<Variant>>> {
        let (kernel, target) = (function.kernel(), &device.info.target);
        if self.specialiser.exports_constants(kernel, target) {
            function.module.export_constants();
        }
        let general = self.specialiser.required_facts(kernel, target, launch);
        let seconds = self.specialiser.seconds(target, launch);
        let request = Request { facts: &facts, general: general.clone(), block: launch.block, seconds };
        let built = match self.stand_ins.offer(function, device, request) {
            Offer::StandIn(variant) => return Some(Ok(variant)),
            Offer::Specialised(variant) => Ok(variant),
            Offer::Nothing => {
                let _notice = Notice::of_long_build(kernel.name, &device.info.name);
                build_or_fall_back(function, device, &facts, &general).map(Arc::new)
            }
        };
        let built = match built {
            Ok(variant) => Ok(variant),
            Err(Failure::NeedsBlock) => return None,
            Err(Failure::Final { .. }) if let Err(fault) = completion::find_fault(device) => Err(fault),
            Err(Failure::Final { error, message }) => {
                complain!("{message}");
                Err(error)
            }
        };
        Some(self.built.push_mut((facts, built)).1.clone())
    }
}

pub(super) enum Failure {
    NeedsBlock,
    Final { error: Error, message: String },
}

pub(super) type Built = std::result::Result<Variant, Failure>;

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

/// Of the code that the driver gets.
pub(super) fn key(function: &Function, device: &Device, facts: &Facts) -> Key {
    Key::of((function.kernel(), function.module.bundle().warp_size, &device.info.target, facts, kernel_fit::VERSION))
}

pub(super) fn build(function: &Function, device: &'static Device, facts: &Facts) -> Built {
    let (started, manifest) = (profile::now(), function.kernel());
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
    let key = key(function, device, facts);
    let may_reuse = kernel_fit::may_be_cached();
    let (fitted, mut kernel) = match Preloaded::of(device, context).take(key).filter(|_| may_reuse) {
        Some(preloaded) => preloaded,
        None => {
            let store = |fitted: &_| _ = may_reuse.then(|| cache::store_value(key, fitted));
            let fit = |facts: &Facts| kernel_fit::fit(manifest, warp_size, target, facts).inspect(store).map_err(unfit);
            let compile = |fitted: Fitted| {
                let (needed, available) = (fitted.private_bytes as usize, device.info.limits.private_bytes_per_thread);
                if needed > available {
                    let why =
                        format!("a thread needs {needed} bytes of local arrays and stack, and may have {available}");
                    return Err(refused(Error::LaunchOutOfResources, &why));
                }
                let kernel = Kernel::build(context, &fitted.code, &fitted.options, &fitted.entry_point);
                Ok((fitted, kernel.map_err(|log| refused(Error::NoBinaryForGpu, &log))?))
            };
            let (fitted, kernel) =
                compile(cache::load_value(key).filter(|_| may_reuse).map_or_else(|| fit(facts), Ok)?)?;
            if fitted.spills(|| kernel.private_bytes()) {
                log!("kernel {} spills registers, and is built again with a limit on them", name());
                compile(fit(&facts.with_spills())?)?
            } else {
                (fitted, kernel)
            }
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
        largest_work_group: if facts.block.is_some() { usize::MAX } else { kernel.largest_work_group() },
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
