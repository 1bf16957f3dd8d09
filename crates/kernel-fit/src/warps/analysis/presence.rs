//! Which threads may get to a block, as only lane 0 does in `if (lane == 0) sums[warp] = total`.

use kernel_ir::{BlockId, Function, Terminator, Value};

use super::{Flow, ThreadValues};
use crate::analysis::implied_by;
use crate::warps::shape::Shape;

impl Flow {
    /// The ranks of the threads that may reach a block.
    pub fn threads_at(&self, function: &Function, values: &ThreadValues, shape: Shape, block: BlockId) -> Vec<u32> {
        let conditions = self.conditions_at(function, block);
        let may_be_met = |rank, &(condition, holds): &(Value, bool)| {
            values.in_thread(function, condition, rank).is_none_or(|bits| (bits != 0) == holds)
        };
        (0..shape.threads()).filter(|&rank| conditions.iter().all(|it| may_be_met(rank, it))).collect()
    }

    /// The branches whose one side leads to a block: each with its condition, and whether that holds there.
    pub fn guards_of<'a>(
        &'a self,
        function: &'a Function,
        block: BlockId,
    ) -> impl Iterator<Item = (BlockId, Value, bool)> + 'a {
        std::iter::successors(Some(block), |&below| self.dominators.parent(below)).filter_map(|dominator| {
            let mut entries = self.cfg.predecessors(dominator).iter().filter(|&&from| from < dominator);
            let from = *entries.next().filter(|_| entries.next().is_none())?;
            let Terminator::Branch(condition, [if_true, _]) = &function[from].terminator else { return None };
            Some((from, *condition, if_true.target == dominator))
        })
    }

    /// What is true or false in every thread that reaches a block.
    pub fn conditions_at(&self, function: &Function, block: BlockId) -> Vec<(Value, bool)> {
        self.guards_of(function, block)
            .flat_map(|(_, condition, holds)| implied_by(function, condition, holds))
            .collect()
    }
}
