//! Walks over a function's blocks, and gives them the regular forms that several passes need.

use std::collections::BTreeSet;

use kernel_ir::cfg::Cfg;
use kernel_ir::{BlockId, Function, Terminator, Type};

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

/// Empty if the block heads no loop.
pub fn loop_blocks(cfg: &Cfg, header: BlockId) -> BTreeSet<BlockId> {
    flood(cfg.latches(header), |block| cfg.predecessors(block).iter().copied().filter(move |_| block != header))
}

/// The graph whose dominators are the function's post-dominators.
pub fn reversed(function: &Function, cfg: &Cfg, exit: BlockId) -> Cfg {
    Cfg::from_graph(function.blocks.len(), exit, |block| cfg.predecessors(block).iter().copied())
}

/// Adds the only block that returns.
pub fn join_returns(function: &mut Function) -> BlockId {
    let (blocks, exit, ty) = (function.block_ids(), function.add_block(), function.result);
    let result = (ty != Type::Void).then(|| function.add_param(exit, ty));
    for block in blocks {
        if function[block].terminator.edges().is_empty() {
            let returned = result.map(|_| function[block].terminator.operand().unwrap_or(function.constant(ty, 0)));
            function.at(block).jump(exit, returned.as_slice());
        }
    }
    function[exit].terminator = Terminator::Return(result);
    exit
}

/// Gives each loop one latch, which does nothing but jump back.
pub fn add_latches(function: &mut Function) {
    let cfg = Cfg::new(function);
    for &header in cfg.order() {
        let sources: Vec<BlockId> = cfg.latches(header).collect();
        if sources.is_empty() {
            continue;
        }
        let params = function[header].params.clone();
        let (latch, args) = function.at(header).block_like(&params);
        function.at(latch).jump(header, &args);
        for source in sources {
            let edges = function[source].terminator.edges_mut().iter_mut();
            edges.filter(|edge| edge.target == header).for_each(|edge| edge.target = latch);
        }
    }
}
