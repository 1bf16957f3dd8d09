//! The gamma function and its logarithm. That is computed in double words, since the exponential magnifies its error.

use kernel_ir::Math;

use super::exponentials::{scaled, wide_exp};
use super::logarithms::wide_log;
use super::reduction::{self, HALF_PI};
use super::{trigonometry, two_to};
use crate::float::formula::Expr;
use crate::float::wide::{Constant, Wide};

/// Stirling's series serves from here on.
const LARGE: f64 = 9.5;
/// `B(2k) / (2k (2k - 1))`, of Bernoulli's numbers.
const STIRLING: [f64; 8] = [
    1.0 / 12.0,
    -1.0 / 360.0,
    1.0 / 1260.0,
    -1.0 / 1680.0,
    1.0 / 1188.0,
    -691.0 / 360_360.0,
    1.0 / 156.0,
    -3617.0 / 122_400.0,
];
const LOG_ROOT_TWO_PI: Constant = Constant(0.918_938_533_204_672_8, -3.878_294_158_067_241_4e-17);
/// The first coefficients of `log Γ(2 + t)`: `1 - γ`, and `(ζ(2) - 1) / 2`.
const AT_TWO: [Constant; 2] = [
    Constant(0.422_784_335_098_467_13, 4.942_915_152_430_645e-18),
    Constant(0.322_467_033_424_113_2, 1.520_336_175_199_238e-17),
];

pub fn lgamma(x: Expr) -> Expr {
    let result = log_of_size(x).high;
    // An overflow in double words gives NaN.
    ((is_pole(x) | result.is_nan()) & !x.is_nan()).select(f64::INFINITY, result)
}

pub fn tgamma(x: Expr) -> Expr {
    let (factor, twos) = wide_exp(log_of_size(x.at_most(200.0)));
    let size = scaled(factor.high, twos);
    // It is negative from -1 to 0, from -3 to -2, and so on.
    let whole = x.math(Math::Floor, []) * 0.5;
    let is_negative = x.lt(0.0) & whole.math(Math::Floor, []).ne(whole);
    let at_pole = x.eq(0.0).select(x.like(f64::INFINITY).flipped(x.sign()), x.like(f64::NAN));
    is_pole(x).select(at_pole, is_negative.select(-size, size))
}

fn is_pole(x: Expr) -> Expr {
    x.le(0.0) & x.math(Math::Floor, []).eq(x)
}

/// `log |Γ(x)|`, away from the poles. Below -1/2 it comes by reflection: `Γ(x) Γ(-x) = -π / (x sin(πx))`.
fn log_of_size(x: Expr) -> Wide {
    let is_reflected = x.lt(-0.5);
    let direct = from_minus_half(is_reflected.select(-x, x));
    let reflect = || {
        let sine = trigonometry::sine(reduction::of_half_turns(-x)).normalised();
        let product = sine.map(|part| part.flipped(sine.high.sign())) * (x * -0.5);
        let result = wide_log(HALF_PI.beside(x) / product) - direct;
        [result.high, result.low]
    };
    let [high, low] = is_reflected.branch(reflect, [direct.high, direct.low]);
    Wide { high, low }
}

/// A small `x` steps to within a half of two, by `Γ(x + 1) = x Γ(x)`. That keeps the digits near the zeros at 1 and 2.
fn from_minus_half(x: Expr) -> Wide {
    let (whole, one) = (x.math(Math::Rint, []), x.like(1.0));
    let upward = Wide::ordered_sum(one, whole.eq(0.0).select(x, x.like(0.0))) * x.abs();
    let step = |k: i32| whole.gt(f64::from(k + 1)).select(x - f64::from(k), one);
    let downward = (2..LARGE as i32 - 1).fold(Wide::of(step(1)), |product, k| product * step(k));
    let (is_small, is_large) = (whole.lt(2.0), !x.lt(LARGE));
    let log = wide_log(Wide::select(is_large, Wide::of(x), Wide::select(is_small, upward, downward)));
    Wide::select(is_large, stirling(x, log), near_two(x - whole) + Wide::select(is_small, -log, log))
}

/// `log Γ(2 + t)`.
fn near_two(t: Expr) -> Wide {
    let tail = t.polynomial((3..t.for_type(14, 29)).map(|k| (-1_f64).powi(k) * zeta_minus_one(k) / f64::from(k)));
    (AT_TWO[0].beside(t) + (AT_TWO[1].beside(t) + t * tail) * t) * t
}

fn stirling<'c>(x: Expr<'c>, log: Wide<'c>) -> Wide<'c> {
    let inverse = x.like(1.0) / x;
    let series = inverse * (inverse * inverse).polynomial(STIRLING[..x.for_type(4, 8)].iter().copied());
    (log + -1.0) * x + (LOG_ROOT_TWO_PI.beside(x) - log.map(|part| part * 0.5) + series)
}

/// Riemann's, from 3 on. Euler and Maclaurin's formula sums the terms after the first few.
fn zeta_minus_one(k: i32) -> f64 {
    let (n, s) = (two_to(8), f64::from(k));
    let rest = n.powi(-k) * (n / (s - 1.0) + 0.5 + s / (12.0 * n) - s * (s + 1.0) * (s + 2.0) / (720.0 * n.powi(3)));
    (2..n as i32).rev().fold(rest, |sum, term| sum + f64::from(term).powi(-k))
}
