//! LU and QR, for batches of small matrices.

use crate::abi::*;
use crate::call::{Call, Form};
use crate::error::{Error, Result, require};
use crate::vendor::Vendor;
use crate::view::{Operation, require_present};
use crate::work::openblas::Argument::{Array, Integer};

impl Call<'_> {
    /// In one array, whatever the form of the batch. Without them nothing is exchanged.
    fn pivots(&self) -> View {
        let stride = if self.form == Form::Strided { self.pivots.stride } else { self.n };
        View { stride, ..View::new(self.pivots.address, TYPE_I32, 0) }
    }

    fn infos(&self) -> View {
        View { stride: 1, ..View::new(self.infos.address, TYPE_I32, 0) }
    }

    fn solve(&self, columns: i64, a: View, b: View) -> Solve {
        Solve {
            pivots: self.pivots(),
            infos: self.infos.address as _,
            ..Solve::new(self.n, columns, a, b, self.batches)
        }
    }

    /// Tells `info` of the first argument that is not valid, by its negated position.
    fn report(&self, conditions: &[(i32, bool)]) -> Result {
        let position = conditions.iter().find(|it| !it.1).map_or(0, |it| it.0);
        self.output(self.info).write(-position)?;
        require(position == 0, Error::Value)
    }
}

pub fn getrf(call: &Call) -> Result {
    let a = call.matrix(call.a, call.n, call.n)?;
    if call.is_empty(&[call.n]) {
        return Ok(());
    }
    require_present(&[a])?;
    if call.pivots().is_present() {
        require_present(&[call.pivots(), call.infos()])?;
        let arguments =
            [Integer(call.n), Integer(call.n), call.stepped(call.a), Array(call.pivots()), Array(call.infos())];
        if call.on_host("getrf", &arguments)? {
            return Ok(());
        }
    }
    call.queue.factor_lu(&call.solve(0, a, View::NONE))
}

pub fn getrs(call: &Call) -> Result {
    let (n, columns, operation) = (call.n, call.nrhs, call.operation());
    let holds = |rows| rows >= n.max(1);
    call.report(&[
        (1, operation.is_ok()),
        (2, n >= 0),
        (3, columns >= 0),
        (5, holds(call.a.step)),
        (8, holds(call.b.step)),
    ])?;
    let (a, b) = (call.matrix(call.a, n, n)?.after(operation?), call.matrix(call.b, n, columns)?);
    if call.is_empty(&[n, columns]) {
        return Ok(());
    }
    require_present(&[a, b])?;
    call.queue.solve_by_lu(&call.solve(columns, a, b), operation? != Operation::Plain)
}

/// Gives A and C, unless there is nothing to invert.
fn inversion(call: &Call) -> Result<Option<[View; 2]>> {
    let (a, c) = (call.matrix(call.a, call.n, call.n)?, call.matrix(call.c, call.n, call.n)?);
    if call.is_empty(&[call.n]) {
        return Ok(None);
    }
    require_present(&[a, c, call.infos()]).map(|()| Some([a, c]))
}

fn invert(call: &Call, solve: &Solve) -> Result {
    call.queue.combine(&Combine::copy(call.n, call.n, View::identity(call.element), solve.b, call.batches))?;
    call.queue.solve_by_lu(solve, false)
}

pub fn getri(call: &Call) -> Result {
    let Some([a, c]) = inversion(call)? else { return Ok(()) };
    require(a.address != c.address, Error::Value)?;
    let solve = call.solve(call.n, a, c);
    call.queue.find_zero_pivot(&solve)?;
    invert(call, &solve)
}

pub fn matinv(call: &Call) -> Result {
    let Some([a, c]) = inversion(call)? else { return Ok(()) };
    let (_factors, lu) = call.queue.expand(a, call.n, call.n, call.batches)?;
    let (_pivots, pivots) = call.queue.temporary(TYPE_I32, call.n, 1, call.batches)?;
    let solve = Solve { pivots, ..call.solve(call.n, lu, c) };
    call.queue.factor_lu(&solve)?;
    invert(call, &solve)
}

pub fn geqrf(call: &Call) -> Result {
    let (m, n) = (call.m, call.n);
    call.report(&[(1, m >= 0), (2, n >= 0), (4, call.a.step >= m.max(1))])?;
    let (a, factors) = (call.matrix(call.a, m, n)?, call.view(call.tau));
    if call.is_empty(&[m, n]) {
        return Ok(());
    }
    require_present(&[a, factors])?;
    call.queue.factor_qr(&Solve { m: m as i32, pivots: factors, ..call.solve(0, a, View::NONE) })
}

/// Least squares. As in cuBLAS, A is not transposed, and has no more columns than rows.
pub fn gels(call: &Call) -> Result {
    let (m, n, columns, operation) = (call.m, call.n, call.nrhs, call.operation());
    let sizes =
        [(2, m >= 0), (3, n >= 0), (4, columns >= 0), (6, call.a.step >= m.max(1)), (8, call.b.step >= m.max(1))];
    call.report(&[&[(1, operation.is_ok())], &sizes[..]].concat())?;
    require(operation? == Operation::Plain && m >= n, Error::NotSupported)?;
    let (a, b) = (call.matrix(call.a, m, n)?, call.matrix(call.b, m, columns)?);
    if call.is_empty(&[n, columns]) {
        return Ok(());
    }
    require_present(&[a, b])?;
    require(call.infos().is_present() || call.vendor == Vendor::Cuda, Error::Pointer)?;
    let solve = call.solve(columns, a, b);
    call.queue.factor_qr(&Solve { m: m as i32, ..solve })?;
    if call.infos().is_present() {
        call.queue.find_zero_pivot(&solve)?;
    }
    call.queue.substitute(&Solve { a: a.triangle(true), ..solve })
}
