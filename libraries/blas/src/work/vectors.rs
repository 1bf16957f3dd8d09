//! Launches for level 1.

use super::{GIVENS, Queue, VECTORS, parts};
use crate::abi::*;
use crate::error::Result;
use crate::scalar::{size_of_type, suffix};

impl Transform {
    pub fn new(mode: Transformation, n: i64, x: View, y: View, batches: u32) -> Self {
        Self { x, y, param: View::NONE, scalars: [Scalar::number(x.type_, 0); 4], n, batches, mode }
    }
}

impl Queue {
    /// Blocks in which each thread has `bytes` of the vector, or more if that would exceed `most` on each multiprocessor.
    fn vector_blocks(&self, n: i64, element: Type, bytes: usize, most: i64, batches: u32) -> i64 {
        let most = parts(self.multiprocessors * most, batches);
        parts(n, THREADS * (bytes / size_of_type(element)) as u32).clamp(1, most)
    }

    pub fn transform(&self, it: &Transform) -> Result {
        let blocks = self.vector_blocks(it.n, it.x.type_, 16, 512, it.batches);
        self.launch(&VECTORS, &format!("transform_{}", suffix(it.x.type_)), [blocks, THREADS.into()], it.batches, it)
    }

    pub fn reduce(&self, it: &Reduce) -> Result {
        let name = format!("reduce_{}", suffix(it.x.type_));
        let launch = |blocks, it: &Reduce| self.launch(&VECTORS, &name, [blocks, THREADS.into()], it.batches, it);
        let blocks = self.vector_blocks(it.n, it.x.type_, 64, 16, it.batches);
        if blocks == 1 {
            return launch(1, it);
        }
        let partials = self.stream.scratch(blocks as usize * it.batches as usize * PARTIAL_BYTES as usize)?;
        let first = Reduce { partials: partials.address as _, ..*it };
        launch(blocks, &first)?;
        launch(1, &Reduce { partial_count: blocks as u32, ..first })
    }

    pub fn givens(&self, it: &Givens) -> Result {
        let shape = [parts(it.batches.into(), THREADS), THREADS.into()];
        self.launch(&GIVENS, &format!("givens_{}", suffix(it.values[0].type_)), shape, 1, it)
    }
}
