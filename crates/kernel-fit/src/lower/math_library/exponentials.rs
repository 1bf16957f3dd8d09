//! Exponentials, and the hyperbolic functions of a number that is not negative.

use std::f64::consts::{self, LN_10, LOG2_10, LOG2_E};

use kernel_ir::Binary;

use super::{inverse_factorial, nearest_whole, two_to};
use crate::float::formula::Expr;
use crate::float::significands::power_of_two;
use crate::float::wide::{Constant, Wide};

const LN_2: Constant = Constant(consts::LN_2, 2.319_046_813_846_299_6e-17);
const LOG10_2: Constant = Constant(consts::LOG10_2, -2.803_728_127_785_170_4e-18);

pub fn exp(x: Expr) -> Expr {
    let (rest, twos) = reduce(x, LOG2_E, LN_2);
    near_zero(rest, twos)
}

pub fn exp2(x: Expr) -> Expr {
    let x = clamped(x, 1.0);
    let [whole, twos] = nearest_whole(x, 1.0);
    near_zero((x - whole) * LN_2.0, twos)
}

pub fn exp10(x: Expr) -> Expr {
    let (rest, twos) = reduce(x, LOG2_10, LOG10_2);
    near_zero(rest * LN_10, twos)
}

pub fn expm1(x: Expr) -> Expr {
    let (rising, twos) = wide_exp(Wide::of(x.at_least(-(x.digits() as f64))));
    let usual = scaled((rising + -power_of_two(-twos.binary(Binary::SMin, 2 * x.digits()))).rounded(), twos);
    x.abs().lt(two_to(-x.digits() / 2 - 2)).select(x.eq(0.0).select(x, x.mad(x * 0.5, x)), usual)
}

pub fn sinh(x: Expr) -> Expr {
    hyperbolic(x, -1.0)
}

pub fn cosh(x: Expr) -> Expr {
    hyperbolic(x, 1.0)
}

/// `(e^2x - 1) / (e^2x + 1)`, with both divided by the power of two.
pub fn tanh(x: Expr) -> Expr {
    let x = x.at_most(x.for_type(10.0, 20.0));
    let [whole, twos] = nearest_whole(x, 2.0 * LOG2_E);
    let [step, step_rest] = short_ln_2(x);
    let excess = minus_one(Wide::ordered_sum(whole.mad(-step, x + x), whole * -step_rest));
    let inverse = power_of_two(-twos);
    let [above, below] = [-inverse, inverse].map(|term| {
        let start = Wide::ordered_sum(x.like(1.0), term);
        let Wide { high, low } = Wide::ordered_sum(start.high, excess.high);
        Wide { high, low: low + (start.low + excess.low) }
    });
    (above / below).rounded()
}

/// `e^x` as a factor near one, and an exponent of two for [`scaled`].
pub fn wide_exp(x: Wide) -> (Wide, Expr) {
    let high = clamped(x.high, LOG2_E);
    let low = high.ne(x.high).select(0.0, x.low);
    let [whole, twos] = nearest_whole(high, LOG2_E);
    let [step, step_rest] = short_ln_2(high);
    (minus_one(Wide::sum(whole.mad(-step, high), whole.mad(-step_rest, low))) + 1.0, twos)
}

/// `x * 2^twos`, by two powers that are normal numbers.
pub fn scaled<'c>(x: Expr<'c>, twos: Expr<'c>) -> Expr<'c> {
    let half = twos.binary(Binary::AShr, 1);
    x * power_of_two(half) * power_of_two(twos - half)
}

/// Two parts, of which the first has exact products with all exponents of the type.
pub fn short_ln_2(x: Expr) -> [f64; 2] {
    shortened(LN_2, x)
}

fn shortened(constant: Constant, x: Expr) -> [f64; 2] {
    constant.split(x.for_type(16, 42))
}

/// Beyond the bounds, `2^(x * log2_base)` has overflowed or is zero.
fn clamped(x: Expr, log2_base: f64) -> Expr {
    let bound = (x.bias() + x.digits() + 2) as f64 / log2_base;
    x.at_most(bound).at_least(-bound)
}

/// What is left of `x` without whole multiples of the logarithm of two, and their number.
fn reduce(x: Expr, log2_base: f64, log_2: Constant) -> (Expr, Expr) {
    let x = clamped(x, log2_base);
    let ([whole, twos], [step, step_rest]) = (nearest_whole(x, log2_base), shortened(log_2, x));
    (whole.mad(-step_rest, whole.mad(-step, x)), twos)
}

/// `e^x * 2^twos`, up to ln(2)/2 in size.
fn near_zero<'c>(x: Expr<'c>, twos: Expr<'c>) -> Expr<'c> {
    scaled((x * x).mad(tail(x, 2), x) + 1.0, twos)
}

/// `e^x - 1`, up to ln(2)/2 in size.
fn minus_one(Wide { high: x, low }: Wide) -> Wide {
    let half_square = Wide::product(x, x * 0.5);
    let sum = Wide::ordered_sum(x, half_square.high);
    let small = sum.low + half_square.low + low.mad(x, low);
    Wide::ordered_sum(sum.high, (x * x * x).mad(tail(x, 3), small))
}

/// The series from the term in `x^first` on, over that power.
fn tail(x: Expr, first: i32) -> Expr {
    x.polynomial((first..first + x.for_type(6, 12)).map(inverse_factorial))
}

/// `(e^x + sign * e^-x) / 2`.
fn hyperbolic(x: Expr, sign: f64) -> Expr {
    let (rising, twos) = wide_exp(Wide::of(x));
    let weight = power_of_two(twos.binary(Binary::SMin, x.digits()) * -2) * sign;
    scaled((rising + Wide::of(weight) / rising).high, twos - 1)
}
