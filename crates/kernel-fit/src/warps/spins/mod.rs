//! Finds the loops in which a thread spins until another thread of its block writes: locks, flags and semaphores.
//!
//! ```text
//! while (atomicCAS(lock, 0, 1) != 0) {}   count++;   atomicExch(lock, 0);
//! ```
//!
//! A driver runs a block's threads as the lanes of a vector, or one after another, so the one that holds the lock does
//! not go on while another spins. In the state machine a thread yields in each iteration.

mod look_back;
mod polls;

use std::collections::BTreeSet;
use std::ops::Range;

use kernel_ir::analysis::{Sources, flood, successors};
use kernel_ir::{Atomic, BlockId, Function, Op, Value};

use super::analysis::{Access, Root, Study, blocks_in};
use super::sites::{Participants, site_in};
use polls::{Loop, Poll};

pub struct Spin {
    pub blocks: Range<BlockId>,
    pub polls: Vec<Value>,
    /// The writes that may end it, and that come after it or beside it. Without any, it is enough that all threads
    /// have come to the loop before one starts it.
    pub releases: Vec<Value>,
    /// Only one lane of each warp spins, for the others too.
    pub has_leader: bool,
    /// What a lane may run while others of its warp spin until it has. There lanes are not in step.
    pub critical_section: BTreeSet<Value>,
}

impl Spin {
    /// The blocks that lanes may run from here before a barrier gathers them.
    pub fn until_barrier(&self, function: &Function) -> BTreeSet<BlockId> {
        let no_barrier = |block: &BlockId| !matches!(site_in(function, *block), Some((_, Participants::Block)));
        flood(blocks_in(&self.blocks), |block| successors(function, block).filter(no_barrier))
    }
}

/// Gives none for a loop that waits for another block, another kernel or the host.
pub fn find(study: &Study, is_shape_known: bool) -> Vec<Spin> {
    let (function, flow, sources) = (study.function, study.flow, Sources::new(study.function));
    let spin = |blocks: &Range<BlockId>| {
        let (polls, deciding) = Loop { function, study, sources: &sources, blocks }.polls();
        let finder = Finder { study, blocks, polls: &polls, is_shape_known };
        (!polls.is_empty()).then(|| finder.spin(&Vec::from_iter(deciding)))?
    };
    flow.loops.iter().filter_map(spin).collect()
}

struct Finder<'a> {
    study: &'a Study<'a>,
    blocks: &'a Range<BlockId>,
    polls: &'a [Poll],
    is_shape_known: bool,
}

impl Finder<'_> {
    fn spin(&self, deciding: &[Value]) -> Option<Spin> {
        let Study { function, flow, shape, .. } = *self.study;
        let participants = |block| site_in(function, block).map(|(_, participants)| participants);
        let no_barrier = |block: &BlockId| participants(*block) != Some(Participants::Block);
        let back_from = |blocks: Vec<BlockId>| {
            flood(blocks, |block| flow.cfg.predecessors(block).iter().copied().filter(no_barrier))
        };
        let earlier = back_from(vec![self.blocks.start]);
        let phase = flood(earlier.iter().copied(), |block| successors(function, block).filter(no_barrier));
        let signals = self.signals(&phase);

        let spinners = self.study.threads_at(self.blocks.start);
        let writers = signals.iter().flat_map(|&signal| self.study.threads_at(self.study.defining_block(signal)));
        let involved: BTreeSet<u32> = writers.chain(spinners.iter().copied()).collect();
        if signals.is_empty() || involved.len() <= 1 {
            return None;
        }
        // A warp that is alone with the memory cannot wait for what it writes after it has synchronised.
        let warps_of =
            |ranks: &mut dyn Iterator<Item = &u32>| BTreeSet::from_iter(ranks.map(|it| it / shape.warp_size));
        let is_one_warp = warps_of(&mut involved.iter()).len() == 1;
        let is_passed = |block: &BlockId| {
            no_barrier(block) && !(is_one_warp && !self.blocks.contains(block) && self.gathers_warp(*block))
        };
        let onward = |block| successors(function, block).filter(is_passed);
        // Nor for what it writes on the other side of a branch that all its lanes take alike.
        let may_part = |&block: &BlockId| {
            !is_one_warp || function[block].terminator.operand().is_some_and(|it| self.study.varies_by_lane(it, block))
        };
        let later = flood(blocks_in(self.blocks), onward);
        let beside = flood(earlier.iter().copied().filter(may_part), onward);
        let is_pending =
            |defining: BlockId| later.contains(&defining) || beside.contains(&defining) && !earlier.contains(&defining);
        let releases: Vec<Value> =
            signals.iter().copied().filter(|&signal| is_pending(self.study.defining_block(signal))).collect();
        let is_above =
            |&signal: &Value| self.polls.iter().all(|it| look_back::reads_below(self.study, it.value, signal));
        if !releases.is_empty() && self.is_shape_known && signals.iter().all(is_above) {
            return None;
        }

        let has_leader = warps_of(&mut spinners.iter()).len() == spinners.len();
        let mut critical_section = BTreeSet::new();
        if !has_leader && self.lanes_leave_apart(deciding) {
            let before_release =
                back_from(releases.iter().map(|&release| self.study.defining_block(release)).collect());
            critical_section = self.up_to(&releases, &(&before_release & &self.while_held(&releases, onward)));
        }
        let polls = self.polls.iter().map(|poll| poll.value).collect();
        Some(Spin { blocks: self.blocks.clone(), polls, releases, has_leader, critical_section })
    }

    /// The blocks from the loop on, up to where the lock is evidently given back. Any write may be taken for a release
    /// if its target is unknown, and lanes must be in step again before those.
    fn while_held<I>(&self, releases: &[Value], onward: impl Fn(BlockId) -> I) -> BTreeSet<BlockId>
    where
        I: Iterator<Item = BlockId>,
    {
        let unlocks = Vec::from_iter(releases.iter().copied().filter(|&write| self.unlocks(write)));
        let is_inside = |write: Value| self.blocks.contains(&self.study.defining_block(write));
        if unlocks.iter().any(|&write| is_inside(write) && stores_constant(self.study.function, write)) {
            return blocks_in(self.blocks).collect();
        }
        let goes_on =
            |block| self.blocks.contains(&block) || unlocks.iter().all(|&it| self.study.defining_block(it) != block);
        flood(blocks_in(self.blocks), |block| onward(block).filter(move |_| goes_on(block)))
    }

    /// The instructions of these blocks. Where a block leads to none of them, its last release is the end.
    fn up_to(&self, releases: &[Value], blocks: &BTreeSet<BlockId>) -> BTreeSet<Value> {
        let function = self.study.function;
        let held = |&block: &BlockId| {
            let body = &function[block].body;
            let unlock = body.iter().position(|&it| releases.contains(&it) && self.unlocks(it));
            let is_last = !successors(function, block).any(|next| blocks.contains(&next));
            let end = unlock.or_else(|| body.iter().rposition(|it| is_last && releases.contains(it)));
            &body[..end.filter(|_| !self.blocks.contains(&block)).map_or(body.len(), |last| last + 1)]
        };
        blocks.iter().flat_map(held).copied().collect()
    }

    /// Whether it writes where the loop polls, and what a compare-and-swap there expects.
    fn unlocks(&self, write: Value) -> bool {
        let function = self.study.function;
        let frees = |poll: &Poll| {
            let (poll, write) = (&function[poll.value], &function[write]);
            let is_swap = matches!(poll.op, Op::Atomic(Atomic::CompareExchange, _));
            poll.args[0] == write.args[0] && (!is_swap || write.args.last() == Some(&poll.args[1]))
        };
        self.polls.iter().all(|poll| poll.value != write) && self.polls.iter().any(frees)
    }

    fn gathers_warp(&self, block: BlockId) -> bool {
        let whole = u64::MAX >> (64 - self.study.shape.warp_size);
        match site_in(self.study.function, block) {
            Some((_, Participants::Named(mask))) => {
                self.study.function.as_constant(mask).is_some_and(|it| it & whole == whole)
            }
            Some((_, participants)) => participants == Participants::Together,
            None => false,
        }
    }

    /// The writes in these blocks that a poll may be waiting for.
    fn signals(&self, blocks: &BTreeSet<BlockId>) -> Vec<Value> {
        let Study { function, accesses, .. } = self.study;
        let has_fence = function.body().any(|value| matches!(function[value].op, Op::Fence(_)));
        let ends = |value: Value, write: Access, poll: &Poll| {
            let read = accesses[poll.value.index()].expect("a poll is an access");
            let is_same = write.root == read.root && read.root != Root::Unknown;
            let is_other_variable = !is_same && !write.may_share_root(read) && read.space == kernel_ir::Space::Shared;
            match poll.moves {
                // Only giving a place back helps.
                true => value != poll.value && write.may_share_root(read) && stores_constant(function, value),
                false if write.is_atomic || write.is_volatile => write.space == read.space && !is_other_variable,
                false => is_same || has_fence && write.may_share_root(read),
            }
        };
        let is_signal = |&value: &Value| {
            let write = accesses[value.index()].filter(|it| it.writes && !changes_nothing(function, value));
            write.is_some_and(|write| self.polls.iter().any(|poll| ends(value, write, poll)))
        };
        blocks.iter().flat_map(|&block| function[block].body.iter().copied()).filter(is_signal).collect()
    }

    /// False if all lanes read one place, and compare it with one value.
    fn lanes_leave_apart(&self, deciding: &[Value]) -> bool {
        let (function, start) = (self.study.function, self.blocks.start);
        let varies = |value, user| self.study.varies_by_lane(value, user);
        let is_outside = |value: Value| !self.blocks.contains(&self.study.defining_block(value));
        let is_own = |poll: &Poll| {
            self.study.accesses[poll.value.index()].is_some_and(|access| access.writes)
                || varies(function[poll.value].args[0], self.study.defining_block(poll.value))
        };
        self.polls.iter().any(is_own) || deciding.iter().any(|&value| is_outside(value) && varies(value, start))
    }
}

/// Code from before HIP had atomic loads reads by `atomicAdd(p, 0)`.
fn changes_nothing(function: &Function, write: Value) -> bool {
    let inst = &function[write];
    matches!(inst.op, Op::Atomic(Atomic::Add | Atomic::Or | Atomic::Xor, _))
        && function.as_constant(inst.args[1]) == Some(0)
}

fn stores_constant(function: &Function, write: Value) -> bool {
    use Atomic::{CompareExchange, Exchange, Store};
    let inst = &function[write];
    matches!(inst.op, Op::Store { .. } | Op::Atomic(Store | Exchange | CompareExchange, _))
        && inst.args.last().is_some_and(|&value| function.as_constant(value).is_some())
}
