//! Presents op(A) to kernels row by row, whatever A's format.
//!
//! A matrix that is stored the other way round has its pattern transposed by a sort. Scattering with atomics would be
//! faster for a single product, but its sums would differ from run to run. Values are never copied.

use crate::abi::*;
use crate::descriptors::{Format, SparseMatrix};
use crate::error::Result;
use crate::memory::Layout;
use crate::primitives::{Sort, check_countable, copy_keys, find_offsets};
use crate::queue::Queue;
use crate::types::Operation;

pub struct RowView {
    pub rows: Rows,
    keys: [Keys; 2],
    bound: i64,
    work: Work,
}

enum Work {
    None,
    Compress,
    Transpose(Sort),
}

impl RowView {
    pub fn new(layout: &mut Layout, matrix: &SparseMatrix, op: Operation) -> Self {
        let (&SparseMatrix { entries, values, major, minor, .. }, [count, bound]) = (matrix, op.apply(matrix.size));
        let is_conjugate = op.is_conjugate.into();
        let mut rows = Rows { offsets: major, columns: minor, values, order: 0, rows: count, entries, is_conjugate };
        let work = if op.is_transposed != matrix.storage().is_transposed {
            let sort = Sort::new(layout, entries);
            (rows.columns, rows.order) = (Indices::narrow(sort.spare), sort.order);
            Work::Transpose(sort)
        } else if matrix.format == Format::Coo || entries == 0 {
            Work::Compress
        } else {
            Work::None
        };
        if !matches!(work, Work::None) {
            let offsets = if Indices::NONE.holds(entries) { Indices::narrow } else { Indices::wide };
            rows.offsets = offsets(layout.take(count + 1, offsets(0).bytes()));
        }
        Self { rows, keys: matrix.keys(), bound, work }
    }

    /// Fills the work space, which then serves for as long as the pattern stays.
    pub fn build(&self, queue: &Queue) -> Result {
        let (Rows { offsets, columns, rows, entries, .. }, [major, minor]) = (self.rows, self.keys);
        match &self.work {
            Work::None => Ok(()),
            Work::Compress => find_offsets(queue, major.indices, 0, entries, rows, offsets),
            Work::Transpose(sort) => {
                check_countable(&[entries, self.bound])?;
                transpose(queue, sort, [major, minor], entries, rows, [offsets, columns])
            }
        }
    }
}

/// Writes the offsets and indices of the transpose, which has so many lines. `sort.order` leads to its values.
pub fn transpose(
    queue: &Queue,
    sort: &Sort,
    [major, minor]: [Keys; 2],
    entries: i64,
    lines: i64,
    [offsets, indices]: [Indices; 2],
) -> Result {
    sort.run(queue, &[(minor, lines)])?;
    find_offsets(queue, minor.indices, sort.order, entries, lines, offsets)?;
    copy_keys(queue, major, sort.order, entries, indices)
}
