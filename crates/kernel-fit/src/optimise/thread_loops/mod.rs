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
mod prepare;
mod regions;
mod strides;

use kernel_ir::{Atomic, Builder, Flags, Function, Inst, Module, Op, Query, Space, Type, Value};

use crate::analysis::{Frequencies, shared_bytes};
use crate::{Error, Facts, Target};
use crossing::Crossings;
pub use regions::CUT;

/// The loops keep what all threads of the block own on the stack of one of the driver's threads.
const MAX_PRIVATE_BYTES: u64 = 256 << 10;
/// Where there is no other way, the runtime checks the stack's real size. This only keeps sizes within 32 bits.
const MAX_REQUIRED_PRIVATE_BYTES: u64 = 1 << 31;
/// The scalar instructions that a core runs in the time of a locked one.
const INSTRUCTIONS_PER_ATOMIC: u64 = 50;

/// How the threads of a block are dealt out: `lanes` at a time, row by row.
#[derive(Clone, Copy)]
pub struct Turns {
    block: [u32; 3],
    lanes: u32,
}

impl Turns {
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

/// Comes before indices are widened. A driver without scalar code accesses memory lane by lane, and gains nothing.
pub fn cut_strided_loops(module: &mut Module, facts: &Facts, target: &Target) {
    if let Some(turns) = deal(module, target).filter(|_| target.cpu.is_some_and(|cpu| cpu.has_scalar_code)) {
        strides::run(module.kernel_mut(), turns.block, facts);
    }
}

pub fn run(module: &mut Module, facts: &Facts, target: &Target) -> Result<(), Error> {
    let is_required = target.cpu.is_some_and(|cpu| cpu.garbles_work_groups);
    if is_required {
        prepare::pass_thread_indices(module);
        prepare::give_loops_exits(module.kernel_mut());
    } else if !module.instructions().any(|inst| regions::is_boundary(inst.op)) {
        return Ok(());
    }
    if add_loops(module, facts, target, is_required).is_some() {
        return Ok(());
    }
    module.kernel_mut().rewrite(|b, value| (b.function[value].op == CUT).then_some(value));
    if is_required { add_loops(module, facts, target, true).ok_or(Error::Tangled) } else { Ok(()) }
}

/// Leaves the module as it is where the loops would not fit, or would gain nothing.
fn add_loops(module: &mut Module, facts: &Facts, target: &Target, is_required: bool) -> Option<()> {
    let whole_block = module.block_size.filter(|_| is_required).map(|block| Turns { block, lanes: 1 });
    let (turns, mut kernel) = (whole_block.or_else(|| deal(module, target))?, module.kernel().clone());
    if turns.lanes > 1 {
        disguise::long_strides(&mut kernel, turns.lanes);
    }
    let regions = regions::find(&mut kernel)?;
    let crossings = Crossings::new(&kernel, &regions);
    // Mesa makes no such pointer of an integer.
    let is_awkward =
        |&it: &Value| matches!(kernel[it].ty, Type::Ptr(Space::Shared | Space::Private) | Type::Vector { .. });
    if !is_required && crossings.saved.iter().any(is_awkward) {
        return None;
    }
    let own = |value: Value| if let Op::Alloca(layout) = kernel[value].op { layout.size } else { 0 };
    let kept = kernel.body().map(own).chain(crossings.saved.iter().map(|&value| kernel[value].ty.bytes()));
    let most = if is_required { MAX_REQUIRED_PRIVATE_BYTES } else { MAX_PRIVATE_BYTES };
    if kept.map(u64::from).sum::<u64>() * u64::from(turns.count() * turns.lanes) > most {
        return None;
    }
    let room = if facts.spares_shared { (target.shared_bytes / 2).saturating_sub(shared_bytes(module)) } else { 0 };
    module.functions[0] = emit::with_loops(&kernel, &regions, &crossings, turns, (&mut module.shared, room));
    module.block_size = Some([turns.lanes, 1, 1]);
    if turns.lanes == 1 {
        module.functions.iter_mut().for_each(|function| function.rewrite(without_rivals));
    }
    Some(())
}

fn deal(module: &Module, target: &Target) -> Option<Turns> {
    let (block, cpu) = (module.block_size?, target.cpu?);
    let lanes = if cpu.has_scalar_code && is_bound_by_shared_atomics(module.kernel()) { 1 } else { cpu.lanes };
    // Rows that do not fill the lanes waste them in either form.
    let turns = Turns { block, lanes: if block[0].is_power_of_two() { lanes.min(block[0]) } else { lanes } };
    let mut called = module.functions[1..].iter().flat_map(|function| function.body().map(|it| function[it].op));
    let is_possible = block[0].is_multiple_of(turns.lanes)
        && module.sub_group_size().is_none()
        && !called.any(|op| matches!(op, Op::Query(Query::ThreadIndex, _)));
    (is_possible && turns.count() > 1).then_some(turns)
}

/// Whether giving up vectors costs less than the locked instructions do, which one work-item does not need.
fn is_bound_by_shared_atomics(kernel: &Function) -> bool {
    let frequencies = Frequencies::new(kernel);
    let is_shared_atomic =
        |inst: &Inst| matches!(inst.op, Op::Atomic(..)) && kernel[inst.args[0]].ty == Type::Ptr(Space::Shared);
    frequencies.total(kernel, is_shared_atomic) > frequencies.total(kernel, |_| true) / INSTRUCTIONS_PER_ATOMIC
}

/// A block that is one work-item has its shared memory to itself.
fn without_rivals(b: &mut Builder, value: Value) -> Option<Value> {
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
