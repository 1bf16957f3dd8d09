//! Which threads may get to a block, as only lane 0 does in `if (lane == 0) sums[warp] = total`.

use kernel_ir::{Binary, BlockId, Function, Op, Terminator, Value};

use super::{Analysis, Flow};
use crate::warps::shape::Shape;

impl Analysis {
    /// By rank.
    pub fn may_reach(&self, function: &Function, shape: Shape, block: BlockId) -> Vec<bool> {
        let conditions = conditions(function, &self.flow, block);
        let may_be_met = |rank, &(condition, holds): &(Value, bool)| {
            self.thread_values.in_thread(function, condition, rank).is_none_or(|bits| (bits != 0) == holds)
        };
        (0..shape.threads()).map(|rank| conditions.iter().all(|it| may_be_met(rank, it))).collect()
    }
}

/// What is true or false in every thread that reaches a block.
fn conditions(function: &Function, flow: &Flow, block: BlockId) -> Vec<(Value, bool)> {
    let mut pending = Vec::new();
    for dominator in std::iter::successors(Some(block), |&below| flow.dominators.parent(below)) {
        if let &[from] = flow.cfg.predecessors(dominator)
            && let Terminator::Branch(condition, [if_true, _]) = &function[from].terminator
        {
            pending.push((*condition, if_true.target == dominator));
        }
    }
    let mut known = Vec::new();
    while let Some((condition, holds)) = pending.pop() {
        match (function[condition].op, holds) {
            (Op::Binary(Binary::And), true) | (Op::Binary(Binary::Or), false) => {
                pending.extend(function[condition].args.iter().map(|&part| (part, holds)));
            }
            _ => known.push((condition, holds)),
        }
    }
    known
}
