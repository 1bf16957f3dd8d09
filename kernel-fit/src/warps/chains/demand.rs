//! Which threads may use a value, as only lane 0 does in `if (lane == 0) sums[warp] = total`.

use kernel_ir::{Binary, BlockId, Function, Op, Terminator, Value};

use crate::warps::analysis::Analysis;
use crate::warps::shape::Shape;

/// The ranks of the threads in which an instruction other than `members` may use `value`.
pub fn ranks(function: &Function, analysis: &Analysis, shape: Shape, value: Value, members: &[Value]) -> Vec<u32> {
    let uses_value = |&block: &BlockId| {
        let mut others = function[block].body.iter().filter(|user| !members.contains(user));
        others.any(|&user| function[user].args.contains(&value))
            || function[block].terminator.uses().any(|it| it == value)
    };
    let users: Vec<_> =
        function.block_ids().filter(uses_value).map(|user| conditions(function, analysis, user)).collect();
    let may_reach = |rank, conditions: &Vec<(Value, bool)>| {
        conditions.iter().all(|&(condition, holds)| {
            analysis.thread_values.in_thread(function, condition, rank).is_none_or(|bits| (bits != 0) == holds)
        })
    };
    (0..shape.threads()).filter(|&rank| users.iter().any(|conditions| may_reach(rank, conditions))).collect()
}

/// What is true or false in every thread that reaches a block.
fn conditions(function: &Function, analysis: &Analysis, block: BlockId) -> Vec<(Value, bool)> {
    let flow = &analysis.flow;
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
