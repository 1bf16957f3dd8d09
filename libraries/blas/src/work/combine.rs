//! Launches for work on matrices element by element.

use library_support::Scratch;

use super::{COMBINE, Queue, distinct, parts};
use crate::abi::*;
use crate::error::Result;
use crate::scalar::{computed, suffix};

impl Combine {
    /// D = A, in the stored part of D.
    pub fn copy(m: i64, n: i64, a: View, d: View, batches: u32) -> Self {
        let [alpha, beta] = [1, 0].map(|value| Scalar::number(d.type_, value));
        Self { a, b: View::NONE, d, alpha, beta, m: m as i32, n: n as i32, batches, mode: SUM }
    }

    /// D = alpha D. Zero clears it, whatever it held.
    pub fn scale(m: i64, n: i64, alpha: Scalar, d: View, batches: u32) -> Self {
        Self { alpha, ..Self::copy(m, n, d, d, batches) }
    }
}

impl Queue {
    pub fn combine(&self, it: &Combine) -> Result {
        let mut it = *it;
        // Threads go down the columns.
        if it.mode < RANK_1 && it.d.row_step != 1 {
            it = Combine { a: it.a.transposed(), b: it.b.transposed(), d: it.d.transposed(), m: it.n, n: it.m, ..it };
        }
        let shape = [parts(it.m.into(), PATCH) * parts(it.n.into(), PATCH), THREADS.into()];
        self.launch(&COMBINE, &format!("combine_{}", suffix(computed(it.d.type_))), shape, it.batches, &it)
    }

    /// The matrix that a view stands for, with all its elements, in the type that kernels compute in.
    pub fn expand(&self, view: View, rows: i64, columns: i64, batches: u32) -> Result<(Scratch, View)> {
        let batches = distinct(&view, batches);
        let (scratch, dense) = self.temporary(computed(view.type_), rows, columns, batches)?;
        self.combine(&Combine::copy(rows, columns, view, dense, batches))?;
        Ok((scratch, dense))
    }
}
