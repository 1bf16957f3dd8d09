//! Where each value is defined.

use crate::{BlockId, Function, Value};

/// By value: its block, and its place among that block's parameters and instructions.
pub struct Definitions(Vec<Option<(BlockId, u32)>>);

impl Definitions {
    pub fn new(function: &Function) -> Self {
        let mut places = vec![None; function.values.len()];
        for block in function.block_ids() {
            for (value, position) in function[block].params.iter().chain(&function[block].body).zip(0..) {
                places[value.index()] = Some((block, position));
            }
        }
        Self(places)
    }

    /// `None` for a constant, a dead value, or one that was made since.
    pub fn block(&self, value: Value) -> Option<BlockId> {
        self.place(value).map(|(block, _)| block)
    }

    /// Parameters come first, so the position of one is its index.
    pub fn place(&self, value: Value) -> Option<(BlockId, u32)> {
        *self.0.get(value.index())?
    }
}
