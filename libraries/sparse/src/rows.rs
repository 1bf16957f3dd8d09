//! Presents op(A) to kernels row by row, whatever A's format.
//!
//! A matrix that is stored the other way round, or as COO in any order, has its pattern sorted. Scattering with atomics
//! would be faster for a single product, but its sums would differ from run to run. Values are never copied.

use crate::abi::*;
use crate::descriptors::{Format, SparseMatrix};
use crate::error::{Result, valid};
use crate::memory::Layout;
use crate::primitives::{Sort, check_countable, copy_keys, find_descent, find_offsets};
use crate::queue::Queue;
use crate::types::Operation;

pub struct RowView {
    pub rows: Rows,
    /// Each entry's column and row in op(A).
    keys: [Keys; 2],
    bound: i64,
    work: Work,
}

enum Work {
    None,
    Empty,
    Sort(Sort),
    /// COO mostly comes sorted. The word at the address is set if it does not.
    SortIfNeeded(Sort, Address),
    /// COO that is too large to sort, with such a word.
    Compress(Address),
}

impl RowView {
    pub fn new(layout: &mut Layout, matrix: &SparseMatrix, op: Operation) -> Self {
        let (&SparseMatrix { entries, values, major, minor, .. }, [count, bound]) = (matrix, op.apply(matrix.size));
        let is_conjugate = op.is_conjugate.into();
        let mut rows = Rows { offsets: major, columns: minor, values, order: 0, rows: count, entries, is_conjugate };
        let (is_transposed, [major, minor]) = (op.is_transposed != matrix.storage().is_transposed, matrix.keys());
        let work = if entries == 0 {
            Work::Empty
        } else if !is_transposed && matrix.format != Format::Coo {
            Work::None
        } else if !is_transposed && check_countable(&[entries, bound]).is_err() {
            Work::Compress(layout.take(1, 4))
        } else {
            let sort = Sort::new(layout, entries);
            (rows.columns, rows.order) = (Indices::narrow(sort.spare), sort.order);
            Work::Sort(sort)
        };
        if !matches!(work, Work::None) {
            let offsets = if Indices::NONE.holds(entries) { Indices::narrow } else { Indices::wide };
            rows.offsets = offsets(layout.take(count + 1, offsets(0).bytes()));
        }
        Self { rows, keys: if is_transposed { [major, minor] } else { [minor, major] }, bound, work }
    }

    /// Spares sorted COO the sort, for a caller that takes [`Self::forms`] in place of `rows`.
    pub fn with_forms(layout: &mut Layout, matrix: &SparseMatrix, op: Operation) -> Self {
        let view = Self::new(layout, matrix, op);
        match view.work {
            Work::Sort(sort) if matrix.format == Format::Coo && !op.is_transposed => {
                Self { work: Work::SortIfNeeded(sort, layout.take(1, 4)), ..view }
            }
            _ => view,
        }
    }

    /// They have the same offsets, and one of the gates is open.
    pub fn forms(&self) -> Vec<(Rows, Gate)> {
        let Work::SortIfNeeded(_, flag) = self.work else { return vec![(self.rows, Gate::OPEN)] };
        let as_stored = Rows { columns: self.keys[0].indices, order: 0, ..self.rows };
        vec![(as_stored, Gate { flag, wanted: 0 }), (self.rows, Gate { flag, wanted: 1 })]
    }

    /// Fills the work space, which then serves for as long as the pattern stays.
    pub fn build(&self, queue: &Queue) -> Result {
        let (Rows { offsets, columns, rows, entries, .. }, listed_rows) = (self.rows, self.keys[1].indices);
        let compress = |queue| find_offsets(queue, listed_rows, 0, entries, rows, offsets);
        let sort_by_row = |queue, sort| transpose(queue, sort, self.keys, entries, rows, [offsets, columns]);
        match self.work {
            Work::None => Ok(()),
            Work::Empty => compress(queue),
            Work::Sort(ref sort) => {
                check_countable(&[entries, self.bound])?;
                sort_by_row(queue, sort)
            }
            Work::SortIfNeeded(ref sort, flag) => {
                let [if_sorted, if_not] = [0, 1].map(|wanted| Queue { gate: Gate { flag, wanted }, ..*queue });
                find_descent(queue, listed_rows, entries, flag)?;
                compress(&if_sorted)?;
                sort_by_row(&if_not, sort)
            }
            Work::Compress(flag) => {
                queue.check_can_wait()?;
                find_descent(queue, listed_rows, entries, flag)?;
                valid(queue.download(Indices::narrow(flag), 1)? == [0])?;
                compress(queue)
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
