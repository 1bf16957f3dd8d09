//! The regular forms of control flow that several passes need.

use crate::analysis::Cfg;
use crate::{BlockId, Function, Terminator, Type};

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
