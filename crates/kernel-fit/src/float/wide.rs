//! Double-word arithmetic: a number as the sum of two floats or two doubles, with nearly twice their digits.
//! Nothing here may overflow, and an infinity turns into NaN.

use std::ops;

use kernel_ir::Math;

use super::formula::{Expr, Operand};

/// `low` is at most a few ULP of `high`, unless a function says otherwise.
#[derive(Clone, Copy)]
pub struct Wide<'c> {
    pub high: Expr<'c>,
    pub low: Expr<'c>,
}

/// A constant, as the nearest double and what that lacks.
#[derive(Clone, Copy)]
pub struct Constant(pub f64, pub f64);

impl Constant {
    /// The leading `digits` bits, and the rest.
    pub fn split(self, digits: i64) -> [f64; 2] {
        let unit = 1_u64 << (53 - digits);
        let leading = f64::from_bits((self.0.to_bits() + unit / 2) & !(unit - 1));
        [leading, self.0 - leading + self.1]
    }

    pub fn beside(self, x: Expr) -> Wide {
        let [high, low] = self.split(x.digits()).map(|part| x.like(part));
        Wide { high, low }
    }
}

impl<'c> Wide<'c> {
    pub fn of(x: Expr<'c>) -> Self {
        Self { high: x, low: x.like(0.0) }
    }

    /// Knuth's two-sum, which is exact.
    pub fn sum(x: Expr<'c>, y: impl Operand<'c>) -> Self {
        let y = y.beside(x);
        let high = x + y;
        let y_part = high - x;
        Self { high, low: (x - (high - y_part)) + (y - y_part) }
    }

    /// Exact if `large` is a multiple of the ULP of `small`, as it is when it is the larger.
    pub fn ordered_sum(large: Expr<'c>, small: Expr<'c>) -> Self {
        let high = large + small;
        Self { high, low: (large - high) + small }
    }

    /// Exact unless the low part underflows. Without fma it is Dekker's: the products of halves are exact.
    pub fn product(x: Expr<'c>, y: impl Operand<'c>) -> Self {
        let y = y.beside(x);
        let high = x * y;
        if x.is_fused() {
            return Self { high, low: x.mad(y, -high) };
        }
        let ([x_high, x_low], [y_high, y_low]) = (halves(x), halves(y));
        Self { high, low: x_high * y_high - high + x_high * y_low + x_low * y_high + x_low * y_low }
    }

    pub fn rounded(self) -> Expr<'c> {
        self.high + self.low
    }

    /// The same number, with a low part of half an ULP at most.
    pub fn normalised(self) -> Self {
        Self::ordered_sum(self.high, self.low)
    }

    /// Applies an exact operation to both parts.
    pub fn map(self, operation: impl Fn(Expr<'c>) -> Expr<'c>) -> Self {
        Self { high: operation(self.high), low: operation(self.low) }
    }

    pub fn select(condition: Expr<'c>, if_true: Self, if_false: Self) -> Self {
        Self { high: condition.select(if_true.high, if_false.high), low: condition.select(if_true.low, if_false.low) }
    }

    pub fn sqrt(self) -> Self {
        let high = self.high.math(Math::Sqrt, []);
        let step = (residual(self.high, high, high) + self.low) / (high + high);
        Self { high, low: high.eq(0.0).select(high, step) }
    }
}

/// Two numbers of half the digits whose sum is `x`.
fn halves(x: Expr) -> [Expr; 2] {
    let dropped = (x.digits() + 1) / 2;
    let high = ((x.bits() + (1 << (dropped - 1))) & (-1 << dropped)).as_float();
    [high, x - high]
}

/// `goal - x * y`, rounded once if the product is within a factor of two of the goal.
pub fn residual<'c>(goal: Expr<'c>, x: Expr<'c>, y: impl Operand<'c>) -> Expr<'c> {
    if x.is_fused() {
        return (-x).mad(y, goal);
    }
    let product = Wide::product(x, y);
    goal - product.high - product.low
}

impl ops::Neg for Wide<'_> {
    type Output = Self;
    fn neg(self) -> Self {
        self.map(|part| -part)
    }
}

impl ops::Add for Wide<'_> {
    type Output = Self;
    fn add(self, other: Self) -> Self {
        let sum = Self::sum(self.high, other.high);
        Self::ordered_sum(sum.high, sum.low + (self.low + other.low))
    }
}

impl<'c, T: Operand<'c>> ops::Add<T> for Wide<'c> {
    type Output = Self;
    fn add(self, other: T) -> Self {
        let sum = Self::sum(self.high, other);
        Self::ordered_sum(sum.high, sum.low + self.low)
    }
}

impl ops::Sub for Wide<'_> {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        self + -other
    }
}

impl ops::Mul for Wide<'_> {
    type Output = Self;
    fn mul(self, other: Self) -> Self {
        let Self { high, low } = self * other.high;
        Self { high, low: self.high.mad(other.low, low) }
    }
}

impl<'c> ops::Mul<Expr<'c>> for Wide<'c> {
    type Output = Self;
    fn mul(self, other: Expr<'c>) -> Self {
        let Self { high, low } = Self::product(self.high, other);
        Self { high, low: self.low.mad(other, low) }
    }
}

impl ops::Div for Wide<'_> {
    type Output = Self;
    fn div(self, divisor: Self) -> Self {
        let inverse = self.high.like(1.0) / divisor.high;
        let high = self.high * inverse;
        Self { high, low: (-high).mad(divisor.low, residual(self.high, high, divisor.high) + self.low) * inverse }
    }
}
