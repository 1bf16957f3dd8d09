//! Rounds doubles to whole numbers by their bits. Without AVX-512, llvmpipe does it through 32-bit integers.

use kernel_ir::{Binary, Builder, Cast, Compare, Math, Module, Op, Type, Value};

use crate::float::arithmetic::Arithmetic;

const SIGN: u64 = 1 << 63;
const FRACTION_BITS: u64 = 52;
const BIAS: u64 = 1023;

pub fn run(module: &mut Module) {
    use Math::{Ceil, Floor, Rint, Round, Trunc};
    module.rewrite(|b, value| match (b.function[value].op, b.ty(value)) {
        (Op::Math(way @ (Ceil | Floor | Rint | Round | Trunc)), Type::F64) => {
            Some(rounded(b, b.function[value].args[0], way))
        }
        _ => None,
    });
}

fn rounded(b: &mut Builder, x: Value, way: Math) -> Value {
    let bits = b.bits(x);
    let size = b.binary_with(Binary::And, bits, !SIGN);
    let unit = unit_bit(b, size);
    let zero = b.constant(Type::I64, 0);
    let kept = b.binary(Binary::Sub, zero, unit);
    let whole = b.binary(Binary::And, size, kept);
    let [real_size, toward_zero] = [size, whole].map(|it| b.cast(Cast::Bitcast, it, Type::F64));
    let rest = b.subtract(real_size, toward_zero);
    let [half, one] = [0.5, 1.0].map(|number| b.real(Type::F64, number));
    let goes_outward = match way {
        Math::Round => b.compare(Compare::FLe, half, rest),
        Math::Rint => {
            let last = b.binary(Binary::And, whole, unit);
            let is_odd = b.compare_with(Compare::Ne, last, 0);
            let [reaches, passes] = [Compare::FLe, Compare::FLt].map(|test| b.compare(test, half, rest));
            b.select(is_odd, reaches, passes)
        }
        Math::Ceil => b.compare(Compare::FLt, toward_zero, x),
        Math::Floor => {
            let opposite = b.binary_with(Binary::Or, whole, SIGN);
            let opposite = b.cast(Cast::Bitcast, opposite, Type::F64);
            b.compare(Compare::FLt, x, opposite)
        }
        _ => b.constant(Type::Bool, 0),
    };
    let outward = b.add(toward_zero, one);
    let result = b.select(goes_outward, outward, toward_zero);
    let (result, sign) = (b.bits(result), b.binary_with(Binary::And, bits, SIGN));
    let signed = b.binary(Binary::Or, result, sign);
    b.cast(Cast::Bitcast, signed, Type::F64)
}

/// The lowest bit that is no fraction. Below one, that is the sign.
fn unit_bit(b: &mut Builder, size: Value) -> Value {
    let exponent = b.binary_with(Binary::LShr, size, FRACTION_BITS);
    let [without_fraction, lowest, sign] = [BIAS + FRACTION_BITS, 1, SIGN].map(|it| b.constant(Type::I64, it));
    let bounded = b.binary_with(Binary::UMax, exponent, BIAS);
    let bounded = b.binary(Binary::UMin, bounded, without_fraction);
    let place = b.binary(Binary::Sub, without_fraction, bounded);
    let (unit, is_below_one) = (b.binary(Binary::Shl, lowest, place), b.compare_with(Compare::ULt, exponent, BIAS));
    b.select(is_below_one, sign, unit)
}
