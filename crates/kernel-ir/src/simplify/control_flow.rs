//! Removes the branches, blocks and block parameters that decide nothing.

use std::mem::take;

use rustc_hash::FxHashMap;

use crate::analysis::Cfg;
use crate::function::follow;
use crate::{BlockId, Edge, Function, Terminator, Value};

pub fn decide_branches(function: &mut Function) -> bool {
    let mut changed = false;
    for block in function.block_ids() {
        let Terminator::Branch(condition, [if_true, if_false]) = &function[block].terminator else { continue };
        let never_taken = |edge: &Edge| {
            function[edge.target].body.is_empty() && function[edge.target].terminator == Terminator::Unreachable
        };
        let taken = match function.as_constant(*condition) {
            Some(0) => if_false,
            Some(_) => if_true,
            None if if_true == if_false || never_taken(if_false) => if_true,
            None if never_taken(if_true) => if_false,
            None => continue,
        };
        function[block].terminator = Terminator::Jump(taken.clone());
        changed = true;
    }
    changed
}

/// Renumbers the blocks in reverse postorder, dropping the unreachable ones.
pub fn sort_blocks(function: &mut Function) {
    let cfg = Cfg::new(function);
    function.blocks = cfg.order().iter().map(|&block| take(&mut function[block])).collect();
    for edge in function.blocks.iter_mut().flat_map(|block| block.terminator.edges_mut()) {
        edge.target = BlockId(cfg.position(edge.target));
    }
}

/// A parameter that only ever receives one other value is that value. Assumes that every block is reachable.
pub fn remove_trivial_params(function: &mut Function) -> bool {
    let mut incoming: Vec<Vec<&Edge>> = vec![Vec::new(); function.blocks.len()];
    for edge in function.blocks.iter().flat_map(|block| block.terminator.edges()) {
        incoming[edge.target.index()].push(edge);
    }
    let mut replacements = FxHashMap::default();
    for (block, edges) in function.blocks.iter().zip(&incoming) {
        for (index, &param) in block.params.iter().enumerate() {
            let mut others = edges.iter().map(|edge| follow(&replacements, edge.args[index])).filter(|&it| it != param);
            if let Some(first) = others.next()
                && others.all(|other| other == first)
            {
                replacements.insert(param, first);
            }
        }
    }
    retain_params(function, |param| !replacements.contains_key(&param));
    function.substitute(&replacements);
    !replacements.is_empty()
}

/// Drops the other parameters of all blocks but the entry, and the arguments for them.
pub fn retain_params(function: &mut Function, keep: impl Fn(Value) -> bool) {
    for block in function.block_ids() {
        let mut terminator = take(&mut function[block].terminator);
        for edge in terminator.edges_mut() {
            let mut params = function[edge.target].params.iter();
            edge.args.retain(|_| params.next().is_some_and(|&param| keep(param)));
        }
        function[block].terminator = terminator;
    }
    for block in &mut function.blocks[1..] {
        block.params.retain(|&param| keep(param));
    }
}

/// Appends to each block the successor that only it jumps to.
pub fn merge_chains(function: &mut Function) {
    let cfg = Cfg::new(function);
    let mut replacements = FxHashMap::default();
    for &block in cfg.order() {
        while let Terminator::Jump(edge) = function[block].terminator.clone()
            && cfg.predecessors(edge.target).len() == 1
        {
            let next = take(&mut function[edge.target]);
            replacements.extend(next.params.into_iter().zip(edge.args));
            function[block].body.extend(next.body);
            function[block].terminator = next.terminator;
        }
    }
    function.substitute(&replacements);
}
