//! A barrier waits for the threads that pass it by until they have returned, so it sees their last writes. Where they
//! share their last instructions with the others, as when LLVM merges two stores, they get a copy that can run first.

use kernel_ir::analysis::{reachable, successors};
use kernel_ir::{Function, Op, Value};

use crate::warps::analysis::Analysis;
use crate::warps::sites::Participants;

/// Longer code was shared by its author, who then cannot have expected it to run twice.
const MOST_COPIED: usize = 64;

pub fn separate(function: &mut Function, analysis: &Analysis) {
    let flow = &analysis.flow;
    for divergence in analysis.divergences.iter().filter(|divergence| divergence.is_leaving) {
        let side = successors(function, divergence.block).position(|side| !flow.reaches_site(side));
        let side = side.expect("one side leaves");
        let tail = reachable(function, &[function[divergence.block].terminator.edges()[side].target], flow.exit);
        let body: Vec<Value> = tail.iter().flat_map(|&block| function[block].body.iter().copied()).collect();
        let writes = body.iter().any(|&it| matches!(function[it].op, Op::Store { .. } | Op::Atomic(..) | Op::Call(_)));
        let mut entrances = tail.iter().flat_map(|&block| flow.cfg.predecessors(block));
        let is_shared = entrances.any(|from| *from != divergence.block && !tail.contains(from));
        let passes_barrier = divergence.participants(function).any(|participants| participants == Participants::Block);
        if passes_barrier && writes && is_shared && body.len() <= MOST_COPIED {
            let copies = function.copy_blocks(&tail);
            let edge = &mut function[divergence.block].terminator.edges_mut()[side];
            edge.target = copies[&edge.target];
        }
    }
}
