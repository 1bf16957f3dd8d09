//! Operations on a sparse vector and a dense one.

use library_support::{Kernels, kernels};

use crate::abi::*;
use crate::conversions::move_values;
use crate::descriptors::{DenseMatrix, SparseVector};
use crate::error::{Result, supported, valid};
use crate::memory::{Layout, Temporary};
use crate::queue::{Queue, blocks, tiles};
use crate::types::{Operation, check_array, item};

static KERNELS: Kernels = kernels!("vectors");

pub struct Vectors {
    pub queue: Queue,
    pub x: SparseVector,
    pub y: DenseMatrix,
}

impl Vectors {
    pub fn checked(self) -> Result<Self> {
        valid(self.x.size == self.y.size[0])?;
        supported(self.x.kind == self.y.kind).map(|()| self)
    }

    fn arguments(&self) -> Result<VectorArguments> {
        let SparseVector { entries: count, indices, values: x, kind, .. } = self.x;
        indices.check(count)?;
        check_array(x, count, kind.bytes())?;
        let y = self.y.view(Operation::NONE)?.values;
        Ok(VectorArguments { indices, x, y, result: 0, count, is_conjugate: 0, factor: Scalar::ZERO })
    }

    pub fn gather_or_scatter(&self, is_scatter: bool) -> Result {
        let VectorArguments { indices, x: packed, y: spread, count, .. } = self.arguments()?;
        let (element, is_scatter) = (self.x.kind.element, is_scatter.into());
        move_values(&self.queue, &MoveArguments { indices, packed, spread, count, element, is_scatter })
    }

    pub fn axpby(&self, [alpha, beta]: [Scalar; 2]) -> Result {
        let (arguments, name) = (self.arguments()?, self.x.kind.kernel("axpy")?);
        let scaling = VectorArguments { x: 0, count: self.x.size, factor: beta, ..arguments };
        self.queue.for_each(&KERNELS, &name, scaling.count, &scaling)?;
        self.queue.for_each(&KERNELS, &name, arguments.count, &VectorArguments { factor: alpha, ..arguments })
    }

    fn dot_blocks(&self) -> i64 {
        tiles(self.x.entries, 8 * BLOCK).clamp(1, 1024)
    }

    /// Each block's sum, and then the total.
    pub fn dot_sums(&self, layout: &mut Layout) -> Address {
        layout.take(self.dot_blocks() + 1, self.x.kind.bytes())
    }

    pub fn dot(&self, op: Operation, result: Address, buffer: Address) -> Result {
        let (queue, count, bytes) = (&self.queue, self.dot_blocks(), self.x.kind.bytes());
        let (arguments, name) = (self.arguments()?, self.x.kind.kernel("dot")?);
        queue.check_answer(result)?;
        let (_space, sums) = Temporary::new(queue, buffer, |layout| self.dot_sums(layout))?;
        let (total, is_conjugate) = (item(sums, count, bytes), op.is_conjugate.into());
        let products = VectorArguments { result: sums, is_conjugate, ..arguments };
        queue.launch(&KERNELS, &name, blocks(count, BLOCK), &products)?;
        let summing = VectorArguments { x: sums, y: 0, result: total, count, ..arguments };
        queue.launch(&KERNELS, &name, blocks(1, BLOCK), &summing)?;
        queue.answer(result, total, bytes)
    }
}
