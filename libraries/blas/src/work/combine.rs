//! Launches for work on matrices element by element.

use std::slice;

use hip_abi::handles::Plain;
use library_support::Scratch;

use super::openblas::first_element;
use super::{COMBINE, Queue, distinct, parts};
use crate::abi::*;
use crate::error::Result;
use crate::scalar::{computed, half_to_float, is_short, suffix};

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
        if self.may_use_host && is_short(view.type_) && view.row_step == 1 && view.is_general() {
            let views = Plain([view, dense]);
            // SAFETY: the host reaches both, and the second is ours.
            self.stream.call(move || unsafe { widen(*views, rows as usize, columns, batches) })?;
        } else {
            self.combine(&Combine::copy(rows, columns, view, dense, batches))?;
        }
        Ok((scratch, dense))
    }
}

/// Halves or bfloat16 to floats, by a loop that needs no kernel built.
///
/// # Safety
/// Both are valid on the host for this shape, and contiguous by columns. Nothing else uses the second.
unsafe fn widen([from, to]: [View; 2], rows: usize, columns: i64, batches: u32) {
    for batch in 0..batches {
        for column in 0..columns {
            // SAFETY: the caller vouches for each column.
            let (shorts, floats) = unsafe {
                let [source, target] = [from, to].map(|it| first_element(&it.from(0, column), batch));
                (slice::from_raw_parts(source as *const u16, rows), slice::from_raw_parts_mut(target as *mut f32, rows))
            };
            for (float, &bits) in floats.iter_mut().zip(shorts) {
                *float =
                    if from.type_ == TYPE_F16 { half_to_float(bits) } else { f32::from_bits(u32::from(bits) << 16) };
            }
        }
    }
}
