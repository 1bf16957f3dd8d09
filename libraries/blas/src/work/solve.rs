//! Triangular systems and factorisations.

use std::ptr::null_mut;

use super::{Queue, SOLVERS, parts};
use crate::abi::*;
use crate::error::Result;
use crate::scalar::suffix;

/// Larger triangles are halved, so that products do most of the work.
const LARGEST_UNDIVIDED: i64 = 64;

impl Solve {
    /// For a square A.
    pub fn new(n: i64, columns: i64, a: View, b: View, batches: u32) -> Self {
        let (n, columns) = (n as i32, columns as i32);
        Self { a, b, pivots: View::NONE, infos: null_mut(), m: n, n, columns, batches, mode: PERMUTE }
    }
}

impl Queue {
    fn launch_solver(&self, name: &str, blocks: i64, it: &Solve) -> Result {
        self.launch(&SOLVERS, &format!("{name}_{}", suffix(it.a.type_)), [blocks, THREADS.into()], it.batches, it)
    }

    /// Overwrites B with the X of A X = B, for a triangular A.
    pub fn substitute(&self, it: &Solve) -> Result {
        let (n, columns) = (i64::from(it.n), i64::from(it.columns));
        if n <= LARGEST_UNDIVIDED || !it.a.is_full() {
            return self.launch_solver("substitute", parts(columns, SOLVED_COLUMNS), it);
        }
        let middle = parts(n / 2, LARGEST_UNDIVIDED) * LARGEST_UNDIVIDED;
        let (top, bottom) = ((0, middle), (middle, n - middle));
        let ((first, known), (second, unknown)) = if it.a.below == 0 { (bottom, top) } else { (top, bottom) };
        let rows = |start| it.b.from(start, 0);
        let solve =
            |start, n| self.substitute(&Solve::new(n, columns, it.a.from(start, start), rows(start), it.batches));
        let [minus_one, one] = [-1, 1].map(|value| Scalar::number(it.a.type_, value));
        let (shape, block) = ([unknown, columns, known], it.a.from(second, first));
        solve(first, known)?;
        self.multiply(&Product::new(shape, minus_one, block, rows(first), one, rows(second), it.batches))?;
        solve(second, unknown)
    }

    pub fn factor_lu(&self, it: &Solve) -> Result {
        self.launch_solver("factor_lu", 1, it)
    }

    pub fn factor_qr(&self, it: &Solve) -> Result {
        self.launch_solver("factor_qr", 1, it)
    }

    /// Tells `infos` where each A first has a zero on its diagonal, from 1.
    pub fn find_zero_pivot(&self, it: &Solve) -> Result {
        self.launch_solver("pivot", 1, &Solve { mode: FIND_ZERO_PIVOT, columns: 1, ..*it })
    }

    /// Solves with the factors of `factor_lu`. If `is_transposed`, A is their transpose or their adjoint.
    pub fn solve_by_lu(&self, it: &Solve, is_transposed: bool) -> Result {
        let permute = |mode| self.launch_solver("pivot", parts(it.columns.into(), THREADS), &Solve { mode, ..*it });
        if it.pivots.is_present() && !is_transposed {
            permute(PERMUTE)?;
        }
        self.substitute(&Solve { a: it.a.triangle(false).unit_if(!is_transposed), ..*it })?;
        self.substitute(&Solve { a: it.a.triangle(true).unit_if(is_transposed), ..*it })?;
        if it.pivots.is_present() && is_transposed { permute(PERMUTE_BACK) } else { Ok(()) }
    }
}
