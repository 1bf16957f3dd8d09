//! Choosing the facts to build a kernel for, so that few builds serve all of its launches.
//!
//! The first launch needs a build anyway, and gets all its facts. A launch that no build serves gets one for what it
//! has in common with the last, and the next such launch gets one that serves all. So a short program builds a kernel
//! once if its launches are alike, and three times at worst. A long one earns more builds by the work that it does.

mod facts;
mod interest;
mod launch;
mod misalignment;
mod reaches;

use std::ops::Range;
use std::sync::{Arc, LazyLock};

use formats::bundle::Kernel;
use opencl_devices::Target;
use rustc_hash::FxHashMap;

pub use facts::*;
use interest::Interest;
pub use launch::Launch;
use launch::Observer;
use misalignment::Misalignments;
use reaches::Reaches;
pub use reaches::Rehearsal;

use crate::Instrument;
use crate::lower::host_pointers;
use crate::optimise::constants;

static IS_ENABLED: LazyLock<bool> = LazyLock::new(|| std::env::var_os("HIPSPV_SPECIALISE").is_none_or(|it| it != "0"));

/// A larger kernel takes up to minutes to build, so one build serves all its launches.
const MOST_CODE_BYTES: usize = 2 << 20;
const MAX_EARNED_BUILDS: u32 = 4;
/// Up to so many builds, textures of each format get their own. Code that serves all formats is several times slower.
const MAX_VARIANTS_BY_DESCRIPTOR: usize = 6;
/// Bounds the memory that the remembered choices take.
const MOST_CHOICES: usize = 128;
const SHARED_STEP: u32 = 1 << 10;

/// A first launch has its arguments' values built in if this many like it would pay for a build. A smaller one
/// would gain too little for the risk that they change.
const LAUNCHES_WORTH_A_BET: u64 = 30_000;

/// The instructions, over all threads, that take about a second, which is several builds' time.
fn work_worth_a_build(target: &Target) -> u64 {
    if target.is_cpu { 50_000_000_000 } else { 30_000_000_000_000 }
}

/// Follows the launches of one kernel on one device.
#[derive(Debug, Default)]
pub struct Specialiser {
    study: Option<Study>,
    /// A build has shown that the kernel is right only for a known shape of block.
    needs_block: bool,
    observer: Observer,
    /// The most specific come first.
    variants: Vec<Arc<Facts>>,
    /// Of the last launch, where nothing is specialised.
    general: Arc<Facts>,
    streak: Option<Streak>,
    streaks_begun: u64,
    earned_builds: u32,
    /// By a launch's summary. Comparing the facts of 30 parameters would take a third as long as a driver's launch.
    choices: FxHashMap<Vec<u64>, Choice>,
}

/// The recent launches that a less specific variant served.
#[derive(Debug)]
struct Streak {
    /// What has been true of them all.
    facts: Facts,
    work: u64,
}

/// What serves a launch.
#[derive(Clone, Copy, Debug)]
struct Choice {
    variant: usize,
    /// The streak that has taken the launch's facts in, by its number. `None` if the variant has them all.
    streak: Option<u64>,
}

/// What is read from a kernel's code, once.
#[derive(Debug)]
struct Study {
    interest: Interest,
    reaches: Reaches,
    /// A CPU takes any address.
    misalignments: Option<Misalignments>,
    exports_constants: bool,
    shows_addresses: bool,
}

impl Study {
    /// `None` for code that cannot be read, which `fit` reports.
    fn of<'s>(slot: &'s mut Option<Self>, kernel: &Kernel, target: &Target) -> Option<&'s mut Self> {
        if slot.is_none() {
            let mut module = kernel_emit::stored::load(&kernel.code).ok()?;
            let interest = Interest::new(&module, &kernel.parameters, target);
            let exports_constants = constants::may_export(&module, &kernel.parameters);
            let shows_addresses = host_pointers::shows_addresses(&module);
            let misalignments =
                (!target.is_cpu).then(|| Misalignments::new(module.kernel().clone(), &kernel.parameters));
            let reaches = Reaches::new(module.functions.swap_remove(0), &kernel.parameters);
            *slot = Some(Self { interest, reaches, misalignments, exports_constants, shows_addresses });
        }
        slot.as_mut()
    }
}

impl Specialiser {
    /// Whether the launch may access an allocation that no pointer argument lies in.
    pub fn may_stray(
        &mut self,
        kernel: &Kernel,
        target: &Target,
        launch: &Launch,
        extent_of: impl Fn(u64) -> Option<Range<u64>>,
    ) -> bool {
        let Some(study) = Study::of(&mut self.study, kernel, target) else { return false };
        let reaches = study.reaches.of(launch, target);
        study.interest.pointers.iter().any(|pointer| {
            let address = pointer.of(launch);
            launch::may_stray(address, reaches[pointer.index], extent_of(address))
        })
    }

    /// Whether the kernel may give away an address in the constant segment, through which anyone can then write.
    pub fn exports_constants(&mut self, kernel: &Kernel, target: &Target) -> bool {
        Study::of(&mut self.study, kernel, target).is_some_and(|study| study.exports_constants)
    }

    /// Whether the program could tell at which address the kernel has an argument.
    pub fn shows_addresses(&mut self, kernel: &Kernel, target: &Target) -> bool {
        Study::of(&mut self.study, kernel, target).is_some_and(|study| study.shows_addresses)
    }

    pub fn last_launch(&self) -> Rehearsal {
        self.study.as_ref().map(|study| study.reaches.last_launch()).unwrap_or_default()
    }

    /// Makes now the analyses that such a launch will ask for. No answer depends on it.
    pub fn rehearse(&mut self, kernel: &Kernel, target: &Target, launch: &Rehearsal) {
        if self.study.is_none()
            && let Some(study) = Study::of(&mut self.study, kernel, target)
        {
            study.reaches.rehearse(launch);
            study.misalignments.iter_mut().for_each(Misalignments::rehearse);
        }
    }

    /// Roughly how long the launch runs.
    pub fn seconds(&self, target: &Target, launch: &Launch) -> f64 {
        let weight = self.study.as_ref().map_or(0, |study| study.interest.weight);
        launch.threads().saturating_mul(weight) as f64 / work_worth_a_build(target) as f64
    }

    /// From now on the block's shape is among the facts of every build. For [`crate::Error::NeedsBlock`].
    pub fn require_block(&mut self) {
        self.needs_block = true;
        self.variants.retain(|variant| variant.block.is_some());
        self.choices.clear();
    }

    /// The facts for a build without specialisation.
    pub fn required_facts(&mut self, kernel: &Kernel, target: &Target, launch: &Launch) -> Facts {
        let required = Facts::required(kernel, target, launch.block, launch.stack_size);
        let block = required.block.or(self.needs_block.then_some(launch.block));
        // In steps, so that launches of nearly one size share a build.
        let fixed_shared = launch.fixes_shared.then(|| (launch.shared_bytes as u32).next_multiple_of(SHARED_STEP));
        let Launch { integer_pointers, host_pointers, instrument, .. } = *launch;
        // A check reports a misaligned access, and leaves it out.
        let study =
            Study::of(&mut self.study, kernel, target).filter(|_| !matches!(instrument, Some(Instrument::Check(_))));
        let misalignment = study.and_then(|study| study.misalignments.as_mut()?.of(launch));
        Facts { block, integer_pointers, host_pointers, instrument, fixed_shared, misalignment, ..required }
    }

    /// Facts that are true of this launch. Few distinct ones are ever given, so keep a build for each.
    pub fn facts(&mut self, kernel: &Kernel, target: &Target, launch: &Launch) -> &Arc<Facts> {
        let required = self.required_facts(kernel, target, launch);
        let is_worthwhile = *IS_ENABLED && kernel.code.spirv_size() <= MOST_CODE_BYTES;
        let Some(Study { interest, reaches, .. }) =
            is_worthwhile.then(|| Study::of(&mut self.study, kernel, target)).flatten()
        else {
            if *self.general != required {
                self.general = Arc::new(required);
            }
            return &self.general;
        };
        self.observer.summarise(interest, launch, reaches.of(launch, target), &required);
        let (work, price) = (launch.threads().saturating_mul(interest.weight), work_worth_a_build(target));
        let is_summed_up = interest.descriptors.is_empty() && launch.instrument.is_none();
        let known = self.choices.get(&self.observer.summary).filter(|_| is_summed_up);
        if let Some(&Choice { variant, streak }) = known
            && streak.is_none_or(|it| it == self.streaks_begun && Streak::extend(&mut self.streak, work, price))
        {
            debug_assert!({
                self.observer.observe(kernel, interest, launch, &required);
                self.variants[variant].follow_from(&self.observer.facts)
            });
            return &self.variants[variant];
        }
        self.observer.observe(kernel, interest, launch, &required);
        let Some(variant) = self.variants.iter().position(|variant| variant.follow_from(&self.observer.facts)) else {
            return self.add_variant(required, work >= price / LAUNCHES_WORTH_A_BET);
        };
        let is_exact = *self.variants[variant] == self.observer.facts;
        if !is_exact && self.earn_build(variant, &required, work, price) {
            return &self.variants[0];
        }
        if is_summed_up {
            self.remember(Choice { variant, streak: (!is_exact).then_some(self.streaks_begun) });
        }
        &self.variants[variant]
    }

    fn remember(&mut self, choice: Choice) {
        if self.choices.len() == MOST_CHOICES {
            self.choices.clear();
        }
        self.choices.insert(self.observer.summary.clone(), choice);
    }

    fn add_variant(&mut self, required: Facts, bets_on_values: bool) -> &Arc<Facts> {
        let observed = &self.observer.facts;
        let is_crowded = self.variants.len() >= MAX_VARIANTS_BY_DESCRIPTOR;
        let is_akin = |it: &&Facts| required.follow_from(it) && (is_crowded || it.descriptors == observed.descriptors);
        let earlier: Vec<&Facts> = self.variants.iter().map(Arc::as_ref).filter(is_akin).collect();
        let keeps_values = bets_on_values && earlier.is_empty();
        let mut variant = match earlier[..] {
            [] => observed.clone(),
            [first] => {
                let mut common = first.clone();
                common.weaken_to_cover(observed);
                common
            }
            _ => required,
        };
        if !keeps_values {
            variant.forget_exact_values();
        }
        self.variants.push_mut(Arc::new(variant))
    }

    /// Adds a launch to the streak. Puts a new variant first once the streak is long, and says more than `serving`.
    fn earn_build(&mut self, serving: usize, required: &Facts, work: u64, price: u64) -> bool {
        let observed = &self.observer.facts;
        self.streak.take_if(|streak| !required.follow_from(&streak.facts));
        let streak = self.streak.get_or_insert_with(|| {
            self.streaks_begun += 1;
            Streak { facts: observed.clone(), work: 0 }
        });
        streak.facts.weaken_to_cover(observed);
        if Streak::extend(&mut self.streak, work, price) {
            return false;
        }
        let is_earned =
            |it: &Streak| self.earned_builds < MAX_EARNED_BUILDS && !it.facts.follow_from(&self.variants[serving]);
        let Some(Streak { facts, .. }) = self.streak.take().filter(is_earned) else { return false };
        self.earned_builds += 1;
        self.variants.insert(0, Arc::new(facts));
        self.choices.clear();
        true
    }
}

impl Streak {
    /// Adds `work`, unless there is no streak or that would bring it to `price`.
    fn extend(streak: &mut Option<Self>, work: u64, price: u64) -> bool {
        streak.as_mut().filter(|it| it.work.saturating_add(work) < price).map(|it| it.work += work).is_some()
    }
}
