//! The logarithm in double words, and the inverse hyperbolic functions.

use std::f64::consts::{self, FRAC_1_SQRT_2};

use kernel_ir::{Binary, Cast};

use super::exponentials::{scaled, short_ln_2};
use super::two_to;
use crate::float::formula::Expr;
use crate::float::wide::{Constant, Wide};

pub const LOG2_E: Constant = Constant(consts::LOG2_E, 2.035_527_374_093_103_3e-17);
pub const LOG10_E: Constant = Constant(consts::LOG10_E, 1.098_319_650_216_765e-17);
pub const TWO_THIRDS: Constant = Constant(2.0 / 3.0, 3.700_743_415_417_188e-17);

/// The natural one, times `factor`.
pub fn log(x: Wide, factor: Option<Constant>) -> Expr {
    let (natural, x) = (wide_log(x), x.high);
    let usual = factor.map_or(natural, |factor| natural * factor.beside(x)).rounded();
    let special = x.eq(0.0).select(f64::NEG_INFINITY, x.lt(0.0).select(f64::NAN, x));
    (x.gt(0.0) & x.is_finite()).select(usual, special)
}

pub fn log1p(x: Expr) -> Expr {
    x.abs().lt(two_to(-x.digits())).select(x, log(Wide::sum(x, 1.0), None))
}

/// Of a number that is not negative.
pub fn asinh(x: Expr) -> Expr {
    log_of_root_sum(x, 1.0)
}

pub fn acosh(x: Expr) -> Expr {
    x.lt(1.0).select(f64::NAN, log_of_root_sum(x, -1.0))
}

/// Of a number that is not negative.
pub fn atanh(x: Expr) -> Expr {
    let [above, below] = [x, -x].map(|term| Wide::ordered_sum(x.like(1.0), term));
    let inside = rounded_log(above / below, x.bits().like(0)) * 0.5;
    x.lt(1.0).select(inside, x.eq(1.0).select(f64::INFINITY, x.like(f64::NAN)))
}

/// Of a positive, finite number, with ten bits more than the type has.
pub fn wide_log(x: Wide) -> Wide {
    let is_tiny = x.high.lt(two_to(1 - x.high.bias()));
    let digits = x.high.digits();
    let lift = is_tiny.select(two_to(digits), x.high.like(1.0));
    let (leading, ratio) = reduce(x.map(|part| part * lift), is_tiny.select(-digits, lift.bits().like(0)));
    let square = ratio * ratio;
    leading + square * ratio * (TWO_THIRDS.beside(lift) + square.rounded() * tail(square.rounded(), 5))
}

/// `log(x + sqrt(x² + term))`. For a large `x`, that is `log(2x)`.
fn log_of_root_sum(x: Expr, term: f64) -> Expr {
    let is_large = x.gt(two_to(x.digits() / 2 + 2));
    let sum = Wide::select(is_large, Wide::of(x), (Wide::product(x, x) + term).sqrt() + x);
    x.lt(f64::INFINITY).select(rounded_log(sum, is_large.select(1, x.bits().like(0))), x)
}

/// `log(x * 2^twos)`.
fn rounded_log<'c>(x: Wide<'c>, twos: Expr<'c>) -> Expr<'c> {
    let (leading, ratio) = reduce(x, twos);
    let ratio = ratio.rounded();
    let square = ratio * ratio;
    leading.high + (square * ratio).mad(tail(square, 3), leading.low)
}

/// A normal `x * 2^twos` is `2^n (1 + r) / (1 - r)`, whose logarithm is `n ln(2) + 2r + 2r³/3 + …`. This gives the sum
/// of the first two terms, and an `r` below 0.172.
fn reduce<'c>(x: Wide<'c>, twos: Expr<'c>) -> (Wide<'c>, Wide<'c>) {
    let Wide { high, low } = x;
    let exponent = (high.bits() - high.like(FRAC_1_SQRT_2).bits()).binary(Binary::AShr, high.digits() - 1);
    let (high, low) = ((high.bits() - (exponent << (high.digits() - 1))).as_float(), scaled(low, -exponent));
    let ratio = Wide::ordered_sum(high - 1.0, low) / (Wide { high, low } + 1.0);
    let (whole, [step, step_rest]) = ((exponent + twos).cast(Cast::SignedToFloat, high.ty()), short_ln_2(high));
    let sum = Wide::ordered_sum(whole * step, ratio.high * 2.0);
    (Wide { high: sum.high, low: whole.mad(step_rest, ratio.low.mad(2.0, sum.low)) }, ratio)
}

/// That series from the term in `r^first` on, over that power.
fn tail(square: Expr, first: i32) -> Expr {
    square.polynomial((0..square.for_type(5, 10)).map(|k| 2.0 / f64::from(first + 2 * k)))
}
