//! Products of a sparse and a dense operand: SpMV and SpMM. And SDDMM, in which the result is the sparse one.

use std::sync::Arc;

use library_support::{Kernels, kernels};

use crate::abi::*;
use crate::descriptors::{DenseMatrix, SparseMatrix};
use crate::error::{Result, valid};
use crate::memory::{Kept, Layout, Temporary};
use crate::queue::{Queue, blocks, tiles};
use crate::rows::RowView;
use crate::types::{DataType, Operation};

static SPMV: Kernels = kernels!("spmv");
static SPMM: Kernels = kernels!("spmm");

/// c = alpha op(a) op(b) + beta c
pub struct Product {
    pub queue: Queue,
    pub ops: [Operation; 2],
    pub a: SparseMatrix,
    pub b: DenseMatrix,
    pub c: DenseMatrix,
    pub kind: DataType,
}

/// The work space. All but the carries depends only on the pattern.
struct Plan {
    view: RowView,
    spmv: SpmvArguments,
}

impl Plan {
    fn partition(&self, queue: &Queue) -> Result {
        queue.for_each(&SPMV, "spmv_partition", self.spmv.tiles + 1, &self.spmv)
    }
}

impl Product {
    pub fn checked(self) -> Result<Self> {
        let ([rows, depth], [b_rows, columns]) = (self.ops[0].apply(self.a.size), self.ops[1].apply(self.b.size));
        valid(depth == b_rows && [rows, columns] == self.c.size)?;
        valid([self.a.batch_count, self.b.batch_count].iter().all(|&it| it == 1 || it == self.c.batch_count))?;
        self.kind.computes(&[self.a.kind, self.b.kind, self.c.kind]).map(|()| self)
    }

    fn plan(&self, layout: &mut Layout, a: &SparseMatrix) -> Plan {
        let view = RowView::with_forms(layout, a, self.ops[0]);
        let tile_items = i64::from(if self.kind.bytes() > 8 { SPMV_TILE / 2 } else { SPMV_TILE });
        let tiles = tiles(view.rows.rows + a.entries, tile_items);
        let starts = layout.take(tiles + 1, size_of::<TileStart>() as i64);
        let (alpha, beta, gate) = (Scalar::ZERO, Scalar::ZERO, Gate::OPEN);
        let spmv = SpmvArguments { a: view.rows, starts, carries: 0, x: 0, y: 0, tiles, tile_items, alpha, beta, gate };
        Plan { view, spmv }
    }

    fn plan_with_carries(&self, layout: &mut Layout, a: &SparseMatrix) -> Plan {
        let mut plan = self.plan(layout, a);
        plan.spmv.carries = layout.take(plan.spmv.tiles, self.kind.bytes());
        plan
    }

    pub fn buffer_size(&self) -> usize {
        Layout::size_of(|layout| self.plan_with_carries(layout, &self.a))
    }

    fn slot(&self) -> usize {
        self.ops[0].is_transposed.into()
    }

    /// Returns what the descriptor is to keep. A graph may never run, so a capture prepares nothing.
    pub fn preprocess(&self, buffer: Address) -> Result<[Option<Arc<Kept>>; 2]> {
        self.a.check_pattern()?;
        // As in cuSPARSE, a matrix forgets the buffer that it had.
        let mut prepared = self.a.prepared.clone().map(|kept| kept.filter(|it| it.is_owned));
        if !self.queue.stream.is_capturing()? {
            // Graphs may have captured the memory that it has.
            let kept = match prepared[self.slot()].take() {
                Some(kept) => kept,
                None => Arc::new(Kept::for_analysis(&self.queue, buffer, self.buffer_size())?),
            };
            let plan = self.plan(&mut Layout::at(kept.address), &self.a);
            plan.view.build(&self.queue)?;
            plan.partition(&self.queue)?;
            prepared[self.slot()] = Some(kept);
        }
        Ok(prepared)
    }

    /// The slot of the descriptor whose preparation a call with this buffer overwrites.
    pub fn spoiled_slot(&self, buffer: Address) -> Option<usize> {
        let is_used = |slot| slot == self.slot() && self.prepared(buffer).is_some();
        (0..2).find(|&slot| !is_used(slot) && self.a.prepared[slot].as_ref().is_some_and(|it| it.address == buffer))
    }

    fn prepared(&self, buffer: Address) -> Option<Address> {
        let kept = self.a.prepared[self.slot()].as_ref().filter(|_| self.a.batch_count == 1)?;
        (kept.is_owned || kept.address == buffer).then_some(kept.address)
    }

    pub fn run(&self, [alpha, beta]: [Scalar; 2], buffer: Address) -> Result {
        self.a.check_arrays()?;
        let (queue, columns) = (&self.queue, self.c.size[1]);
        for index in 0..self.c.batch_count {
            let a = self.a.of_batch(index);
            let (b, c) = (self.b.of_batch(index).view(self.ops[1])?, self.c.of_batch(index).view(Operation::NONE)?);
            if self.c.size.contains(&0) {
                return Ok(());
            }
            let is_vector = columns == 1 && b.row_stride == 1 && c.row_stride == 1 && b.is_conjugate == 0;
            let (_space, mut plan) = Temporary::new(queue, buffer, |layout| self.plan_with_carries(layout, &a))?;
            if let Some(address) = self.prepared(buffer) {
                let carries = plan.spmv.carries;
                plan = self.plan(&mut Layout::at(address), &a);
                plan.spmv.carries = carries;
            } else {
                plan.view.build(queue)?;
                if is_vector {
                    plan.partition(queue)?;
                }
            }
            if is_vector {
                self.spmv(&plan.view, &SpmvArguments { x: b.values, y: c.values, alpha, beta, ..plan.spmv })?;
            } else {
                let threads = self.c.size[0] * tiles(columns, SPMM_COLUMNS);
                for (a, gate) in plan.view.forms() {
                    let arguments = SpmmArguments { a, b, c, columns, alpha, beta, gate };
                    queue.for_each(&SPMM, &self.kind.kernel("spmm")?, threads, &arguments)?;
                }
            }
        }
        Ok(())
    }

    fn spmv(&self, view: &RowView, arguments: &SpmvArguments) -> Result {
        for (a, gate) in view.forms() {
            let (products, threads) = match (a.order, a.offsets.is_wide, a.columns.is_wide) {
                _ if self.queue.is_cpu => ("spmv_serial", 1),
                (0, 0, 0) => ("spmv_plain", BLOCK),
                _ => ("spmv_general", BLOCK),
            };
            let arguments = SpmvArguments { a, gate, ..*arguments };
            self.queue.launch(&SPMV, &self.kind.kernel(products)?, blocks(arguments.tiles, threads), &arguments)?;
        }
        let carries = if self.queue.is_cpu { "spmv_serial_carries" } else { "spmv_carries" };
        let count = if arguments.tiles > 1 { tiles(arguments.tiles, BLOCK) } else { 0 };
        self.queue.launch(&SPMV, &self.kind.kernel(carries)?, blocks(count, BLOCK), arguments)
    }
}

/// c = alpha op(a) op(b) + beta c, at the entries of c. It needs no work space.
pub struct SampledProduct {
    pub queue: Queue,
    pub ops: [Operation; 2],
    pub a: DenseMatrix,
    pub b: DenseMatrix,
    pub c: SparseMatrix,
    pub kind: DataType,
}

impl SampledProduct {
    pub fn checked(self) -> Result<Self> {
        let ([rows, depth], [b_rows, columns]) = (self.ops[0].apply(self.a.size), self.ops[1].apply(self.b.size));
        valid(depth == b_rows && [rows, columns] == self.c.size)?;
        valid([self.a.batch_count, self.b.batch_count].iter().all(|&it| it == 1 || it == self.c.batch_count))?;
        self.kind.computes(&[self.a.kind, self.b.kind, self.c.kind]).map(|()| self)
    }

    pub fn run(&self, [alpha, beta]: [Scalar; 2]) -> Result {
        self.c.check_arrays()?;
        let (depth, entries) = (self.ops[0].apply(self.a.size)[1], self.c.entries);
        for index in 0..self.c.batch_count {
            let (a, b) = (self.a.of_batch(index).view(self.ops[0])?, self.b.of_batch(index).view(self.ops[1])?);
            let c = self.c.of_batch(index);
            let [rows, columns] = c.storage().apply(c.keys());
            // Lanes pay where they read adjacent values of the operand that differs from entry to entry.
            let is_adjacent = c.storage().apply([a.column_stride, b.row_stride])[1] == 1;
            let has_lanes = !self.queue.is_cpu && is_adjacent && depth >= (2 * SDDMM_LANES).into();
            let (name, lanes) = if has_lanes { ("sddmm_lanes", SDDMM_LANES.into()) } else { ("sddmm", 1) };
            let arguments = SddmmArguments { a, b, rows, columns, values: c.values, entries, depth, alpha, beta };
            self.queue.for_each(&SPMM, &self.kind.kernel(name)?, entries * lanes, &arguments)?;
        }
        Ok(())
    }
}
