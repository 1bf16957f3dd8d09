//! Incomplete factorisations without fill, in place: ILU(0) and IC(0).

use crate::abi::*;
use crate::descriptors::SparseMatrix;
use crate::error::{Error, Result, valid};
use crate::levels::{KERNELS, Pattern, Schedule};
use crate::memory::{Kept, Layout};
use crate::queue::Queue;
use crate::rows::RowView;
use crate::types::Operation;

/// What `csrilu02Info_t` and `csric02Info_t` hold. Both vendors allocate for it, and programs share the buffer.
#[derive(Default)]
pub struct Factorisation {
    /// The tolerance, and the value that replaces a pivot within it.
    pub boost: Option<[Scalar; 2]>,
    analysis: Option<Analysis>,
}

struct Analysis {
    kept: Kept,
    sizes: [i64; 2],
    base: i32,
    schedule: Schedule,
    zero_pivot: Address,
}

fn plan(layout: &mut Layout, a: &SparseMatrix) -> (RowView, Schedule, Address) {
    (RowView::new(layout, a, Operation::NONE), Schedule::new(layout, a.size[0], false), layout.take(1, 4))
}

impl Analysis {
    /// Also forgets the last zero pivot.
    fn start(&self, queue: &Queue, a: &SparseMatrix) -> Result<FactorArguments> {
        queue.fill(self.zero_pivot, 0xff, 4)?;
        Ok(FactorArguments {
            a: plan(&mut Layout::at(self.kept.address), a).0.rows,
            levels: Levels { rows: 0, offsets: 0, chunk: 0, first: 0, end: 0, is_upper: 0 },
            zero_pivot: self.zero_pivot,
            is_cholesky: 0,
            is_boosted: 0,
            tolerance: Scalar::ZERO,
            boost: Scalar::ZERO,
        })
    }
}

impl Factorisation {
    pub fn analyse(&mut self, queue: &Queue, a: &SparseMatrix) -> Result {
        a.check_pattern()?;
        let kept = Kept::allocate(Layout::size_of(|layout| plan(layout, a)))?;
        let (view, mut schedule, zero_pivot) = plan(&mut Layout::at(kept.address), a);
        view.build(queue)?;
        if let Some(pattern) = Pattern::download(queue, &view.rows)? {
            valid(pattern.is_sorted())?;
            schedule.analyse(queue, &pattern)?;
        }
        let analysis = Analysis { kept, sizes: [a.size[0], a.entries], base: a.major.base, schedule, zero_pivot };
        queue.for_each(&KERNELS, "find_missing_pivot", a.size[0], &self.analysis.insert(analysis).start(queue, a)?)
    }

    pub fn run(&self, queue: &Queue, a: &SparseMatrix, is_cholesky: bool) -> Result {
        let analysis = self.analysis.as_ref().filter(|it| it.sizes == [a.size[0], a.entries]).ok_or(Error::Invalid)?;
        a.check_arrays()?;
        let (name, [tolerance, boost]) = (a.kind.kernel("factor")?, self.boost.unwrap_or([Scalar::ZERO; 2]));
        let (is_cholesky, is_boosted) = (is_cholesky.into(), self.boost.is_some().into());
        let arguments = FactorArguments { is_cholesky, is_boosted, tolerance, boost, ..analysis.start(queue, a)? };
        analysis.schedule.run(queue, [1, 1], |shape, levels| {
            queue.launch(&KERNELS, &name, shape, &FactorArguments { levels, ..arguments })
        })
    }

    /// The first row whose pivot is missing or zero, in the matrix's base. It waits for the stream.
    pub fn zero_pivot(&self, queue: &Queue) -> Result<Option<i32>> {
        let Some(analysis) = &self.analysis else { return Ok(None) };
        let row = queue.download(Indices::narrow(analysis.zero_pivot), 1)?[0] as i32;
        Ok((row >= 0).then(|| row + analysis.base))
    }
}
