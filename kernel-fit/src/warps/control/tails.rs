//! A barrier waits for the threads that pass it by until they have returned, so it sees their last writes. Where they
//! share their last instructions with the others, as when LLVM merges two stores, they get a copy that can run first.

use kernel_ir::{BlockId, Function, Op, Value};
use rustc_hash::FxHashMap;

use crate::warps::analysis::{Analysis, reachable, successors};
use crate::warps::sites::Meeting;

/// Longer code was shared by its author, who then cannot have expected it to run twice.
const MOST_COPIED: usize = 64;

pub fn separate(function: &mut Function, analysis: &Analysis) {
    let flow = &analysis.flow;
    for split in analysis.splits.iter().filter(|split| split.is_leaving) {
        let side = successors(function, split.block).position(|side| !flow.reaches_site(side));
        let side = side.expect("one side leaves");
        let tail = reachable(function, &[function[split.block].terminator.edges()[side].target], flow.exit);
        let body: Vec<Value> = tail.iter().flat_map(|&block| function[block].body.iter().copied()).collect();
        let writes = body.iter().any(|&it| matches!(function[it].op, Op::Store { .. } | Op::Atomic(..) | Op::Call(_)));
        let mut entrances = tail.iter().flat_map(|&block| flow.cfg.predecessors(block));
        let is_shared = entrances.any(|from| *from != split.block && !tail.contains(from));
        let passes_barrier = split.meetings(function).any(|meeting| meeting == Meeting::Block);
        if passes_barrier && writes && is_shared && body.len() <= MOST_COPIED {
            let copies = copy(function, &tail);
            let edge = &mut function[split.block].terminator.edges_mut()[side];
            edge.target = copies[&edge.target];
        }
    }
}

fn copy(function: &mut Function, blocks: &[BlockId]) -> FxHashMap<BlockId, BlockId> {
    let copies: FxHashMap<BlockId, BlockId> = blocks.iter().map(|&block| (block, function.add_block())).collect();
    let mut values: FxHashMap<Value, Value> = FxHashMap::default();
    for original in blocks {
        let mut block = function[*original].clone();
        for value in block.params.iter_mut().chain(&mut block.body) {
            let mut inst = function[*value].clone();
            inst.args.iter_mut().for_each(|arg| *arg = *values.get(arg).unwrap_or(arg));
            let copy = function.add_value(inst);
            values.insert(std::mem::replace(value, copy), copy);
        }
        block.terminator.map_uses(|value| *values.get(&value).unwrap_or(&value));
        for edge in block.terminator.edges_mut() {
            edge.target = *copies.get(&edge.target).unwrap_or(&edge.target);
        }
        function[copies[original]] = block;
    }
    copies
}
