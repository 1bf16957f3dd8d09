//! Rusticl promises order only within a work-group. On its GPUs a fence waits for earlier accesses, but leaves old data
//! in a multiprocessor's caches. So the loads that may follow a fence, and the stores that may come before one, become
//! `volatile`, which passes those caches by.

use std::collections::BTreeSet;

use kernel_ir::analysis::{Cfg, flood, successors};
use kernel_ir::{BlockId, Flags, Module, Op, Scope, Space, Type};

pub fn run(module: &mut Module) {
    let is_fence = |op| matches!(op, Op::Fence(Scope::Device | Scope::System));
    if !module.instructions().any(|inst| is_fence(inst.op)) {
        return;
    }
    for (index, function) in module.functions.iter_mut().enumerate() {
        let may_fence = |op| is_fence(op) || matches!(op, Op::Call(_));
        // A callee may run on either side of one.
        let has_fence =
            |&block: &BlockId| index > 0 || function[block].body.iter().any(|&it| may_fence(function[it].op));
        let (fences, cfg) = (BTreeSet::from_iter(function.block_ids().filter(has_fence)), Cfg::new(function));
        let after = flood(fences.iter().copied(), |block| successors(function, block));
        let before = flood(fences, |block| cfg.predecessors(block).to_vec());
        function.rewrite(|b, value| {
            let is_ordered = match b.function[value].op {
                Op::Load { .. } => after.contains(&b.block),
                Op::Store { .. } => before.contains(&b.block),
                _ => false,
            };
            if is_ordered && b.ty(b.function[value].args[0]) == Type::Ptr(Space::Global) {
                b.function[value].flags.insert(Flags::VOLATILE);
            }
            None
        });
    }
}
