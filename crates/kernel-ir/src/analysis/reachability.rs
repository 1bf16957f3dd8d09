//! Which blocks lead to which.

use std::collections::BTreeSet;

use crate::{BlockId, Function};

pub fn successors(function: &Function, block: BlockId) -> impl Iterator<Item = BlockId> {
    function[block].terminator.edges().iter().map(|edge| edge.target)
}

/// These blocks, and all that steps lead to from them.
pub fn flood<I>(starts: impl IntoIterator<Item = BlockId>, step: impl Fn(BlockId) -> I) -> BTreeSet<BlockId>
where
    I: IntoIterator<Item = BlockId>,
{
    let (mut pending, mut found) = (Vec::from_iter(starts), BTreeSet::new());
    while let Some(block) = pending.pop() {
        if found.insert(block) {
            pending.extend(step(block));
        }
    }
    found
}

/// The blocks that can be reached from `starts` without entering `stop`, in order.
pub fn reachable(function: &Function, starts: &[BlockId], stop: BlockId) -> Vec<BlockId> {
    let may_enter = |block: &BlockId| *block != stop;
    let onward = |block| successors(function, block).filter(may_enter);
    flood(starts.iter().copied().filter(may_enter), onward).into_iter().collect()
}
