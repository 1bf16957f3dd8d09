//! Peels the first iteration off a simple grid-stride loop. NVIDIA's compiler unrolls such a loop, and first divides to
//! count its iterations. Most launches have a thread for each element, and so end before the division.

use kernel_ir::analysis::{Sources, successors};
use kernel_ir::{BlockId, Function, Inst, Op, Query, Value};

pub fn run(function: &mut Function) {
    let is_grid_size = |inst: &Inst| matches!(inst.op, Op::Query(Query::GridSize, _));
    let is_from_grid = Sources::new(function).derived_from(is_grid_size, |inst| inst.op.is_pure());
    let strides = |block: BlockId| {
        successors(function, block).any(|to| to == block)
            && function[block].terminator.operand().is_some_and(|condition| is_from_grid[condition.index()])
    };
    let loops = Vec::from_iter(function.block_ids().filter(|&block| strides(block) && can_be_copied(function, block)));
    for first in loops {
        let rest = function.copy_blocks(&[first])[&first];
        let edges = function[first].terminator.edges_mut().iter_mut();
        edges.filter(|edge| edge.target == first).for_each(|edge| edge.target = rest);
    }
}

/// No other block uses its values, and it has no convergent operation.
fn can_be_copied(function: &Function, block: BlockId) -> bool {
    let own = &function[block];
    let is_plain = |&value: &Value| {
        function[value].op.is_pure() || matches!(function[value].op, Op::Load { .. } | Op::Store { .. })
    };
    let mut uses = function.block_ids().filter(|&other| other != block).flat_map(|other| function.uses_in(other));
    own.body.iter().all(is_plain) && !uses.any(|value| own.params.contains(&value) || own.body.contains(&value))
}
