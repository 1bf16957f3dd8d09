//! Slots for the values that one piece of a state machine hands to another. Each variable is live in
//! all of the machine's loop, so with one for each value, code would grow by the square of the kernel's size.

use std::collections::BTreeMap;

use kernel_ir::analysis::Definitions;
use kernel_ir::linear_scan::{self, Interval};
use kernel_ir::{BlockId, Function, Value};
use rustc_hash::FxHashMap;

use super::pieces::Piece;
use crate::warps::analysis::Flow;

/// Values of one type have the same number only if no thread needs both in one block.
pub fn allocate(function: &Function, flow: &Flow, pieces: &[Piece]) -> FxHashMap<Value, u32> {
    let interval = |((first, value), last)| Interval { value, ty: function[value].ty, first, last };
    let intervals = intervals(function, flow, pieces).into_iter().map(interval).collect();
    linear_scan::allocate(intervals).map(|(it, slot)| (it.value, slot)).collect()
}

/// Each value that leaves its piece, by the first block in which it lives, with the last.
fn intervals(function: &Function, flow: &Flow, pieces: &[Piece]) -> BTreeMap<(BlockId, Value), BlockId> {
    let (definitions, mut intervals) = (Definitions::new(function), BTreeMap::new());
    for piece in pieces {
        for &block in &piece.blocks {
            let mut terminator = function[block].terminator.clone();
            let mut uses = Vec::from_iter(function[block].body.iter().flat_map(|&it| &function[it].args).copied());
            terminator.map_uses(|value| *uses.push_mut(value));
            for value in uses {
                let Some(first) = definitions.block(value).filter(|&it| !piece.contains(it)) else { continue };
                // What comes from outside a loop lives for all its iterations.
                let outermost = flow.loops_around(block).find(|blocks| !blocks.contains(&first));
                let last = outermost.map_or(block, |blocks| BlockId(blocks.end.0 - 1));
                intervals.entry((first, value)).and_modify(|end: &mut BlockId| *end = last.max(*end)).or_insert(last);
            }
        }
    }
    intervals
}
