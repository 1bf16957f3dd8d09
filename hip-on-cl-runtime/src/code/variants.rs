//! The builds of one kernel for one device. Each is made at the first launch that needs it, and a failure is
//! remembered too.

use std::time::Duration;

use bundle::demangle;
use kernel_fit::{Facts, Geometry, Launch, Specialiser};
use opencl_devices::{complain, log};
use profile_log::Activity;

use super::Function;
use super::notice::Notice;
use crate::cache::{self, Key};
use crate::device::Device;
use crate::error::{Error, Result};
use crate::opencl::{Kernel, Passing};
use crate::profile;

#[derive(Default)]
pub struct Variants {
    specialiser: Specialiser,
    /// Few, so a search beats hashing the facts.
    built: Vec<(Facts, Result<Variant>)>,
}

pub struct Variant {
    pub kernel: Kernel,
    pub geometry: Geometry,
    pub static_shared: usize,
    pub integer_pointers: bool,
}

impl Variants {
    pub fn choose(&mut self, function: &Function, device: &'static Device, launch: &Launch) -> Result<&mut Variant> {
        let facts = self.specialiser.facts(function.kernel(), &device.info.target, launch);
        let index = self.built.iter().rposition(|(known, _)| known == facts).unwrap_or_else(|| {
            self.built.push((facts.clone(), build_or_explain(function, device, facts, launch)));
            self.built.len() - 1
        });
        self.built[index].1.as_mut().map_err(|error| *error)
    }
}

/// A driver that fails on specialised code may still take the general form.
fn build_or_explain(function: &Function, device: &'static Device, facts: &Facts, launch: &Launch) -> Result<Variant> {
    let general = launch.required_facts(function.kernel(), &device.info.target);
    let built = build(function, device, facts).or_else(|failure| {
        if *facts == general {
            return Err(failure);
        }
        log!("{}; trying it without specialisation", failure.message);
        build(function, device, &general)
    });
    built.map_err(|Failure { error, message }| {
        complain!("{message}");
        error
    })
}

struct Failure {
    error: Error,
    message: String,
}

fn build(function: &Function, device: &'static Device, facts: &Facts) -> std::result::Result<Variant, Failure> {
    let (started, manifest) = (profile::now(), function.kernel());
    let _notice = Notice::of_long_build(manifest.name, &device.info.name);
    let name = || demangle(manifest.name);
    let unfit = |why: kernel_fit::Error| Failure {
        message: format!("kernel {} cannot run on {}: {why}", name(), device.info.name),
        error: match why {
            kernel_fit::Error::Damaged(_) => Error::InvalidImage,
            kernel_fit::Error::SharedMemory { .. } => Error::LaunchOutOfResources,
            _ => Error::NoBinaryForGpu,
        },
    };
    let refused = |error, log: &str| Failure {
        error,
        message: format!("the driver of {} cannot build kernel {}: {}", device.info.name, name(), log.trim_end()),
    };
    let context = device.context().map_err(|error| refused(error, "it gives no context"))?;
    let (warp_size, target) = (function.module.bundle().warp_size, &device.info.target);
    let key = Key::of((manifest, warp_size, target, facts, kernel_fit::VERSION));
    let may_reuse = !kernel_fit::saves_kernels();
    let (fitted, mut kernel) = match device.preloaded(context).take(key).filter(|_| may_reuse) {
        Some(preloaded) => preloaded,
        None => {
            let fit = || kernel_fit::fit(manifest, warp_size, target, facts).inspect(|it| cache::store_value(key, it));
            let fitted = cache::load_value(key).filter(|_| may_reuse).map_or_else(fit, Ok).map_err(unfit)?;
            let kernel = Kernel::build(context, &fitted.code, &fitted.options, &fitted.entry_point);
            (fitted, kernel.map_err(|log| refused(Error::NoBinaryForGpu, &log))?)
        }
    };
    for index in manifest.parameters.len()..kernel.parameter_count() {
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
        kernel,
        geometry: fitted.geometry,
        static_shared: fitted.static_shared as usize,
        integer_pointers: facts.integer_pointers,
    })
}
