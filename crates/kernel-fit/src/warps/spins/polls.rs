//! Tells a loop that waits for another thread from one that gets on by itself.

use std::ops::Range;

use kernel_ir::analysis::{Sources, successors};
use kernel_ir::{Atomic, Binary, BlockId, Function, Op, Value};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::warps::analysis::{Study, blocks_in};

/// A counted loop with more instructions does work of its own, and a shorter one is a wait with a limit.
const LONGEST_WAIT: usize = 40;

pub struct Loop<'a> {
    pub function: &'a Function,
    pub study: &'a Study<'a>,
    pub sources: &'a Sources<'a>,
    pub blocks: &'a Range<BlockId>,
}

/// A read that a loop repeats until another thread has changed the memory.
#[derive(Clone, Copy)]
pub struct Poll {
    pub value: Value,
    /// It tries another place in each iteration, as for any free slot of a pool.
    pub moves: bool,
}

impl Loop<'_> {
    /// The loop's polls, and all the values that decide when it ends.
    pub fn polls(&self) -> (Vec<Poll>, FxHashSet<Value>) {
        let function = self.function;
        let has_fence = self.body().any(|value| matches!(function[value].op, Op::Fence(_)));
        let reads: Vec<Value> = self.body().filter(|&value| self.may_poll(value, has_fence)).collect();
        let always_waits = |block| self.is_in_every_iteration(block) && self.has_barrier(block);
        if reads.is_empty() || blocks_in(self.blocks).any(always_waits) || reads.iter().any(|&it| self.is_retried(it)) {
            return Default::default();
        }
        let (deciding, mut moving) = (self.deciding_values(), FxHashMap::default());
        let mut address_moves = |access: Value| self.moves(function[access].args[0], &mut moving);
        let is_counted = function[self.blocks.start].params.iter().any(|it| deciding.contains(it) && self.counts(*it));
        let mut accesses = self.body().filter(|value| self.study.accesses[value.index()].is_some());
        let works = is_counted && (self.body().count() > LONGEST_WAIT || accesses.any(&mut address_moves));

        let polls = reads.into_iter().filter(|read| deciding.contains(read));
        let polls = polls.map(|value| Poll { value, moves: address_moves(value) });
        let waits = |poll: &Poll| if poll.moves { self.claims(poll.value) } else { !works };
        (polls.filter(waits).collect(), deciding)
    }

    fn body(&self) -> impl Iterator<Item = Value> {
        blocks_in(self.blocks).flat_map(|block| self.function[block].body.iter().copied())
    }

    fn is_inside(&self, value: Value) -> bool {
        self.blocks.contains(&self.study.defining_block(value))
    }

    fn is_in_every_iteration(&self, block: BlockId) -> bool {
        self.study.flow.dominators.dominates(block, BlockId(self.blocks.end.0 - 1))
    }

    fn has_barrier(&self, block: BlockId) -> bool {
        self.function[block].body.iter().any(|&value| self.function[value].op.is_barrier())
    }

    fn may_poll(&self, value: Value, has_fence: bool) -> bool {
        let (function, inst) = (self.function, &self.function[value]);
        let Some(access) = self.study.accesses[value.index()] else { return false };
        match inst.op {
            Op::Load { .. } => access.is_volatile || has_fence,
            Op::Store { .. } | Op::Atomic(Atomic::Store, _) => false,
            // An addition draws a ticket, unless it adds nothing or the loop takes it back, as from a semaphore.
            Op::Atomic(Atomic::Add | Atomic::FAdd, _) => {
                let undoes = |other: Value| function[other].op == inst.op && function[other].args[0] == inst.args[0];
                function.as_constant(inst.args[1]) == Some(0) || self.body().any(|it| it != value && undoes(it))
            }
            _ => true,
        }
    }

    /// Whether it swaps a constant in, as for a lock.
    fn claims(&self, poll: Value) -> bool {
        let inst = &self.function[poll];
        matches!(inst.op, Op::Atomic(Atomic::CompareExchange | Atomic::Exchange, _))
            && self.function.as_constant(inst.args[1]).is_some()
    }

    /// Whether each iteration does a compare-and-swap with what it last read. That fails only if another succeeds.
    fn is_retried(&self, swap: Value) -> bool {
        let (function, inst) = (self.function, &self.function[swap]);
        let is_read = |value: Value| {
            let is_access = self.study.accesses[value.index()].is_some() && self.is_inside(value);
            is_access && function[value].args[0] == inst.args[0]
        };
        matches!(inst.op, Op::Atomic(Atomic::CompareExchange, _))
            && self.is_in_every_iteration(self.study.defining_block(swap))
            && {
                let expected = self.original(inst.args[1]);
                is_read(self.next(expected).map_or(expected, |next| self.original(next)))
            }
    }

    /// Looks through casts, and through parameters that merge nothing.
    fn original(&self, value: Value) -> Value {
        match (self.function[value].op, self.sources.of(value)) {
            (Op::Cast(_) | Op::Param, [first, rest @ ..]) if rest.iter().all(|it| it == first) => self.original(*first),
            _ => value,
        }
    }

    /// What a parameter of the header holds in the next iteration.
    fn next(&self, param: Value) -> Option<Value> {
        let index = self.function[self.blocks.start].params.iter().position(|&it| it == param)?;
        Some(self.function[BlockId(self.blocks.end.0 - 1)].terminator.edges()[0].args[index])
    }

    fn counts(&self, param: Value) -> bool {
        self.next(param).map(|next| &self.function[self.original(next)]).is_some_and(|next| {
            matches!(next.op, Op::Binary(Binary::Add | Binary::Sub) | Op::Offset { .. }) && next.args.contains(&param)
        })
    }

    /// Whether each iteration computes the value anew from something that changes.
    fn moves(&self, value: Value, known: &mut FxHashMap<Value, bool>) -> bool {
        if !self.is_inside(value) {
            return false;
        }
        if let Some(&answer) = known.get(&value) {
            return answer;
        }
        // A parameter of an inner loop leads back to itself, and then what enters that loop decides.
        known.insert(value, true);
        let (inst, sources) = (&self.function[value], self.sources.of(value));
        let answer = match inst.op {
            _ if let Some(next) = self.next(value) => !self.may_be(next, value),
            Op::Param => sources.iter().all(|&source| self.moves(source, known)),
            _ => sources.iter().any(|&source| self.moves(source, known)),
        };
        known.insert(value, answer);
        answer
    }

    /// Whether some path passes `param` on to `value` unchanged.
    fn may_be(&self, value: Value, param: Value) -> bool {
        let (mut pending, mut seen) = (vec![value], FxHashSet::default());
        while let Some(value) = pending.pop() {
            let is_choice = matches!(self.function[value].op, Op::Param | Op::Select) && self.next(value).is_none();
            if seen.insert(value) && is_choice && self.is_inside(value) {
                pending.extend(self.sources.of(value));
            }
        }
        seen.contains(&param)
    }

    /// All that the exits depend on, by data or by control.
    fn deciding_values(&self) -> FxHashSet<Value> {
        let (function, flow) = (self.function, self.study.flow);
        let condition = |block: BlockId| function[block].terminator.operand();
        // Every thread leaves an inner loop in the end, so its branches do not decide who gets past it.
        let encloses = |branch, block| flow.loops_around(branch).all(|blocks| blocks.contains(&block));
        let mut pending = Vec::new();
        for exit in blocks_in(self.blocks).filter(|&it| successors(function, it).any(|to| !self.blocks.contains(&to))) {
            let guards = flow.guards_of(function, exit).filter(|_| !self.is_in_every_iteration(exit));
            let guards = guards.filter(|&(branch, ..)| self.blocks.contains(&branch) && encloses(branch, exit));
            pending.extend(guards.map(|(_, condition, _)| condition).chain(condition(exit)));
        }
        let mut deciding = FxHashSet::default();
        while let Some(value) = pending.pop() {
            if !deciding.insert(value) || !self.is_inside(value) || self.study.accesses[value.index()].is_some() {
                continue;
            }
            pending.extend(self.sources.of(value));
            let join = self.study.defining_block(value);
            if function[value].op == Op::Param && join != self.blocks.start && self.original(value) == value {
                let between = blocks_in(&(flow.dominators.parent(join).unwrap_or(join)..join));
                let chooses =
                    |&branch: &BlockId| encloses(branch, join) || flow.cfg.predecessors(join).contains(&branch);
                pending.extend(between.filter(chooses).filter_map(condition));
            }
        }
        deciding
    }
}
