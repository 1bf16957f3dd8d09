//! The builds of one kernel for one device. Each is made at the first launch that needs it, and a failure is
//! remembered too.

use std::ops::Range;
use std::sync::{Arc, LazyLock, Weak};

use formats::bundle;
use kernel_fit::{Facts, Launch, Rehearsal, Specialiser};
use opencl_devices::complain;
use parking_lot::Mutex;

use super::build::{self, Built, Failure, Variant, build};
use super::notice::Notice;
use super::prebuilt::{self, Offer, Request, StandIns};
use super::{Function, Preloaded, helpers};
use crate::device::Device;
use crate::error::Result;
use crate::stream::completion;

#[derive(Default)]
pub struct Variants {
    specialiser: Specialiser,
    /// Few, so a search beats hashing the facts.
    built: Vec<(Arc<Facts>, Result<Arc<Variant>>)>,
    stand_ins: StandIns,
    /// The next run has been told of the first launch.
    is_noted: bool,
}

/// With `HIPSPV_STRICT=1`, a specialised build that fails is not tried again in the general form.
static IS_STRICT: LazyLock<bool> = LazyLock::new(|| std::env::var_os("HIPSPV_STRICT").is_some_and(|it| it == "1"));

type Order = (Weak<Function>, &'static Device, Arc<Facts>);

/// What launches have asked helpers for, and have not yet taken.
static ORDERED: Mutex<Vec<Order>> = Mutex::new(Vec::new());

/// Builds now what launches that have returned are going to need. A failure is left for them to meet and report.
pub fn finish_orders() {
    let ordered = std::mem::take(&mut *ORDERED.lock());
    for (function, device, facts) in ordered.into_iter().filter_map(|it| Some((it.0.upgrade()?, it.1, it.2))) {
        let built = &mut function.variants(device).lock().built;
        if !built.iter().any(|(known, _)| *known == facts)
            && let Ok(variant) = build(&function, device, &facts)
        {
            built.push((facts, Ok(Arc::new(variant))));
        }
    }
}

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

    pub fn rehearse(&mut self, kernel: &bundle::Kernel, device: &Device, launch: &Rehearsal) {
        self.specialiser.rehearse(kernel, &device.info.target, launch);
    }

    pub fn is_misaligned(&mut self, kernel: &bundle::Kernel, device: &Device, launch: &Launch) -> bool {
        self.specialiser.required_facts(kernel, &device.info.target, launch).is_misaligned()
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
            // The specialiser mostly gives the very same facts again, and then nothing needs comparing.
            let same = self.built.iter().find(|(known, _)| Arc::ptr_eq(known, facts));
            let built = match same.or_else(|| self.built.iter().find(|(known, _)| known == facts)) {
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

    /// Whether [`Self::choose`] will wait for the driver's compiler. If so, helpers are asked to run that.
    pub fn order(&mut self, function: &Arc<Function>, device: &'static Device, launch: &Launch) -> bool {
        let (kernel, target) = (function.kernel(), &device.info.target);
        let general = self.specialiser.required_facts(kernel, target, launch);
        let facts = self.specialiser.facts(kernel, target, launch);
        if self.built.iter().any(|(known, _)| known == facts) {
            return false;
        }
        let key = build::key(function, device, facts);
        if helpers::is_ordered(key) {
            return true;
        }
        if build::is_cached(device, key) || prebuilt::is_marked(function, device, &general, launch.block) {
            return false;
        }
        match build::fit(function, device, facts) {
            Ok(_) => {
                ORDERED.lock().push((Arc::downgrade(function), device, facts.clone()));
                helpers::order(device, key);
            }
            Err(Failure::NeedsBlock) => {
                self.specialiser.require_block();
                return self.order(function, device, launch);
            }
            // The launch reports it.
            Err(Failure::Final { .. }) => return false,
        }
        true
    }

    /// `None` if the kernel can be built only for a known shape of block.
    fn add(
        &mut self,
        function: &Arc<Function>,
        device: &'static Device,
        launch: &Launch,
        facts: Arc<Facts>,
    ) -> Option<Result<Arc<Variant>>> {
        ORDERED.lock().retain(|it| (it.0.as_ptr(), it.1, &it.2) != (Arc::as_ptr(function), device, &facts));
        let (kernel, target) = (function.kernel(), &device.info.target);
        if self.specialiser.exports_constants(kernel, target) {
            function.module.export_constants();
        }
        if !std::mem::replace(&mut self.is_noted, true) {
            Preloaded::of(device).note_first_launch(kernel.name, self.specialiser.last_launch());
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
