//! Shorthand for building arithmetic on floats and doubles, and the exact sums that several passes need.

use kernel_ir::{Binary, Builder, Cast, Compare, Type, Value};

pub trait Arithmetic {
    fn real(&mut self, ty: Type, number: f64) -> Value;
    fn add(&mut self, x: Value, y: Value) -> Value;
    fn subtract(&mut self, x: Value, y: Value) -> Value;
    fn multiply(&mut self, x: Value, y: Value) -> Value;
    fn bits(&mut self, x: Value) -> Value;
}

impl Arithmetic for Builder<'_> {
    fn real(&mut self, ty: Type, number: f64) -> Value {
        self.constant(ty, if ty == Type::F64 { number.to_bits() } else { (number as f32).to_bits().into() })
    }

    fn add(&mut self, x: Value, y: Value) -> Value {
        self.binary(Binary::FAdd, x, y)
    }

    fn subtract(&mut self, x: Value, y: Value) -> Value {
        self.binary(Binary::FSub, x, y)
    }

    fn multiply(&mut self, x: Value, y: Value) -> Value {
        self.binary(Binary::FMul, x, y)
    }

    fn bits(&mut self, x: Value) -> Value {
        self.cast(Cast::Bitcast, x, Type::int(self.ty(x).bits()))
    }
}

/// Knuth's two-sum: the rounded sum, and what it lacks.
fn exact_sum(b: &mut Builder, x: Value, y: Value) -> (Value, Value) {
    let sum = b.add(x, y);
    let y_part = b.subtract(sum, x);
    let x_part = b.subtract(sum, y_part);
    let errors = [b.subtract(x, x_part), b.subtract(y, y_part)];
    (sum, b.add(errors[0], errors[1]))
}

/// A sum that can be rounded again, to two bits fewer or less, as if it were exact.
pub fn odd_sum(b: &mut Builder, x: Value, y: Value) -> Value {
    let (sum, error) = exact_sum(b, x, y);
    round_to_odd(b, sum, error)
}

/// Of the two numbers around `nearest + error`, the one whose last bit is set. An error of zero or NaN changes nothing.
pub fn round_to_odd(b: &mut Builder, nearest: Value, error: Value) -> Value {
    let bits = b.bits(nearest);
    let zero = b.constant(b.ty(error), 0);
    let (is_above, is_below) = (b.compare(Compare::FLt, error, zero), b.compare(Compare::FLt, zero, error));
    let is_negative = b.compare_with(Compare::SLt, bits, 0);
    let is_too_large = b.binary(Binary::Xor, is_above, is_negative);
    let step = b.resize(is_too_large, b.ty(bits));
    let truncated = b.binary(Binary::Sub, bits, step);
    let odd = b.binary_with(Binary::Or, truncated, 1);
    let is_inexact = b.binary(Binary::Or, is_above, is_below);
    let rounded = b.select(is_inexact, odd, bits);
    b.cast(Cast::Bitcast, rounded, b.ty(nearest))
}
