//! Triangular solves: SpSV and SpSM.

use crate::abi::*;
use crate::descriptors::{DenseMatrix, Format, SparseMatrix};
use crate::error::{Result, supported, valid};
use crate::levels::{KERNELS, Pattern, Schedule};
use crate::memory::{Kept, Layout};
use crate::primitives::check_countable;
use crate::queue::{Queue, tiles};
use crate::rows::RowView;
use crate::types::{DataType, Operation, check_array};

/// op(a), of which one triangle counts.
pub struct Triangle {
    pub queue: Queue,
    pub op: Operation,
    pub a: SparseMatrix,
    pub kind: DataType,
}

/// What an analysis holds for: the format, the sizes, and the two that choose the triangle.
type Signature = (Format, [i64; 2], i64, bool, bool);

pub struct Analysis {
    kept: Kept,
    signature: Signature,
    kind: DataType,
    schedule: Schedule,
    /// Copies that stand in for the matrix's values, and for its diagonal.
    updates: [Option<Kept>; 2],
    has_diagonal: bool,
}

impl Triangle {
    pub fn checked(self) -> Result<Self> {
        valid(self.a.size[0] == self.a.size[1])?;
        supported(self.a.batch_count == 1)?;
        check_countable(&[self.a.size[0], self.a.entries])?;
        self.kind.computes(&[self.a.kind]).map(|()| self)
    }

    pub fn check_sides(&self, b: &DenseMatrix, op: Operation, x: &DenseMatrix) -> Result {
        valid(op.apply(b.size) == x.size && x.size[0] == self.a.size[0])?;
        supported(b.batch_count == 1 && x.batch_count == 1)?;
        check_countable(&x.size)?;
        self.kind.computes(&[b.kind, x.kind])
    }

    fn signature(&self) -> Signature {
        (self.a.format, self.a.size, self.a.entries, self.a.is_upper, self.op.is_transposed)
    }

    fn plan(&self, layout: &mut Layout) -> (RowView, Schedule) {
        let is_upper = self.a.is_upper != self.op.is_transposed;
        (RowView::new(layout, &self.a, self.op), Schedule::new(layout, self.a.size[0], is_upper))
    }

    pub fn analysis_size(&self) -> usize {
        Layout::size_of(|layout| self.plan(layout))
    }

    pub fn analyse(&self, buffer: Address) -> Result<Analysis> {
        self.a.check_pattern()?;
        if self.a.format == Format::Coo && !self.queue.stream.is_capturing()? {
            let rows = self.queue.download(self.a.major, self.a.entries)?;
            valid(rows.iter().all(|row| (0..self.a.size[0]).contains(row)))?;
        }
        let kept = Kept::for_analysis(&self.queue, buffer, self.analysis_size())?;
        let (view, mut schedule) = self.plan(&mut Layout::at(kept.address));
        view.build(&self.queue)?;
        if let Some(pattern) = Pattern::download(&self.queue, &view.rows)? {
            schedule.analyse(&self.queue, &pattern)?;
        }
        let (signature, kind) = (self.signature(), self.kind);
        Ok(Analysis { kept, signature, kind, schedule, updates: [None, None], has_diagonal: false })
    }

    /// op(a) x = alpha op(b)
    pub fn solve(
        &self,
        analysis: &Analysis,
        alpha: Scalar,
        (b, op): (&DenseMatrix, Operation),
        x: &DenseMatrix,
    ) -> Result {
        valid(analysis.signature == self.signature() && analysis.kind == self.kind)?;
        self.a.check_arrays()?;
        let (columns, b, x) = (x.size[1], b.view(op)?, x.view(Operation::NONE)?);
        // In place, each element must be replaced by its own result.
        let is_alike = b.row_stride == x.row_stride && (columns == 1 || b.column_stride == x.column_stride);
        supported(b.values != x.values || is_alike || self.a.size[0] <= 1)?;
        let mut a = self.plan(&mut Layout::at(analysis.kept.address)).0.rows;
        let [values, diagonal] = analysis.updates.each_ref().map(|kept| kept.as_ref().map(|it| it.address));
        a.values = values.unwrap_or(a.values);
        let diagonal = diagonal.filter(|_| analysis.has_diagonal).unwrap_or(0);
        let group = tiles(columns, u16::MAX).max(if self.queue.is_cpu { 4 } else { 16 });
        let (name, is_unit) = (self.kind.kernel("solve")?, self.a.is_unit.into());
        analysis.schedule.run(&self.queue, [group.min(columns), tiles(columns, group)], |shape, levels| {
            let (columns, group) = (columns as i32, group as i32);
            let arguments = SolveArguments { a, levels, b, x, diagonal, columns, group, is_unit, alpha };
            self.queue.launch(&KERNELS, &name, shape, &arguments)
        })
    }
}

impl Analysis {
    /// Takes new values for all entries, or for the diagonal.
    pub fn update(&mut self, queue: &Queue, values: Address, is_diagonal: bool) -> Result {
        let (_, [rows, _], entries, ..) = self.signature;
        let count = if is_diagonal { rows } else { entries };
        check_array(values, count, self.kind.bytes())?;
        let (bytes, slot) = (count * self.kind.bytes(), &mut self.updates[usize::from(is_diagonal)]);
        let copy = slot.take().map_or_else(|| Kept::allocate(bytes as usize), Ok)?;
        self.has_diagonal = is_diagonal;
        queue.copy(slot.insert(copy).address, values, bytes)
    }
}
