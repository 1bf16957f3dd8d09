//! Matrices. A symmetric or triangular factor is written out in full, so that the fast products serve it.

use super::variants;
use crate::abi::*;
use crate::call::Call;
use crate::error::{Error, Result, require};
use crate::scalar::{is_complex, real_part};
use crate::view::{Operation, require_present};
use crate::work::openblas::Argument::{Integer, Number, Stepped, Terms};

pub use gemm as gemm3m;

pub fn gemm(call: &Call) -> Result {
    gemm_of(call, call.element, |_| ())
}

/// `retype` sets the types of the matrices, and may set D.
pub(super) fn gemm_of(call: &Call, scalar_type: Type, retype: impl FnOnce(&mut Product)) -> Result {
    let (m, n, k, operations) = (call.m, call.n, call.k, [call.operation()?, call.vendor.operation(call.trans_b)?]);
    let (a, b) = (call.operated(call.a, operations[0], m, k)?, call.operated(call.b, operations[1], k, n)?);
    let c = call.matrix(call.c, m, n)?;
    if call.is_empty(&[m, n]) {
        return Ok(());
    }
    let (alpha, beta) = (call.scalar(call.alpha, scalar_type)?, call.scalar(call.beta, scalar_type)?);
    let mut product = Product::new([m, n, k], alpha, a, b, beta, c, call.batches);
    retype(&mut product);
    product.require_operands()?;
    call.queue.with_tf32(call.allows_tf32).multiply(&product)
}

/// The stored triangle of the square factor, and its size.
fn square(call: &Call) -> Result<(View, i64)> {
    let (size, is_upper) = (if call.is_left()? { call.m } else { call.n }, call.is_upper()?);
    Ok((call.matrix(call.a, size, size)?.triangle(is_upper), size))
}

/// C = alpha A B + beta C, or with A on the right.
fn multiply_on_side(call: &Call, alpha: Scalar, (a, size): (View, i64), b: View, beta: Scalar, c: View) -> Result {
    let expanded = if alpha.is(0) { None } else { Some(call.queue.expand(a, size, size, call.batches)?) };
    let a = expanded.as_ref().map_or(a, |it| it.1);
    let (left, right) = if call.is_left()? { (a, b) } else { (b, a) };
    call.queue.multiply(&Product::new([call.m, call.n, size], alpha, left, right, beta, c, call.batches))
}

variants!(multiply_mirrored: symm(MIRROR_SYMMETRIC), hemm(MIRROR_HERMITIAN));

fn multiply_mirrored(call: &Call, name: &str, mirror: Mirror) -> Result {
    let ((a, size), m, n) = (square(call)?, call.m, call.n);
    let (b, c) = (call.matrix(call.b, m, n)?, call.matrix(call.c, m, n)?);
    if call.is_empty(&[m, n]) {
        return Ok(());
    }
    let (alpha, beta) = (call.alpha()?, call.beta()?);
    require_present(&if alpha.is(0) { [c; 3] } else { [a, b, c] })?;
    let head = [call.side_letter()?, call.triangle_letter()?, Integer(m), Integer(n), Number(alpha)];
    let tail = [call.stepped(call.a), call.stepped(call.b), Number(beta), call.stepped(call.c)];
    if !alpha.is(0) && call.on_host(name, &[&head[..], &tail].concat())? {
        return Ok(());
    }
    multiply_on_side(call, alpha, (a.mirrored(mirror), size), b, beta, c)
}

variants!(apply_triangle: trmm(false), trsm(true));

/// trmm writes C, which may be B, and trsm writes B.
fn apply_triangle(call: &Call, name: &str, solves: bool) -> Result {
    let letters = [call.side_letter()?, call.triangle_letter()?, call.operation_letter()?, call.diagonal_letter()?];
    let ((a, size), m, n, queue, batches) = (square(call)?, call.m, call.n, call.queue, call.batches);
    let (a, b) = (a.unit_if(call.is_unit()?).after(call.operation()?), call.matrix(call.b, m, n)?);
    let c = if solves { b } else { call.matrix(call.c, m, n)? };
    if call.is_empty(&[m, n]) {
        return Ok(());
    }
    let alpha = call.alpha()?;
    require_present(&if alpha.is(0) { [c; 3] } else { [a, b, c] })?;
    let scale = || queue.combine(&Combine::scale(m, n, alpha, c, batches));
    if alpha.is(0) {
        return scale();
    }
    if queue.has_host_routine(call.element, name) && a.row_step.max(a.column_step).max(c.column_step) <= i32::MAX.into()
    {
        if !b.is_same_as(&c) {
            queue.combine(&Combine::copy(m, n, b, c, batches))?;
        }
        let rest = [Integer(m), Integer(n), Number(alpha), call.stepped(call.a), Stepped(c, c.column_step)];
        return call.on_host(name, &[&letters[..], &rest].concat()).map(drop);
    }
    if solves {
        let solve = if call.is_left()? {
            Solve::new(m, n, a, b, batches)
        } else {
            Solve::new(n, m, a.transposed(), b.transposed(), batches)
        };
        queue.substitute(&solve)?;
        // Last, so that a zero on the device clears whatever a singular A has made.
        return if alpha.is(1) { Ok(()) } else { scale() };
    }
    // Two arrays of pointers may name the same matrices.
    let copy = if b.address == c.address || b.is_array != 0 { Some(queue.expand(b, m, n, batches)?) } else { None };
    multiply_on_side(call, alpha, (a, size), copy.as_ref().map_or(b, |it| it.1), call.number(0), c)
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Factors {
    /// A A'
    Same,
    /// A B', which the program knows to be symmetric
    Different,
    /// A B' + B A'
    BothWays,
}

variants!(update_triangle:
    syrk(MIRROR_SYMMETRIC, Factors::Same), herk(MIRROR_HERMITIAN, Factors::Same),
    syrkx(MIRROR_SYMMETRIC, Factors::Different), herkx(MIRROR_HERMITIAN, Factors::Different),
    syr2k(MIRROR_SYMMETRIC, Factors::BothWays), her2k(MIRROR_HERMITIAN, Factors::BothWays),
);

fn update_triangle(call: &Call, name: &str, mirror: Mirror, factors: Factors) -> Result {
    let (n, k, operation, is_upper) = (call.n, call.k, call.operation()?, call.is_upper()?);
    let is_hermitian = mirror == MIRROR_HERMITIAN;
    let (turn, other) = if is_hermitian {
        (Operation::Adjoint, Operation::Transpose)
    } else {
        (Operation::Transpose, Operation::Adjoint)
    };
    require(operation != other || !is_complex(call.element), Error::Value)?;
    let a = call.operated(call.a, operation, n, k)?;
    let b = if factors == Factors::Same { a } else { call.operated(call.b, operation, n, k)? };
    let c = call.matrix(call.c, n, n)?.triangle(is_upper).mirrored(mirror);
    if call.is_empty(&[n]) {
        return Ok(());
    }
    let beta_type = if is_hermitian { real_part(call.element) } else { call.element };
    let alpha = call.scalar(call.alpha, if factors == Factors::Same { beta_type } else { call.element })?;
    let beta = call.scalar(call.beta, beta_type)?;
    let product = Product::new([n, n, k], alpha, a, b.after(turn), beta, c, call.batches);
    product.require_operands()?;

    let mut arguments =
        vec![call.triangle_letter()?, call.operation_letter()?, Integer(n), Terms(k, alpha), Number(alpha)];
    arguments.push(call.stepped(call.a));
    arguments.extend((factors != Factors::Same).then(|| call.stepped(call.b)));
    arguments.extend([Number(beta), call.stepped(call.c)]);
    if product.has_terms() && factors != Factors::Different && call.on_host(name, &arguments)? {
        return Ok(());
    }
    call.queue.multiply(&product)?;
    if factors != Factors::BothWays {
        return Ok(());
    }
    let alpha = alpha.conjugated_if(is_hermitian);
    call.queue.multiply(&Product::new([n, n, k], alpha, b, a.after(turn), call.number(1), c, call.batches))
}

/// C may be an operand that is not transposed.
pub fn geam(call: &Call) -> Result {
    let (m, n, operations) = (call.m, call.n, [call.operation()?, call.vendor.operation(call.trans_b)?]);
    let (a, b) = (call.operated(call.a, operations[0], m, n)?, call.operated(call.b, operations[1], m, n)?);
    let c = call.matrix(call.c, m, n)?;
    if call.is_empty(&[m, n]) {
        return Ok(());
    }
    let (alpha, beta) = (call.alpha()?, call.beta()?);
    let [a, b] = [(a, alpha), (b, beta)].map(|(view, factor)| if factor.is(0) { c } else { view });
    require_present(&[a, b, c])?;
    require([a, b].iter().all(|it| it.address != c.address || it.is_same_as(&c)), Error::Size)?;
    call.queue.combine(&Combine { b, alpha, beta, ..Combine::copy(m, n, a, c, call.batches) })
}

pub fn dgmm(call: &Call) -> Result {
    let (m, n, is_left) = (call.m, call.n, call.is_left()?);
    let (a, c) = (call.matrix(call.a, m, n)?, call.matrix(call.c, m, n)?);
    if call.is_empty(&[m, n]) {
        return Ok(());
    }
    let b = if is_left { call.vector(call.x, m) } else { call.vector(call.x, n).transposed() };
    require_present(&[a, b, c])?;
    call.queue.combine(&Combine { b, beta: call.number(1), mode: HADAMARD, ..Combine::copy(m, n, a, c, call.batches) })
}
