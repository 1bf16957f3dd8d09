//! Moves the test of a loop that threads leave in different iterations from its bottom to its top.
//!
//! LLVM rotates every loop. Mesa, which has to rebuild structured loops, makes code of the rotated form that takes
//! twice the time on a CPU.
//!
//! ```text
//! do { body } while (c);   becomes   go = true; while (go) { body; go = c; }
//! ```

use kernel_ir::analysis::Sources;
use kernel_ir::{BlockId, Edge, Function, Terminator, Type, Value};
use rustc_hash::FxHashMap;

/// Only loops of one block of arithmetic. One that accesses memory loses more by the extra test than it gains.
pub fn run(function: &mut Function) {
    let is_varying = Sources::new(function).thread_dependent(3);
    for block in function.block_ids() {
        if let Terminator::Branch(again, [back, exit]) = function[block].terminator.clone()
            && back.target == block
            && exit.target != block
            && function[block].body.iter().all(|&value| function[value].op.is_pure())
            && is_varying.get(again.index()) == Some(&true)
        {
            move_test(function, block, again, &back, exit);
        }
    }
}

fn move_test(function: &mut Function, header: BlockId, again: Value, back: &Edge, exit: Edge) {
    let operands = function.block_ids().filter(|&block| block != header).flat_map(|block| function.uses_in(block));
    let is_inner = |value: &Value| function[header].body.contains(value) || function[header].params.contains(value);
    let mut results: Vec<Value> = operands.chain(exit.args.iter().copied()).filter(is_inner).collect();
    results.sort_unstable();
    results.dedup();

    // What is used after the loop now has to get there through the header.
    let (mut next, mut initial, mut carriers) = (back.args.clone(), Vec::new(), FxHashMap::default());
    for result in results {
        let index = next.iter().position(|&arg| arg == result).unwrap_or_else(|| {
            function.add_param(header, function[result].ty);
            initial.push(function.constant(function[result].ty, 0));
            next.push(result);
            next.len() - 1
        });
        carriers.insert(result, function[header].params[index]);
    }
    let goes_on = function.add_param(header, Type::Bool);
    initial.push(function.constant(Type::Bool, 1));
    next.push(again);

    let body = std::mem::take(&mut function[header].body);
    let rest = function.add_block();
    function.at(header).branch(goes_on, rest, exit);
    function.map_uses(|value| carriers.get(&value).copied().unwrap_or(value));
    let edges = function.blocks.iter_mut().flat_map(|block| block.terminator.edges_mut());
    edges.filter(|edge| edge.target == header).for_each(|edge| edge.args.extend(&initial));
    function[rest].body = body;
    function.at(rest).jump(header, &next);
}
