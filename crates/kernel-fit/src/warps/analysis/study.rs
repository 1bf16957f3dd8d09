//! What the searches for spins and for exchanges in step share. The costly parts are made when first asked for.

use std::cell::OnceCell;

use kernel_ir::analysis::Definitions;
use kernel_ir::{BlockId, Function, Value};

use super::roots::{Access, accesses};
use super::uniformity::Uniformity;
use super::{Flow, ThreadValues, Variation};
use crate::warps::shape::Shape;

pub struct Study<'a> {
    pub function: &'a Function,
    pub flow: &'a Flow,
    pub shape: Shape,
    /// By value.
    pub accesses: Vec<Option<Access>>,
    definitions: Definitions,
    thread_values: OnceCell<ThreadValues>,
    uniformity: OnceCell<Uniformity>,
}

impl<'a> Study<'a> {
    pub fn new(function: &'a Function, flow: &'a Flow, shape: Shape) -> Self {
        let (thread_values, uniformity) = Default::default();
        Self {
            function,
            flow,
            shape,
            accesses: accesses(function),
            definitions: Definitions::new(function),
            thread_values,
            uniformity,
        }
    }

    /// The block that defines a value. A constant counts as the entry's.
    pub fn defining_block(&self, value: Value) -> BlockId {
        self.definitions.block(value).unwrap_or(BlockId::ENTRY)
    }

    /// How many loops lie around a value's definition.
    pub fn depth_of(&self, value: Value) -> usize {
        self.flow.loops_around(self.defining_block(value)).count()
    }

    pub fn thread_values(&self) -> &ThreadValues {
        self.thread_values.get_or_init(|| ThreadValues::new(self.function, Some(self.shape)))
    }

    /// Whether a value may differ between the lanes that are together in a block.
    pub fn varies_by_lane(&self, value: Value, user: BlockId) -> bool {
        self.variation(value, user) == Variation::ByLane
    }

    /// Whether it has one value for all of a block's threads, as long as the block runs.
    pub fn is_fixed_for_block(&self, value: Value) -> bool {
        self.depth_of(value) == 0 && self.variation(value, self.defining_block(value)) == Variation::None
    }

    fn variation(&self, value: Value, user: BlockId) -> Variation {
        let solve = || Uniformity::everywhere(self.function, self.flow, self.thread_values());
        self.uniformity.get_or_init(solve).at(self.flow, value, user)
    }

    /// The ranks of the threads that may reach a block.
    pub fn threads_at(&self, block: BlockId) -> Vec<u32> {
        self.flow.threads_at(self.function, self.thread_values(), self.shape, block)
    }
}
