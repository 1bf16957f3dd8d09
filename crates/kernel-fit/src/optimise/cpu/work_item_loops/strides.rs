//! Makes the threads of a block take a strided loop iteration by iteration, as they do on a GPU.
//!
//! In `for (i = thread; i < n; i += stride)` neighbouring threads read neighbouring elements. A CPU that runs each
//! thread to its end instead uses a sliver of every cache line and page, and with a power of two as the stride they
//! all fall in one set of the cache. A [`Op::Cut`] ends each iteration, so the loop over threads goes inside this loop:
//!
//! ```text
//! offset = 0; do { if (thread + offset < n) body; cut; offset += stride; } while (first thread + offset < n);
//! ```
//!
//! An iteration in which all threads have work runs a copy of the body without the test, since a driver turns the test
//! into masks. On AMD's processors with AVX2, that makes a streaming kernel several times slower.

use std::collections::BTreeSet;

use kernel_ir::analysis::{Cfg, LoopForest, Sources};
use kernel_ir::simplify;
use kernel_ir::{
    Binary, BlockId, Builder, Cast, Compare, Edge, Flags, Function, Inst, Op, Query, Terminator, Type, Value,
};

use super::emit::without_wrap;
use crate::Facts;
use crate::analysis::{Range, Ranges};
use crate::regions;

/// Each loop costs an analysis of the whole kernel.
const MOST_LOOPS: usize = 8;
const MOST_BLOCKS: usize = 500;
/// The instructions of a body that is copied. A larger one hides the cost of its masks.
const MOST_COPIED: usize = 200;

pub fn run(kernel: &mut Function, block: [u32; 3], facts: &Facts) {
    if kernel.blocks.len() > MOST_BLOCKS || !Cfg::new(kernel).has_loop() {
        return;
    }
    for _ in 0..MOST_LOOPS {
        let mut candidate = kernel.clone();
        bypass_empty_latches(&mut candidate);
        regions::isolate_barriers_and_exit(&mut candidate);
        let Some(found) = Finder::new(&candidate, facts).and_then(|finder| finder.first()) else { return };
        found.transform(&mut candidate, block);
        simplify::run(&mut candidate);
        *kernel = candidate;
    }
}

/// The pass for warps gives a loop's back edge a block of its own, which hides the test at the loop's end.
fn bypass_empty_latches(kernel: &mut Function) {
    for block in kernel.block_ids() {
        let Terminator::Branch(_, [again, _]) = &kernel[block].terminator else { continue };
        let latch = &kernel[again.target];
        if let Terminator::Jump(back) = &latch.terminator
            && back.target <= block
            && latch.params.is_empty()
            && latch.body.is_empty()
        {
            kernel[block].terminator.edges_mut()[0] = back.clone();
        }
    }
    simplify::sort_blocks(kernel);
}

struct Strided {
    /// Ends in the test that skips the loop, if there is one. All threads of the block reach it.
    guard: BlockId,
    /// Lies between the guard and the header, or is the guard.
    preheader: BlockId,
    header: BlockId,
    latch: BlockId,
    blocks: BTreeSet<BlockId>,
    /// Among the header's parameters.
    counter: usize,
    stride: Value,
    limit: Value,
}

struct Finder<'f> {
    kernel: &'f Function,
    cfg: Cfg,
    loops: LoopForest,
    ranges: Ranges,
    /// By value: whether it may differ within a block.
    is_varying: Vec<bool>,
    /// The blocks that the threads may not reach together.
    apart: BTreeSet<BlockId>,
}

impl<'f> Finder<'f> {
    fn new(kernel: &'f Function, facts: &Facts) -> Option<Self> {
        let varies = |inst: &Inst| matches!(inst.op, Op::Query(Query::ThreadIndex, _)) || !inst.op.is_pure();
        let mut is_varying: Vec<bool> = kernel.values.iter().map(varies).collect();
        kernel.params().iter().for_each(|param| is_varying[param.index()] = false);
        Sources::new(kernel).spread(&mut is_varying, |_| true);
        let cfg = Cfg::new(kernel);
        let forks =
            regions::forks(kernel, &cfg)?.into_iter().filter(|fork| !fork.steers && is_varying[fork.condition.index()]);
        let apart = forks.flat_map(|fork| fork.between).collect();
        Some(Self { kernel, loops: LoopForest::new(&cfg), cfg, ranges: Ranges::new(kernel, facts), is_varying, apart })
    }

    fn first(&self) -> Option<Strided> {
        self.kernel.block_ids().filter_map(|header| self.at(header)).find(|found| self.is_self_contained(found))
    }

    fn at(&self, header: BlockId) -> Option<Strided> {
        let (kernel, &[preheader, latch]) = (self.kernel, self.cfg.predecessors(header)) else { return None };
        let Terminator::Branch(again, [back, _]) = &kernel[latch].terminator else { return None };
        let (next, limit) = less_than(kernel, *again).filter(|_| latch >= header && back.target == header)?;
        let counter = back.args.iter().position(|&arg| arg == next)?;
        let stride = step_of(kernel, kernel[header].params[counter], next)?;
        let start = edge_to(kernel, preheader, header).args[counter];

        let guard = match (&kernel[preheader].terminator, self.cfg.predecessors(preheader)) {
            (Terminator::Jump(_), &[guard]) if self.apart.contains(&preheader) => guard,
            _ => preheader,
        };
        let [starts, strides, limits] = [start, stride, limit].map(|value| self.ranges.at(kernel, value, guard));
        let tests_start = match &kernel[guard].terminator {
            Terminator::Branch(enters, [inside, _]) => {
                less_than(kernel, *enters) == Some((start, limit)) && [preheader, header].contains(&inside.target)
            }
            _ => starts.high < limits.low,
        };
        // Then no sum of two overflows, and signed and unsigned comparisons agree.
        let is_small = |range: Range| range.is_non_negative() && range.high <= 1 << (kernel[start].ty.bits() - 2);
        // The stride's range must hold for the threads that fail the guard too.
        let rests_on_guard = || {
            kernel[preheader].body.contains(&stride)
                && kernel.as_constant(limit).is_none()
                && Sources::new(kernel).behind(vec![stride], |_| true)[limit.index()]
        };
        (tests_start
            && !self.apart.contains(&guard)
            && [Range::new(starts.low, starts.high + 1), strides, limits].into_iter().all(is_small)
            && ![stride, limit].iter().any(|value| self.is_varying[value.index()])
            && self.is_varying[start.index()]
            && !rests_on_guard()
            && self.grows_with_thread(start))
        .then(|| Strided {
            guard,
            preheader,
            header,
            latch,
            blocks: self.loops.around(header).last().expect("it heads a loop").blocks.clone(),
            counter,
            stride,
            limit,
        })
    }

    /// Whether the block's first thread has the least value, and its last thread the greatest.
    fn grows_with_thread(&self, value: Value) -> bool {
        let inst = &self.kernel[value];
        let is_exact = inst.flags.contains(Flags::NO_SIGNED_WRAP);
        let has_positive_factor = || self.kernel.as_constant(inst.args[1]).is_some_and(|bits| inst.ty.signed(bits) > 0);
        let is_non_negative = || self.ranges.at(self.kernel, inst.args[0], BlockId::ENTRY).is_non_negative();
        let keeps_order = match inst.op {
            _ if !self.is_varying[value.index()] => return true,
            Op::Query(..) | Op::Cast(Cast::SExt) => true,
            Op::Cast(Cast::ZExt) => is_non_negative(),
            Op::Binary(Binary::Add) => is_exact,
            Op::Binary(Binary::Mul | Binary::Shl) => is_exact && has_positive_factor(),
            _ => false,
        };
        keeps_order && inst.args.iter().all(|&arg| self.grows_with_thread(arg))
    }

    /// Whether the loop has one exit, hands on only what it carries between iterations, and has no second counter,
    /// which would no longer be seen to step with the thread.
    fn is_self_contained(&self, found: &Strided) -> bool {
        let (kernel, blocks) = (self.kernel, &found.blocks);
        let exits =
            blocks.iter().flat_map(|&it| kernel[it].terminator.edges()).filter(|it| !blocks.contains(&it.target));
        let inner: BTreeSet<Value> =
            blocks.iter().flat_map(|&it| kernel[it].params.iter().chain(&kernel[it].body)).copied().collect();
        let [back, exit] = kernel[found.latch].terminator.edges() else { return false };
        let carried = || found.carried(&kernel[found.header].params).zip(found.carried(&back.args));
        let used = kernel.block_ids().filter(|block| !blocks.contains(block)).flat_map(|block| kernel.uses_in(block));
        let is_counter = |(param, next)| step_of(kernel, param, next).is_some_and(|step| !inner.contains(&step));
        let can_be_hoisted = |&value: &Value| kernel[value].op.is_pure() && !kernel.may_trap(&kernel[value]);
        exits.count() == 1
            && !inner.contains(&found.stride)
            && !inner.contains(&found.limit)
            && used
                .chain(exit.args.iter().copied())
                .all(|it| !inner.contains(&it) || carried().any(|(_, next)| next == it))
            && !carried().any(|it| is_counter(it) || kernel[it.0].ty.space().is_some())
            && (found.preheader == found.guard || kernel[found.preheader].body.iter().all(can_be_hoisted))
    }
}

impl Strided {
    fn carried<'a>(&'a self, values: &'a [Value]) -> impl Iterator<Item = Value> {
        values.iter().enumerate().filter(|&(index, _)| index != self.counter).map(|(_, &value)| value)
    }

    fn transform(&self, kernel: &mut Function, block: [u32; 3]) {
        let initial = edge_to(kernel, self.preheader, self.header).args.clone();
        let (start, ty) = (initial[self.counter], kernel[initial[self.counter]].ty);
        if self.preheader != self.guard {
            let hoisted = std::mem::take(&mut kernel[self.preheader]).body;
            // Their flags may rest on the guard.
            hoisted.iter().for_each(|&value| kernel[value].flags &= Flags::IN_BOUNDS);
            kernel[self.guard].body.extend(hoisted);
        }
        let [back, exit] = <[Edge; 2]>::try_from(kernel[self.latch].terminator.edges().to_vec()).expect("it branches");
        let next: Vec<Value> = self.carried(&back.args).collect();
        let mut last = std::mem::take(&mut kernel[self.guard].terminator);
        last.edges_mut()[0] = exit;

        let b = &mut kernel.at(self.guard);
        let [first, greatest] = [[0; 3], block.map(|size| size - 1)].map(|thread| in_thread(b, start, thread));
        let state: Vec<Value> = [b.constant(ty, 0)].into_iter().chain(self.carried(&initial)).collect();
        let results = b.repeat(&state, |b, state| {
            let index = without_wrap(b, Binary::Add, start, state[0]);
            let (join, carried) = b.block_like(&next);
            let mut args = state[1..].to_vec();
            args.insert(self.counter, index);
            b.function.at(self.latch).jump(join, &next);
            if let Some(copy) = self.copy_if_small(b.function) {
                let (greatest, partial) = (without_wrap(b, Binary::Add, greatest, state[0]), b.function.add_block());
                let is_full = b.compare(Compare::SLt, greatest, self.limit);
                b.branch(is_full, Edge::new(copy, &args), Edge::new(partial, &[]));
                // The two get a loop over threads each. Within one, LLVM would fold them together again.
                b.block = partial;
                b.emit(Op::Cut, Type::Void, &[]);
            }
            let is_active = b.compare(Compare::SLt, index, self.limit);
            b.branch(is_active, Edge::new(self.header, &args), Edge::new(join, &state[1..]));
            b.block = join;
            b.emit(Op::Cut, Type::Void, &[]);
            let offset = without_wrap(b, Binary::Add, state[0], self.stride);
            let least = without_wrap(b, Binary::Add, first, offset);
            (b.compare(Compare::SLt, least, self.limit), [offset].into_iter().chain(carried).collect())
        });
        b.terminate(last);
        self.hand_on(kernel, &next, &results[1..]);
    }

    /// Gives the header of a copy of the body.
    fn copy_if_small(&self, kernel: &mut Function) -> Option<BlockId> {
        let size: usize = self.blocks.iter().map(|&block| kernel[block].body.len()).sum();
        (size <= MOST_COPIED).then(|| kernel.copy_blocks(&Vec::from_iter(self.blocks.iter().copied()))[&self.header])
    }

    /// Code after the loop takes what the last iteration left, in place of what the thread's own last iteration
    /// computed.
    fn hand_on(&self, kernel: &mut Function, computed: &[Value], left: &[Value]) {
        let inner: Vec<Value> =
            self.blocks.iter().flat_map(|&it| kernel[it].params.iter().chain(&kernel[it].body)).copied().collect();
        let map =
            |value| computed.iter().position(|&it| it == value && inner.contains(&it)).map_or(value, |it| left[it]);
        for block in kernel.block_ids().filter(|block| !self.blocks.contains(block)) {
            for value in kernel[block].body.clone() {
                kernel[value].args.iter_mut().for_each(|arg| *arg = map(*arg));
            }
            kernel[block].terminator.map_uses(map);
        }
    }
}

fn in_thread(b: &mut Builder, value: Value, thread: [u32; 3]) -> Value {
    let mut inst = b.function[value].clone();
    match inst.op {
        Op::Query(Query::ThreadIndex, axis) => b.constant(inst.ty, thread[axis as usize].into()),
        Op::Binary(Binary::Add | Binary::Mul | Binary::Shl) | Op::Cast(_) => {
            inst.args.iter_mut().for_each(|arg| *arg = in_thread(b, *arg, thread));
            b.push(inst)
        }
        _ => value,
    }
}

fn edge_to(kernel: &Function, from: BlockId, to: BlockId) -> &Edge {
    kernel[from].terminator.edges().iter().find(|edge| edge.target == to).expect("it is a predecessor")
}

fn less_than(kernel: &Function, condition: Value) -> Option<(Value, Value)> {
    let inst = &kernel[condition];
    matches!(inst.op, Op::Compare(Compare::SLt | Compare::ULt)).then(|| (inst.args[0], inst.args[1]))
}

/// What `next` adds to `param`.
fn step_of(kernel: &Function, param: Value, next: Value) -> Option<Value> {
    let inst = &kernel[next];
    let side = (0..2).find(|&side| inst.op == Op::Binary(Binary::Add) && inst.args[side] == param)?;
    Some(inst.args[1 - side])
}
