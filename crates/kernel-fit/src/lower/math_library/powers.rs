//! Powers and roots.

use kernel_ir::{Binary, Math};

use super::exponentials::{scaled, wide_exp};
use super::logarithms::{TWO_THIRDS, wide_log};
use super::two_to;
use crate::float::formula::Expr;
use crate::float::wide::Wide;

pub fn pow<'c>(x: Expr<'c>, y: Expr<'c>) -> Expr<'c> {
    // Beyond this, only the powers of one are finite and not zero.
    let bound = two_to(x.digits() + 12);
    let usual = exp(wide_log(Wide::of(x.abs())) * y.at_most(bound).at_least(-bound));
    let extreme = (x.eq(0.0) ^ y.lt(0.0)).select(0.0, x.like(f64::INFINITY));
    let size = is_ordinary(x).select(usual, extreme);

    let is_whole = |number: Expr<'c>| number.math(Math::Trunc, []).eq(number);
    let signed = (is_whole(y) & !is_whole(y * 0.5)).select(size.flipped(x.sign()), size);
    let is_nan = x.is_nan() | y.is_nan() | x.lt(0.0) & x.is_finite() & !is_whole(y);
    (x.eq(1.0) | y.eq(0.0)).select(1.0, is_nan.select(f64::NAN, signed))
}

pub fn cbrt(x: Expr) -> Expr {
    let size = exp(wide_log(Wide::of(x.abs())) * TWO_THIRDS.beside(x).map(|part| part * 0.5));
    is_ordinary(x).select(size.flipped(x.sign()), x)
}

pub fn rsqrt(x: Expr) -> Expr {
    let half = (x.exponent_field() - x.bias()).binary(Binary::AShr, 1);
    let usual = scaled((Wide::of(x.like(1.0)) / Wide::of(scaled(x, half * -2)).sqrt()).rounded(), -half);
    let special = x.eq(0.0).select(x.like(f64::INFINITY).flipped(x.sign()), x.gt(0.0).select(0.0, x.like(f64::NAN)));
    (is_ordinary(x) & x.gt(0.0)).select(usual, special)
}

pub fn hypot<'c>(x: Expr<'c>, y: Expr<'c>) -> Expr<'c> {
    let twos = x.exponent_field().binary(Binary::SMax, y.exponent_field()) - x.bias();
    let [x_square, y_square] = [x, y].map(|side| scaled(side, -twos)).map(|side| Wide::product(side, side));
    let is_infinite = x.abs().eq(f64::INFINITY) | y.abs().eq(f64::INFINITY);
    is_infinite.select(f64::INFINITY, scaled((x_square + y_square).sqrt().rounded(), twos))
}

fn exp(x: Wide) -> Expr {
    let (factor, twos) = wide_exp(x.normalised());
    scaled(factor.high, twos)
}

fn is_ordinary(x: Expr) -> Expr {
    x.ne(0.0) & x.is_finite()
}
