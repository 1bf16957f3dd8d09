//! Conversions between halves and floats in integer arithmetic. They need no denormal float.

use kernel_ir::{Binary, Builder, Cast, Compare, Type, Value};

const DROPPED_BITS: u64 = 13;
/// The difference of the exponents' biases, in a float's exponent field.
const BIAS_CHANGE: u64 = (127 - 15) << 23;
const HALF_SIGN: u64 = 0x8000;
const HALF_INFINITY: u64 = 0x7c00;
const HALF_NAN: u64 = 0x7e00;
const HALF_FIRST_NORMAL: u64 = 0x400;

fn float_bits(number: f32) -> u64 {
    number.to_bits().into()
}

pub fn widen(b: &mut Builder, half: Value) -> Value {
    let bits = b.cast(Cast::Bitcast, half, Type::I16);
    let bits = b.resize(bits, Type::I32);
    let magnitude = b.binary_with(Binary::And, bits, HALF_SIGN - 1);
    let shifted = b.binary_with(Binary::Shl, magnitude, DROPPED_BITS);
    let normal = b.binary_with(Binary::Add, shifted, BIAS_CHANGE);
    let special = b.binary_with(Binary::Or, shifted, float_bits(f32::INFINITY));
    let units = b.cast(Cast::SignedToFloat, magnitude, Type::F32);
    let denormal = b.binary_with(Binary::FMul, units, float_bits(2f32.powi(-24)));
    let denormal = b.cast(Cast::Bitcast, denormal, Type::I32);

    let unsigned = by_range(b, magnitude, [HALF_FIRST_NORMAL, HALF_INFINITY], [denormal, normal, special]);
    let sign = b.binary_with(Binary::And, bits, HALF_SIGN);
    let sign = b.binary_with(Binary::Shl, sign, 16);
    let signed = b.binary(Binary::Or, unsigned, sign);
    b.cast(Cast::Bitcast, signed, Type::F32)
}

/// To nearest even.
pub fn narrow(b: &mut Builder, float: Value) -> Value {
    let bits = b.cast(Cast::Bitcast, float, Type::I32);
    let magnitude = b.binary_with(Binary::And, bits, i32::MAX as u64);
    let (denormal, normal) = (narrow_denormal(b, magnitude), narrow_normal(b, magnitude));
    let nan = b.constant(Type::I32, HALF_NAN);

    let limits = [float_bits(2f32.powi(-14)), float_bits(f32::INFINITY) + 1];
    let unsigned = by_range(b, magnitude, limits, [denormal, normal, nan]);
    let sign = b.binary_with(Binary::LShr, bits, 16);
    let sign = b.binary_with(Binary::And, sign, HALF_SIGN);
    let signed = b.binary(Binary::Or, unsigned, sign);
    let signed = b.resize(signed, Type::I16);
    b.cast(Cast::Bitcast, signed, Type::F16)
}

/// The last digit of 0.5 is worth the smallest half, so adding 0.5 does the rounding.
fn narrow_denormal(b: &mut Builder, magnitude: Value) -> Value {
    let number = b.cast(Cast::Bitcast, magnitude, Type::F32);
    let sum = b.binary_with(Binary::FAdd, number, float_bits(0.5));
    let sum = b.cast(Cast::Bitcast, sum, Type::I32);
    b.binary_with(Binary::Sub, sum, float_bits(0.5))
}

fn narrow_normal(b: &mut Builder, magnitude: Value) -> Value {
    let kept = b.binary_with(Binary::LShr, magnitude, DROPPED_BITS);
    let is_odd = b.binary_with(Binary::And, kept, 1);
    let just_under_a_tie = (1 << (DROPPED_BITS - 1)) - 1;
    let rebiased = b.binary_with(Binary::Sub, magnitude, BIAS_CHANGE - just_under_a_tie);
    let rounded = b.binary(Binary::Add, rebiased, is_odd);
    let rounded = b.binary_with(Binary::LShr, rounded, DROPPED_BITS);
    b.binary_with(Binary::UMin, rounded, HALF_INFINITY)
}

/// The first choice below the first limit, the second below the second, and else the third.
fn by_range(b: &mut Builder, x: Value, limits: [u64; 2], choices: [Value; 3]) -> Value {
    let [is_low, is_not_high] = limits.map(|limit| b.compare_with(Compare::ULt, x, limit));
    let not_low = b.select(is_not_high, choices[1], choices[2]);
    b.select(is_low, choices[0], not_low)
}
