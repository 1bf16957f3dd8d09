//! Older programs count on the lanes of a warp running in step, and mark the shared memory that they pass through
//! `volatile`:
//!
//! ```text
//! if (t < 32) { s[t] += s[t + 32]; s[t] += s[t + 16]; … }
//! ```
//!
//! So the lanes that are together synchronise between two accesses of which one is volatile and one is a write.

use kernel_ir::cfg::Cfg;
use kernel_ir::{Atomic, BlockId, Flags, Function, Op, Space, Value, Warp};

use super::analysis::{Flow, blocks_in, successors};
use super::sites::{Meeting, emit_together, meeting};
use super::variables::homes;

bitflags::bitflags! {
    /// Kinds of access to shared memory.
    #[derive(Clone, Copy, Default, PartialEq)]
    struct Accesses: u8 {
        const ANY = 1;
        const WRITE = 1 << 1;
        const VOLATILE = 1 << 2;
        const VOLATILE_WRITE = 1 << 3;
    }
}

impl Accesses {
    fn of(function: &Function, value: Value) -> Self {
        let inst = &function[value];
        let is_write = match inst.op {
            Op::Load { .. } | Op::Atomic(Atomic::Load, _) => false,
            Op::Store { .. } | Op::Atomic(..) => true,
            _ => return Self::empty(),
        };
        if function[inst.args[0]].ty.space() != Some(Space::Shared) {
            return Self::empty();
        }
        let is_volatile = inst.flags.contains(Flags::VOLATILE);
        let mut access = Self::ANY;
        access.set(Self::WRITE, is_write);
        access.set(Self::VOLATILE, is_volatile);
        access.set(Self::VOLATILE_WRITE, is_volatile && is_write);
        access
    }

    fn conflict_with(self, other: Self) -> bool {
        let one_way = |x: Self, y: Self| {
            x.contains(Self::VOLATILE_WRITE) && !y.is_empty() || x.contains(Self::VOLATILE) && y.contains(Self::WRITE)
        };
        one_way(self, other) || one_way(other, self)
    }
}

fn is_volatile_access(function: &Function, value: Value) -> bool {
    Accesses::of(function, value).contains(Accesses::VOLATILE)
}

pub fn is_used(function: &Function) -> bool {
    function.body().any(|value| is_volatile_access(function, value))
}

/// Gives whether threads may spin until another writes a flag. Such a loop gets a site too, so that it can yield.
pub fn synchronise(function: &mut Function) -> bool {
    if !is_used(function) {
        return false;
    }
    let polls = polls(function);
    let on_entry = accesses_on_entry(function);
    let (mut block, mut pending) = (None, Accesses::empty());
    function.rewrite(|b, value| {
        if block.replace(b.block) != Some(b.block) {
            pending = on_entry[b.block.index()];
        }
        let access = Accesses::of(b.function, value);
        if access.conflict_with(pending) || polls.contains(&value) {
            emit_together(b, Warp::Sync, &[]);
            pending = Accesses::empty();
        }
        pending |= access;
        None
    });
    !polls.is_empty()
}

/// For each block, the accesses since the last barrier. Synchronising in one block does not clear them for the next,
/// where other lanes may join.
fn accesses_on_entry(function: &Function) -> Vec<Accesses> {
    let after = |pending: Accesses, &value: &Value| match meeting(function, value) {
        Some(Meeting::Block) => Accesses::empty(),
        _ => pending | Accesses::of(function, value),
    };
    let mut on_entry = vec![Accesses::empty(); function.blocks.len()];
    let mut pending: Vec<BlockId> = Cfg::new(function).order().iter().rev().copied().collect();
    while let Some(block) = pending.pop() {
        let on_exit = function[block].body.iter().fold(on_entry[block.index()], after);
        for next in successors(function, block) {
            if !on_entry[next.index()].contains(on_exit) {
                on_entry[next.index()] |= on_exit;
                pending.push(next);
            }
        }
    }
    on_entry
}

/// The volatile loads that a loop without a barrier repeats at one address, to decide whether it ends.
fn polls(function: &mut Function) -> Vec<Value> {
    let flow = Flow::new(function);
    let (function, homes) = (&*function, homes(function));
    let mut polls = Vec::new();
    for blocks in &flow.loops {
        let mut body = blocks_in(blocks).flat_map(|block| &function[block].body);
        if body.any(|&value| meeting(function, value) == Some(Meeting::Block)) {
            continue;
        }
        let is_inside = |value: Value| homes[value.index()].is_some_and(|home| blocks.contains(&home));
        let exits = blocks_in(blocks).filter(|&block| successors(function, block).any(|to| !blocks.contains(&to)));
        let mut deciding: Vec<Value> = exits.filter_map(|block| function[block].terminator.operand()).collect();
        let mut seen = rustc_hash::FxHashSet::default();
        while let Some(value) = deciding.pop() {
            if !is_inside(value) || !seen.insert(value) {
                continue;
            }
            if !is_volatile_access(function, value) {
                deciding.extend(&function[value].args);
            } else if !is_inside(function[value].args[0]) {
                polls.push(value);
            }
        }
    }
    polls
}
