//! Runs a block on a work-group of one vector's width, with a loop over the threads between each two barriers.
//!
//! Some CPU drivers pay dearly for a barrier: llvmpipe suspends a coroutine for every eight threads, and PoCL saves
//! and reloads every value, and then fails to vectorise. In this form the barriers cost next to nothing.
//!
//! ```text
//! a(t); barrier; b(t);   becomes   for (t in block) a(t); for (t in block) b(t);
//! ```
//!
//! Assumes that all threads reach the same barriers, which the pass for warps has seen to.

mod crossing;
mod disguise;
mod emit;
mod extent;
mod slots;
mod strides;
mod uniform;

use std::collections::BTreeSet;

use kernel_ir::{Atomic, Builder, Flags, Function, Inst, Op, Query, Space, Type, Value};

use super::{lane_arithmetic, split_indices, wide_indices};
use crate::analysis::{Frequencies, ParameterSet, shared_bytes};
use crate::pipeline::Unit;
use crate::regions;
use crossing::Crossings;
pub use emit::without_wrap;

/// The loops keep what all threads of the block own on the stack of one of the driver's threads. Mesa makes no shared
/// or private pointer of an integer, so one cannot be saved.
const LIMITS: Limits = Limits { private_bytes: 256 << 10, saves_any_type: false };
/// The scalar instructions that a core runs in the time of a locked one.
const INSTRUCTIONS_PER_ATOMIC: u64 = 50;
/// A smaller block loses more by having a work-group to itself than a gather costs.
const LEAST_ITERATIONS: u32 = 8;
/// For a kernel that gets no loops. Intel's runtime builds one with 700 in 99 s as vectors, and in 14 s as scalar code.
const MOST_BARRIERS_IN_VECTORS: usize = 500;

/// What a kernel may keep across its barriers.
#[derive(Clone, Copy)]
pub struct Limits {
    /// For the whole block.
    pub private_bytes: u64,
    pub saves_any_type: bool,
}

/// The order in which the loops run a block's threads: `lanes` in each iteration, row by row.
#[derive(Clone, Copy)]
pub struct Schedule {
    pub block: [u32; 3],
    pub lanes: u32,
}

impl Schedule {
    fn per_row(self) -> u32 {
        self.block[0] / self.lanes
    }

    fn rows(self) -> u32 {
        self.block[1] * self.block[2]
    }

    fn count(self) -> u32 {
        self.per_row() * self.rows()
    }
}

pub fn cut_strided_loops(unit: &mut Unit) {
    if let Some(schedule) = schedule(unit).filter(|_| !unit.module.is_scalar) {
        strides::run(unit.module.kernel_mut(), schedule.block, unit.facts);
    }
}

pub fn cut_for_lanes(unit: &mut Unit) {
    let is_needed = !unit.module.is_scalar && !unit.module.instructions().any(|inst| regions::is_boundary(inst.op));
    if let Some(schedule) = schedule(unit).filter(|it| is_needed && it.lanes > 1 && it.count() >= LEAST_ITERATIONS) {
        lane_arithmetic::ask_for_loops(unit.module.kernel_mut(), schedule.lanes, unit.facts);
    }
}

pub fn take_out_lanes(unit: &mut Unit) {
    let (lanes, kernel) = (lanes_in_loops(unit), unit.module.kernel_mut());
    if lanes.is_some_and(|lanes| lane_arithmetic::run(kernel, lanes, unit.facts)) {
        split_indices::run(kernel, unit.facts);
        wide_indices::run(kernel, unit.facts);
    }
}

/// Left to choose, Intel's runtime makes scalar code of a large kernel with these loops, which sorts four times as slowly.
pub fn require_vectors(unit: &mut Unit) {
    if let Some(lanes) =
        lanes_in_loops(unit).filter(|it| !unit.module.is_scalar && unit.target.sub_groups.sizes.contains(it))
    {
        unit.module.vector_width = Some(lanes);
    }
}

/// `None` unless the kernel has got loops over its threads, with several in each iteration.
fn lanes_in_loops(unit: &Unit) -> Option<u32> {
    let [lanes, ..] = unit.geometry.work_group.filter(|&group| Some(group) != unit.facts.block)?;
    (lanes > 1).then_some(lanes)
}

pub fn run(unit: &mut Unit) {
    let boundaries = unit.module.instructions().filter(|inst| regions::is_boundary(inst.op)).count();
    if boundaries > 0 && schedule(unit).and_then(|schedule| add(unit, schedule, LIMITS)).is_none() {
        let may_choose =
            unit.target.cpu.is_some_and(|cpu| cpu.has_scalar_code) && unit.module.sub_group_size().is_none();
        unit.module.is_scalar |= may_choose && boundaries > MOST_BARRIERS_IN_VECTORS;
    }
}

/// Those that no loop has ended at mean nothing.
pub fn remove_cuts(kernel: &mut Function) {
    kernel.rewrite(|b, value| (b.function[value].op == Op::Cut).then_some(value));
}

/// Leaves the unit as it is where the loops would not fit.
pub fn add(unit: &mut Unit, schedule: Schedule, limits: Limits) -> Option<()> {
    let Unit { module, facts, target, geometry, .. } = unit;
    let mut kernel = module.kernel().clone();
    if schedule.lanes > 1 {
        disguise::long_strides(&mut kernel, schedule.lanes);
    }
    let regions = regions::find(&mut kernel)?;
    let mut crossings = Crossings::new(&kernel, &regions);
    if schedule.lanes > 1 {
        let unwritten = module.parameters.iter().enumerate().filter(|(_, info)| info.no_alias && info.read_only);
        crossings.keep_uniform_once(&kernel, &regions, unwritten.map(|(index, _)| ParameterSet::of(index)).collect());
    }
    let is_awkward =
        |&it: &Value| matches!(kernel[it].ty, Type::Ptr(Space::Shared | Space::Private) | Type::Vector { .. });
    if !limits.saves_any_type && crossings.saved.iter().any(is_awkward) {
        return None;
    }
    let own = |value: Value| if let Op::Alloca(layout) = kernel[value].op { layout.size } else { 0 };
    let slots = slots::allocate(&kernel, &regions, &crossings);
    let kept = kernel.body().map(own).chain(BTreeSet::from_iter(slots.values()).into_iter().map(|(ty, _)| ty.bytes()));
    if kept.map(u64::from).sum::<u64>() * u64::from(schedule.count() * schedule.lanes) > limits.private_bytes {
        return None;
    }
    let room =
        if facts.spares_shared { (target.shared.with_argument / 2).saturating_sub(shared_bytes(module)) } else { 0 };
    module.functions[0] =
        emit::with_loops(&kernel, &regions, (&crossings, &slots), schedule, (&mut module.shared, room));
    geometry.work_group = Some([schedule.lanes, 1, 1]);
    if schedule.lanes == 1 {
        module.rewrite(without_contention);
    }
    Some(())
}

/// `None` where the loops would gain nothing.
fn schedule(Unit { module, target, geometry, .. }: &Unit) -> Option<Schedule> {
    let (block, cpu) = (geometry.work_group?, target.cpu?);
    let lanes = if cpu.has_scalar_code && is_bound_by_shared_atomics(module.kernel()) { 1 } else { cpu.lanes };
    // Rows that do not fill the lanes waste them in either form.
    let schedule = Schedule { block, lanes: if block[0].is_power_of_two() { lanes.min(block[0]) } else { lanes } };
    let mut called = module.functions[1..].iter().flat_map(|function| function.body().map(|it| function[it].op));
    let is_possible = block[0].is_multiple_of(schedule.lanes)
        && module.sub_group_size().is_none()
        && !called.any(|op| matches!(op, Op::Query(Query::ThreadIndex, _)));
    (is_possible && schedule.count() > 1).then_some(schedule)
}

/// Whether giving up vectors costs less than the locked instructions do, which one work-item does not need.
fn is_bound_by_shared_atomics(kernel: &Function) -> bool {
    let frequencies = Frequencies::new(kernel);
    let is_shared_atomic =
        |inst: &Inst| matches!(inst.op, Op::Atomic(..)) && kernel[inst.args[0]].ty == Type::Ptr(Space::Shared);
    frequencies.total(kernel, is_shared_atomic) > frequencies.total(kernel, |_| true) / INSTRUCTIONS_PER_ATOMIC
}

/// A block that is one work-item has its shared memory to itself.
fn without_contention(b: &mut Builder, value: Value) -> Option<Value> {
    let inst = b.function[value].clone();
    if b.ty(*inst.args.first()?) != Type::Ptr(Space::Shared) {
        return None;
    }
    b.function[value].flags.remove(Flags::VOLATILE);
    let Op::Atomic(op, _) = inst.op else { return None };
    let pointer = inst.args[0];
    if op == Atomic::Store {
        return Some(b.store(pointer, inst.args[1]));
    }
    let old = b.load(inst.ty, pointer);
    if op != Atomic::Load {
        let new = b.atomic_effect(op, old, &inst.args[1..]);
        b.store(pointer, new);
    }
    Some(old)
}
