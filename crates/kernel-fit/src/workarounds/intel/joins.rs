//! Shows a vectoriser the blocks where the paths from a branch join, by an edge to each that no thread takes.
//!
//! Intel's CPU runtime gives up its search for a join if both sides of the branch pass through several blocks. It then
//! holds that all lanes came the same way, and gives each the first one's values. It does find a block that a branch
//! leads to directly. The condition of the new edge is made from the branch's own, so it varies only if that does.
//!
//! The driver also makes such joins itself, when it leads a path past a later branch whose outcome it knows there. So
//! the values that meet after a long path are hidden from it, if a branch depends on them.

use std::mem::take;

use kernel_ir::analysis::{Cfg, Definitions, Dominators, LoopForest, Sources, flood, successors};
use kernel_ir::canonicalise::{add_latches, join_returns};
use kernel_ir::{
    Binary, BlockId, Builder, Cast, Compare, Edge, Function, Module, Op, Terminator, Type, Value, simplify,
};

use crate::opaque::{hidden_zero, opaque};

pub fn run(module: &mut Module) {
    if module.is_scalar {
        return;
    }
    // Each edge tests for another number, lest the driver conclude one test from another.
    let mut impossible = 2..;
    for function in &mut module.functions {
        hide_outcomes(function);
        let mut regular = function.clone();
        let missed = missed_joins(&mut regular);
        if missed.is_empty() {
            continue;
        }
        let counters = counters(&regular, &missed);
        for (((branch, join), counter), number) in missed.into_iter().zip(counters).rev().zip(&mut impossible) {
            add_edge(&mut regular, branch, join, number, counter);
        }
        simplify::run(&mut regular);
        *function = regular;
    }
}

fn hide_outcomes(function: &mut Function) {
    let outcomes = function.block_ids().filter_map(|block| function[block].terminator.operand()).collect();
    let is_deciding = Sources::new(function).behind(outcomes, |inst| inst.op.is_pure());
    let cfg = Cfg::new(function);
    let dominators = Dominators::new(&cfg);
    for &join in cfg.order().iter().filter(|&&block| !cfg.is_loop_header(block)) {
        let (sources, Some(branch)) = (cfg.predecessors(join), dominators.parent(join)) else { continue };
        let is_short = |&side: &BlockId| {
            side == branch || cfg.predecessors(side) == [branch] && leads_straight(function, &cfg, side, join)
        };
        if sources.iter().all(is_short) {
            continue;
        }
        let params = function[join].params.clone();
        for &source in sources {
            let mut terminator = take(&mut function[source].terminator);
            for edge in terminator.edges_mut().iter_mut().filter(|edge| edge.target == join) {
                for (arg, _) in edge.args.iter_mut().zip(&params).filter(|(_, param)| is_deciding[param.index()]) {
                    *arg = hidden(&mut function.at(source), *arg);
                }
            }
            function[source].terminator = terminator;
        }
    }
}

/// The same value, which the driver cannot know.
fn hidden(b: &mut Builder, value: Value) -> Value {
    match b.ty(value) {
        Type::Bool => {
            let bit = hidden_bit(b, value);
            b.compare_with(Compare::Eq, bit, 1)
        }
        ty if ty.is_int() => opaque(b, value),
        _ => value,
    }
}

fn hidden_bit(b: &mut Builder, condition: Value) -> Value {
    let (one, zero) = (b.constant(Type::I32, 1), b.constant(Type::I32, 0));
    let bit = b.select(condition, one, zero);
    opaque(b, bit)
}

/// Each branch with each of its joins that the driver may miss.
fn missed_joins(function: &mut Function) -> Vec<(BlockId, BlockId)> {
    let exit = join_returns(function);
    add_latches(function);
    let (function, cfg) = (&*function, &Cfg::new(function));
    let (dominators, post_dominators) = (Dominators::new(cfg), Dominators::new(&cfg.reversed(exit)));
    let loops = LoopForest::new(cfg);

    let mut missed = Vec::new();
    for &branch in cfg.order().iter().filter(|&&block| successors(function, block).count() == 2) {
        let is_near = |join| successors(function, branch).any(|side| leads_straight(function, cfg, side, join));
        let last = post_dominators.parent(branch);
        if last.is_some_and(is_near) {
            continue;
        }
        let onward = |block| {
            successors(function, block).filter(move |&to| Some(block) != last && cfg.position(to) > cfg.position(block))
        };
        // An edge from the branch to such a block changes no block's dominators.
        let is_join = |&block: &BlockId| {
            cfg.predecessors(block).len() - cfg.latches(block).count() > 1
                && dominators.parent(block).is_some_and(|above| dominators.dominates(above, branch))
        };
        // The driver keeps in a variable by which way a lane left a loop.
        let has_values = |&join: &BlockId| join != exit || function.result != Type::Void || loops.depth(branch) > 0;
        let joins = flood(onward(branch), onward).into_iter().filter(is_join).filter(has_values);
        missed.extend(joins.filter(|&join| successors(function, branch).all(|it| it != join)).map(|it| (branch, it)));
    }
    missed
}

/// Whether at most one block lies between a branch and the join, also once the driver has inlined calls.
fn leads_straight(function: &Function, cfg: &Cfg, side: BlockId, join: BlockId) -> bool {
    side == join
        || matches!(&function[side].terminator, Terminator::Jump(edge) if edge.target == join)
            && cfg.predecessors(side).len() == 1
            && !function[side].body.iter().any(|&value| matches!(function[value].op, Op::Call(_)))
}

/// The driver moves an edge out of a loop that it leaves, if its condition does not change there. For each such edge,
/// this gives an integer that does.
fn counters(function: &Function, edges: &[(BlockId, BlockId)]) -> Vec<Option<Value>> {
    let (loops, definitions) = (LoopForest::new(&Cfg::new(function)), Definitions::new(function));
    let counter = |&(branch, join): &(BlockId, BlockId)| {
        let left = loops.around(branch).last().filter(|it| !it.blocks.contains(&join))?;
        let condition = function[branch].terminator.operand()?;
        let changes = definitions.block(condition).is_some_and(|block| left.blocks.contains(&block));
        function[left.header].params.iter().copied().find(|&param| !changes && function[param].ty.is_int())
    };
    edges.iter().map(counter).collect()
}

fn add_edge(function: &mut Function, branch: BlockId, join: BlockId, impossible: u64, counter: Option<Value>) {
    let types: Vec<Type> = function[join].params.iter().map(|&param| function[param].ty).collect();
    let rest = function.add_block();
    function[rest].terminator = take(&mut function[branch].terminator);
    let condition = function[rest].terminator.operand().expect("a branch has a condition");
    let mut b = function.at(branch);
    let mut bit = hidden_bit(&mut b, condition);
    if let Some(counter) = counter {
        let (counter, zero) = (b.resize(counter, Type::I32), hidden_zero(&mut b, Type::I32));
        let nothing = b.binary(Binary::And, counter, zero);
        bit = b.binary(Binary::Add, bit, nothing);
    }
    let never = b.compare_with(Compare::Eq, bit, impossible);
    let args: Vec<Value> = types.into_iter().map(|ty| unknown(&mut b, ty)).collect();
    b.branch(never, Edge::new(join, &args), rest);
}

/// For a constant, the driver would move the edge on past the branches that it decides, or drop it as a null pointer's.
fn unknown(b: &mut Builder, ty: Type) -> Value {
    let zero = b.constant(Type::I64, 0);
    let number = opaque(b, zero);
    match ty {
        Type::Bool => b.compare_with(Compare::Eq, number, 0),
        Type::F32 | Type::F64 => b.cast(Cast::SignedToFloat, number, ty),
        Type::Ptr(_) => {
            let null = b.constant(ty, 0);
            b.emit(Op::Offset { scale: 1 }, ty, &[null, number])
        }
        _ if ty.is_int() => b.resize(number, ty),
        _ => b.constant(ty, 0),
    }
}
