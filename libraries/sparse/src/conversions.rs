//! Between dense matrices and sparse ones, for any type of value.

use library_support::{Kernels, kernels};

use crate::abi::*;
use crate::descriptors::{DenseMatrix, Format, SparseMatrix};
use crate::error::{Error, Result, supported, valid};
use crate::memory::{Layout, Temporary};
use crate::primitives::Scan;
use crate::queue::{Queue, tiles};
use crate::types::Operation;

static KERNELS: Kernels = kernels!("conversions");

pub fn move_values(queue: &Queue, arguments: &MoveArguments) -> Result {
    queue.for_each(&KERNELS, "move_values", arguments.count, arguments)
}

fn dense_arguments(matrix: &DenseMatrix, op: Operation) -> Result<DenseArguments> {
    let [rows, columns] = op.apply(matrix.size);
    Ok(DenseArguments {
        dense: matrix.view(op)?,
        rows,
        columns,
        element: matrix.kind.element,
        entry_rows: Keys::POSITIONS,
        entry_columns: Keys::POSITIONS,
        offsets: Indices::NONE,
        values: 0,
        entries: 0,
        counts: Indices::NONE,
        row_counts: 0,
        total: 0,
    })
}

/// The work space for finding the nonzeros of op(matrix): how many come before each segment of each row.
pub struct Census {
    segments: i64,
    counts: Indices,
    total: Address,
    scan: Scan,
}

impl Census {
    pub fn new(layout: &mut Layout, matrix: &DenseMatrix, op: Operation) -> Self {
        let [rows, columns] = op.apply(matrix.size);
        let segments = rows * tiles(columns, DENSE_SEGMENT);
        let indices = if Indices::NONE.holds(rows * columns) { Indices::narrow } else { Indices::wide };
        let (counts, total) = (indices(layout.take(segments + 1, indices(0).bytes())), layout.take(1, 4));
        Self { segments, counts, total, scan: Scan::new(layout, segments + 1) }
    }

    fn take(&self, queue: &Queue, matrix: &DenseMatrix, op: Operation) -> Result<DenseArguments> {
        let arguments = DenseArguments { counts: self.counts, ..dense_arguments(matrix, op)? };
        queue.fill(self.counts.skip(self.segments).address, 0, self.counts.bytes())?;
        queue.for_each(&KERNELS, "find_nonzeros", self.segments, &arguments)?;
        self.scan.run(queue, self.counts).map(|()| arguments)
    }
}

fn summarise(queue: &Queue, arguments: &DenseArguments) -> Result {
    queue.for_each(&KERNELS, "summarise_rows", arguments.rows + 1, arguments)
}

/// Counts the nonzeros of each row of op(matrix), and all of them.
pub fn count_nonzeros(queue: &Queue, matrix: &DenseMatrix, op: Operation, counts: Address, total: Address) -> Result {
    queue.check_answer(total)?;
    let (_space, census) = Temporary::new(queue, 0, |layout| Census::new(layout, matrix, op))?;
    summarise(queue, &DenseArguments { row_counts: counts, total: census.total, ..census.take(queue, matrix, op)? })?;
    queue.answer(total, census.total, 4)
}

pub struct Conversion {
    pub queue: Queue,
    pub sparse: SparseMatrix,
    pub dense: DenseMatrix,
}

impl Conversion {
    pub fn checked(self) -> Result<Self> {
        valid(self.sparse.size == self.dense.size)?;
        supported(self.sparse.kind == self.dense.kind && self.sparse.batch_count == 1 && self.dense.batch_count == 1)?;
        Ok(self)
    }

    fn with_entries(&self, arguments: DenseArguments) -> DenseArguments {
        let ([entry_rows, entry_columns], SparseMatrix { values, entries, .. }) = (self.sparse.keys(), &self.sparse);
        DenseArguments { entry_rows, entry_columns, values: *values, entries: *entries, ..arguments }
    }

    pub fn to_dense(&self) -> Result {
        self.sparse.check_arrays()?;
        let arguments = self.with_entries(dense_arguments(&self.dense, self.sparse.storage())?);
        self.queue.for_each(&KERNELS, "clear_dense", arguments.rows * arguments.columns, &arguments)?;
        self.queue.for_each(&KERNELS, "spread_entries", arguments.entries, &arguments)
    }

    pub fn census(&self, layout: &mut Layout) -> Census {
        Census::new(layout, &self.dense, self.sparse.storage())
    }

    fn write_offsets(&self, arguments: DenseArguments) -> Result {
        if self.sparse.format == Format::Coo || self.sparse.major.address == 0 {
            return Ok(());
        }
        summarise(&self.queue, &DenseArguments { offsets: self.sparse.major, ..arguments })
    }

    /// Returns the number of nonzeros, and writes the offsets if the sparse matrix has room for them yet.
    pub fn analyse(&self, buffer: Address) -> Result<i64> {
        self.queue.check_can_wait()?;
        let (_space, census) = Temporary::new(&self.queue, buffer, |layout| self.census(layout))?;
        let arguments = census.take(&self.queue, &self.dense, self.sparse.storage())?;
        let entries = self.queue.download(census.counts.skip(census.segments), 1)?[0];
        if !self.sparse.major.holds(entries) {
            return Err(Error::TooLarge);
        }
        self.write_offsets(arguments).map(|()| entries)
    }

    /// It counts again, and so needs nothing that the analysis left in the buffer.
    pub fn to_sparse(&self, buffer: Address) -> Result {
        self.sparse.check_arrays()?;
        let (_space, census) = Temporary::new(&self.queue, buffer, |layout| self.census(layout))?;
        let arguments = census.take(&self.queue, &self.dense, self.sparse.storage())?;
        self.write_offsets(arguments)?;
        let segments = if self.sparse.entries > 0 { census.segments } else { 0 };
        self.queue.for_each(&KERNELS, "find_nonzeros", segments, &self.with_entries(arguments))
    }
}
