//! Builds that `hipspv prebuild` leaves in the cache. They know nothing of a launch, so one stands in for the
//! specialised build until the kernel has run long enough to be worth that, and it has been made in the background.

use std::sync::{Arc, OnceLock};
use std::time::{Duration, Instant};

use formats::bundle::short_name;
use kernel_fit::Facts;
use opencl_devices::{MemoryRoute, complain, log};

use super::build::{self, Failure, Variant, build, is_cached};
use super::{Function, background};
use crate::cache::{self, Key};
use crate::device::{Device, Settings};
use crate::error::{Error, Result};

/// A specialised build starts once a stand-in has run for about this long, by the count of its instructions.
const SECONDS_WORTH_A_BUILD: f64 = 0.1;
/// Or once it is still being launched after this long, since that count has to guess at loops.
const LONGEST_DELAY: Duration = Duration::from_secs(1);

/// Builds the kernel for launches with these blocks, and tells whether each took its own build. The blocks may be
/// guesses, so it is enough that one works.
pub fn prebuild(function: &Function, device: &'static Device, blocks: &[[u32; 3]]) -> Result<bool> {
    let (kernel, stack_size) = (function.kernel(), Settings::of(device).lock().stack_size as u32);
    let (mut general, mut is_by_block, mut has_worked, mut failure) = (Vec::new(), false, false, None);
    for &block in blocks {
        let facts = prebuilt_form(&Facts::required(kernel, &device.info.target, block, stack_size), device);
        if facts.block.is_none() && !general.iter().any(|(known, _)| *known == facts) {
            general.push((facts.clone(), build_and_mark(function, device, &facts)));
        }
        let by_block;
        let built = match general.iter().find(|(known, _)| *known == facts) {
            Some((_, built @ Err(Failure::Final { .. }))) => built,
            Some((_, built @ Ok(variant))) if variant.takes(block) => built,
            _ => {
                (is_by_block, by_block) = (true, build_and_mark(function, device, &facts.with_block(block)));
                &by_block
            }
        };
        match built {
            Err(Failure::Final { error, message }) => failure = Some((*error, message.clone())),
            _ => has_worked = true,
        }
    }
    let Some((error, message)) = failure.filter(|_| !has_worked) else { return Ok(is_by_block) };
    complain!("{message}");
    Err(error)
}

/// Where device memory must be passed as integers, that form serves launches with only managed memory too.
fn prebuilt_form(general: &Facts, device: &Device) -> Facts {
    let mut facts = general.clone();
    facts.integer_pointers |= device.info.memory.route == MemoryRoute::ProbedBuffer;
    facts
}

fn build_and_mark(function: &Function, device: &'static Device, facts: &Facts) -> build::Built {
    let (variant, key) = (build(function, device, facts)?, build::key(function, device, facts));
    cache::store_value(mark(key), &true);
    if is_prebuilt(device, key) {
        return Ok(variant);
    }
    let message = format!("the cache does not keep kernel {}", short_name(function.kernel().name));
    Err(Failure::Final { error: Error::OperatingSystem, message })
}

/// Only a build that has been asked for stands in. Otherwise a program's speed would hang on what else has run.
fn mark(key: Key) -> Key {
    Key::of(("prebuilt", key))
}

fn is_prebuilt(device: &'static Device, key: Key) -> bool {
    cache::load(mark(key)).is_some() && is_cached(device, key)
}

/// Whether a build for these facts, which are the general ones, has been asked for.
pub fn is_marked(function: &Function, device: &Device, general: &Facts, block: [u32; 3]) -> bool {
    let has_mark = |facts: &Facts| cache::load(mark(build::key(function, device, facts))).is_some();
    kernel_fit::may_be_cached() && candidates(general, device, block).iter().any(has_mark)
}

fn candidates(general: &Facts, device: &Device, block: [u32; 3]) -> [Facts; 2] {
    let facts = prebuilt_form(general, device);
    [facts.clone(), facts.with_block(block)]
}

/// Those of one kernel on one device.
#[derive(Default)]
pub struct StandIns {
    /// What the cache has been asked for.
    known: Vec<(Facts, Option<Arc<Variant>>)>,
    wishes: Vec<Wish>,
}

/// A specialised build that launches are doing without.
struct Wish {
    facts: Facts,
    since: Instant,
    seconds: f64,
    /// Once it has been started. A failure is left for a launch to meet and report.
    build: Option<Arc<OnceLock<Option<Arc<Variant>>>>>,
}

pub enum Offer {
    /// It serves this launch alone.
    StandIn(Arc<Variant>),
    /// It is for the facts that were asked for.
    Specialised(Arc<Variant>),
    Nothing,
}

/// A launch for whose `facts` there is no build yet.
pub struct Request<'a> {
    pub facts: &'a Facts,
    pub general: Facts,
    pub block: [u32; 3],
    pub seconds: f64,
}

impl StandIns {
    pub fn offer(&mut self, function: &Arc<Function>, device: &'static Device, request: Request) -> Offer {
        let Request { facts, general, block, seconds } = request;
        let wish = self.wishes.iter().position(|wish| wish.facts == *facts);
        if let Some(built) = wish.and_then(|index| self.wishes[index].build.as_ref()?.get()) {
            log!("kernel {} no longer needs its stand-in", short_name(function.kernel().name));
            return built.clone().map_or(Offer::Nothing, Offer::Specialised);
        }
        let is_built = || is_cached(device, build::key(function, device, facts));
        if wish.is_none() && (!is_marked(function, device, &general, block) || is_built()) {
            return Offer::Nothing;
        }
        let candidates = candidates(&general, device, block);
        let stand_in =
            candidates.into_iter().find_map(|it| self.load(function, device, it).filter(|it| it.takes(block)));
        let Some(stand_in) = stand_in else { return Offer::Nothing };
        let wish = match wish {
            Some(index) => &mut self.wishes[index],
            None => {
                log!("a general build stands in for {}", short_name(function.kernel().name));
                self.wishes.push_mut(Wish { facts: facts.clone(), since: Instant::now(), seconds: 0.0, build: None })
            }
        };
        wish.seconds += seconds;
        if wish.build.is_none() && (wish.seconds >= SECONDS_WORTH_A_BUILD || wish.since.elapsed() >= LONGEST_DELAY) {
            let (function, facts, result) =
                (function.clone(), facts.clone(), wish.build.insert(Arc::default()).clone());
            background::start(move || {
                log!("specialising kernel {} in the background", short_name(function.kernel().name));
                result.get_or_init(|| build(&function, device, &facts).ok().map(Arc::new));
            });
        }
        Offer::StandIn(stand_in)
    }

    fn load(&mut self, function: &Function, device: &'static Device, facts: Facts) -> Option<Arc<Variant>> {
        if let Some((_, variant)) = self.known.iter().find(|(known, _)| *known == facts) {
            return variant.clone();
        }
        let exists = is_prebuilt(device, build::key(function, device, &facts));
        let variant = exists.then(|| build(function, device, &facts).ok().map(Arc::new)).flatten();
        self.known.push_mut((facts, variant)).1.clone()
    }
}
