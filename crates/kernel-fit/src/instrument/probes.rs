//! Marks what the program itself does, before the emulation of warps adds accesses and barriers of its own. Accesses
//! get [`Flags::CHECKED`], and all else a [`Probe`], which no analysis takes for an access.

use formats::check_log::{Action, Checks};
use kernel_ir::analysis::{Cfg, Dominators};
use kernel_ir::ssa::{self, Variable};
use kernel_ir::{
    Atomic, Binary, BlockId, Builder, Compare, Flags, Function, Matrix, Op, Space, Type, Value, Warp, simplify,
};
use rustc_hash::{FxHashMap, FxHashSet};

use super::Sites;
use crate::pipeline::Unit;
use crate::warps::{self, Participants, Shape, emit_together, participants};

#[derive(Clone, Copy, PartialEq, Eq, strum::FromRepr)]
#[repr(u8)]
pub enum Probe {
    /// `[site]`: comes just before a barrier.
    Barrier,
    /// `[site]`: comes before a write that a thread may have reached by passing this barrier by, or an earlier one.
    Bypassed,
    /// `[clock]`: the lane has synchronised with others. Two lanes' accesses are in order if their clocks differ.
    WarpClock,
    /// The thread synchronises by a lock or a flag, so nothing is known of its order until the next barrier.
    OwnOrder,
    /// `[site, mask, own lane, other masks, absent]`: each of the last three holds the lanes that are at fault.
    Mask,
    /// `[value, model]`: gives the value, with the [taint](super::taint) of the model in place of its own.
    TaintedAs,
}

impl Probe {
    fn emit(self, b: &mut Builder, args: &[Value]) {
        b.emit(Op::Probe(self as u8), Type::Void, args);
    }
}

pub fn tainted_as(b: &mut Builder, value: Value, model: Value) -> Value {
    b.emit(Op::Probe(Probe::TaintedAs as u8), b.ty(value), &[value, model])
}

pub fn run(unit: &mut Unit, checks: Checks) {
    unit.sites.shared_variables = unit.module.shared.len();
    for inst in unit.module.functions.iter_mut().flat_map(|function| &mut function.values) {
        // The arithmetic of a bad pointer must stay what it is.
        inst.flags.remove(Flags::IN_BOUNDS);
        inst.flags.set(
            Flags::CHECKED,
            matches!(inst.op, Op::Load { .. } | Op::Store { .. } | Op::Atomic(..) | Op::Matrix(Matrix::Load { .. })),
        );
    }
    let (kernel, shape) =
        (unit.module.kernel_mut(), unit.facts.block.map(|block| Shape { block, warp_size: unit.warp_size }));
    simplify::run(kernel);
    let polls = checks.contains(Checks::RACES).then(|| warps::polls(kernel, shape, unit.warp_size));
    if checks.contains(Checks::BARRIERS) {
        unit.sites.barriers_may_differ = warps::may_miss_barrier(kernel, shape);
        shape.into_iter().for_each(|shape| probe_masks(kernel, shape, &mut unit.sites));
    }
    if checks.intersects(Checks::RACES | Checks::BARRIERS) {
        probe_barriers(kernel, &mut unit.sites);
    }
    polls.into_iter().for_each(|polls| probe_order(kernel, &polls, unit.warp_size));
}

fn is_write(function: &Function, value: Value) -> bool {
    let inst = &function[value];
    matches!(inst.op, Op::Store { .. } | Op::Atomic(..))
        && !matches!(inst.op, Op::Atomic(Atomic::Load, _))
        && function[inst.args[0]].ty != Type::Ptr(Space::Private)
}

/// Barriers are numbered in their order. A thread that leaves before one is right to, and one that goes on past is not.
fn probe_barriers(kernel: &mut Function, sites: &mut Sites) {
    let (cfg, mut probes) = (Cfg::new(kernel), FxHashMap::default());
    // For each block's end, the least and the greatest that the last barrier can be.
    let mut last: Vec<[Option<u64>; 2]> = vec![[None; 2]; kernel.blocks.len()];
    for &block in cfg.order() {
        let earlier = cfg.predecessors(block).iter().filter(|&&from| cfg.position(from) < cfg.position(block));
        let merged = earlier.map(|from| last[from.index()]).reduce(|x, y| [x[0].min(y[0]), x[1].max(y[1])]);
        let mut range = merged.unwrap_or_default();
        for &value in &kernel[block].body {
            if kernel[value].op.is_barrier() {
                let site = sites.number(Action::Barrier, kernel[value].location);
                probes.insert(value, (Probe::Barrier, site));
                range = [Some(site); 2];
            } else if let Some(site) = range[1].filter(|_| range[0] != range[1] && is_write(kernel, value)) {
                probes.insert(value, (Probe::Bypassed, site));
            }
        }
        last[block.index()] = range;
    }
    kernel.rewrite(|b, value| {
        let &(probe, site) = probes.get(&value)?;
        let site = b.constant(Type::I64, site);
        probe.emit(b, &[site]);
        None
    });
}

/// The blocks that threads may pass by, to write something later.
fn bypassed_blocks(kernel: &Function) -> FxHashSet<BlockId> {
    let cfg = Cfg::new(kernel);
    let (dominators, mut leads_to_write) = (Dominators::new(&cfg), vec![false; kernel.blocks.len()]);
    let mut bypassed = FxHashSet::default();
    for &join in cfg.order().iter().rev() {
        if !leads_to_write[join.index()] && !kernel[join].body.iter().any(|&value| is_write(kernel, value)) {
            continue;
        }
        for &from in cfg.predecessors(join).iter().filter(|&&from| cfg.position(from) < cfg.position(join)) {
            leads_to_write[from.index()] = true;
            let above = std::iter::successors(Some(from), |&block| dominators.parent(block));
            above.take_while(|&block| Some(block) != dominators.parent(join) && bypassed.insert(block)).for_each(drop);
        }
    }
    bypassed
}

fn probe_masks(kernel: &mut Function, shape: Shape, sites: &mut Sites) {
    let bypassed = bypassed_blocks(kernel);
    kernel.rewrite(|b, value| {
        let Participants::Named(mask) = participants(b.function, value)? else { return None };
        let (varies, may_be_missed) = (b.function.as_constant(mask).is_none(), bypassed.contains(&b.block));
        let is_whole = |bits: u64| bits.trailing_ones() >= shape.warp_size;
        sites.masks_may_differ |= may_be_missed || !b.function.as_constant(mask).is_some_and(is_whole);
        let [none, one] = [0, 1].map(|it| b.constant(Type::I64, it));
        let (present, lane, yes) = (shape.present(b), shape.lane(b), b.constant(Type::Bool, 1));
        let (named, lane) = (b.binary(Binary::And, mask, present), b.resize(lane, Type::I64));
        let own = b.binary(Binary::Shl, one, lane);
        // These wait for nobody, so they cannot pair up with another call than the program's does.
        let here = if varies || may_be_missed { emit_together(b, Warp::Ballot, &[yes]) } else { named };
        let mut agreeing = here;
        for half in (0..shape.warp_size).step_by(32).filter(|_| varies) {
            let bits = b.binary_with(Binary::LShr, named, half.into());
            let bits = b.resize(bits, Type::I32);
            let matching = emit_together(b, Warp::Match, &[bits]);
            agreeing = b.binary(Binary::And, agreeing, matching);
        }
        let named_here = b.binary(Binary::And, named, here);
        let absent = if may_be_missed { without(b, named, here) } else { none };
        let site = b.constant(Type::I64, sites.number(Action::WarpOperation, b.function.location));
        let mask = b.binary_with(Binary::And, mask, u64::MAX >> (64 - shape.warp_size));
        let args = [site, mask, without(b, own, named), without(b, named_here, agreeing), absent];
        Probe::Mask.emit(b, &args);
        None
    });
}

fn without(b: &mut Builder, lanes: Value, others: Value) -> Value {
    let rest = b.not(others);
    b.binary(Binary::And, lanes, rest)
}

/// Keeps Lamport's clock for each lane: lanes that synchronise go on from the latest of theirs.
fn probe_order(kernel: &mut Function, polls: &[Value], warp_size: u32) {
    let whole = u64::MAX >> (64 - warp_size);
    let syncs = kernel.body().filter(|&value| kernel[value].op == Op::Warp(Warp::Sync));
    let may_differ =
        syncs.map(|it| kernel.as_constant(kernel[it].args[0])).any(|it| it.is_none_or(|it| it & whole != whole));
    let signals =
        |value: Value| matches!(kernel[value].op, Op::Atomic(..)) || kernel[value].flags.contains(Flags::VOLATILE);
    let may_signal = kernel.body().any(signals);
    let clock = Variable::new(kernel, Type::I32);
    kernel.rewrite(|b, value| {
        match b.function[value].op {
            op if op.is_barrier() => clock.clear(b),
            // One lane may have waited for its whole warp.
            Op::Warp(_) if !polls.is_empty() => Probe::OwnOrder.emit(b, &[]),
            Op::Warp(Warp::Sync) => {
                let (mask, mut latest) = (b.function[value].args[0], clock.get(b));
                if may_differ {
                    latest = b.emit(Op::Warp(Warp::Reduce(Binary::UMax)), Type::I32, &[mask, latest]);
                }
                let (next, limit) = (b.binary_with(Binary::Add, latest, 1), b.constant(Type::I32, u16::MAX.into()));
                let has_room = b.compare(Compare::ULt, latest, limit);
                let next = b.select(has_room, next, limit);
                clock.set(b, next);
                Probe::WarpClock.emit(b, &[next]);
            }
            Op::Fence(_) if may_signal => Probe::OwnOrder.emit(b, &[]),
            _ if polls.contains(&value) => Probe::OwnOrder.emit(b, &[]),
            _ => {}
        }
        None
    });
    ssa::promote(kernel);
}
