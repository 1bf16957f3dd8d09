//! Finds the loops in which a thread spins until another writes a flag in shared memory.

use kernel_ir::{Function, Value};

use super::is_volatile_access;
use crate::graph::successors;
use crate::warps::analysis::{Flow, blocks_in};
use crate::warps::variables::homes;

/// The volatile loads that a loop without a barrier repeats at one address, to decide whether it ends.
pub fn find(function: &Function, flow: &Flow) -> Vec<Value> {
    let homes = homes(function);
    let mut polls = Vec::new();
    for blocks in &flow.loops {
        let mut body = blocks_in(blocks).flat_map(|block| &function[block].body);
        if body.any(|&value| function[value].op.is_barrier()) {
            continue;
        }
        let is_inside = |value: Value| homes[value.index()].is_some_and(|home| blocks.contains(&home));
        let exits = blocks_in(blocks).filter(|&block| successors(function, block).any(|to| !blocks.contains(&to)));
        let mut deciding: Vec<Value> = exits.filter_map(|block| function[block].terminator.operand()).collect();
        let mut seen = rustc_hash::FxHashSet::default();
        while let Some(value) = deciding.pop() {
            if !is_inside(value) || !seen.insert(value) {
                continue;
            }
            if !is_volatile_access(function, value) {
                deciding.extend(&function[value].args);
            } else if !is_inside(function[value].args[0]) {
                polls.push(value);
            }
        }
    }
    polls
}
