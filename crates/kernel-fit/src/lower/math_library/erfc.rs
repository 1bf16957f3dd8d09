//! The error function. Its complement is in Shepherd and Laframboise's form: `(1 + 2x) exp(x²) erfc(x)` stays near one.

use super::erfc_table::{DOUBLE, SINGLE};
use super::exponentials::{scaled, wide_exp};
use super::{inverse_factorial, two_to};
use crate::float::formula::Expr;
use crate::float::wide::{Constant, Wide};

const TWO_OVER_ROOT_PI: Constant = Constant(std::f64::consts::FRAC_2_SQRT_PI, 1.533_545_961_316_588e-17);

pub fn erfc(x: Expr) -> Expr {
    let size = x.abs().at_most(x.for_type(10.5, 27.5));
    let (one, twice) = (x.like(1.0), size + size);
    let mapped = twice / (size + 3.0);
    let excess = mapped * (mapped - 1.0).polynomial(x.for_type(SINGLE, DOUBLE).iter().copied());
    let (bell, twos) = wide_exp(-Wide::product(size, size));
    let tail = scaled((bell * Wide::ordered_sum(one, excess) / Wide::sum(one, twice)).rounded(), twos);
    x.lt(0.0).select(-tail + 2.0, tail)
}

/// Of a number that is not negative.
pub fn erf(x: Expr) -> Expr {
    let (factor, square) = (TWO_OVER_ROOT_PI.beside(x), Wide::product(x, x));
    let terms = (2..x.for_type(11, 19)).map(|k| (-1_f64).powi(k) * inverse_factorial(k) / f64::from(2 * k + 1));
    let tail = square.high * square.high * square.high.polynomial(terms);
    let series = (factor * (square / Wide::of(x.like(-3.0)) + tail + 1.0) * x).rounded();
    let small = x.lt(two_to(-x.digits())).select(x.mad(TWO_OVER_ROOT_PI.0 - 1.0, x), series);
    x.lt(1.0).select(small, -erfc(x) + 1.0)
}
