//! Finds the loops that can be entered at several places.

use kernel_ir::BlockId;
use kernel_ir::analysis::{Cfg, Dominators};
use rustc_hash::FxHashMap;

use crate::llvm::Value;

pub fn has_irreducible(function: Value) -> bool {
    let blocks: Vec<Value> = function.blocks().collect();
    let ids: FxHashMap<Value, BlockId> = blocks.iter().zip(0..).map(|(&block, id)| (block, BlockId(id))).collect();
    let successors = |id: BlockId| blocks[id.index()].terminator().successors().map(|next| ids[&next]);
    let cfg = Cfg::from_graph(blocks.len(), BlockId::ENTRY, successors);
    let dominators = Dominators::new(&cfg);
    let enters_sideways = |from, to| cfg.position(to) <= cfg.position(from) && !dominators.dominates(to, from);
    cfg.order().iter().any(|&from| successors(from).any(|to| enters_sideways(from, to)))
}
