//! Mesa's `ldexp` loses denormals and NaN.

use kernel_ir::{Binary, Builder, Cast, Compare, Math, Module, Op, Type, Value};

use crate::float::arithmetic::Arithmetic;

pub fn run(module: &mut Module) {
    module.rewrite(|b, value| match (b.function[value].op, &b.function[value].args[..]) {
        (Op::Math(Math::Ldexp), &[x, exponent]) if b.ty(x) != Type::F16 => Some(scale(b, x, exponent)),
        _ => None,
    });
}

/// Three powers of two span the whole range. The first two leave a result that is going to be denormal all its digits,
/// so that it is rounded once.
pub fn scale(b: &mut Builder, x: Value, exponent: Value) -> Value {
    let (digits, most): (i64, i64) = if b.ty(x) == Type::F64 { (53, 1023) } else { (24, 127) };
    let [zero, highest, lowest, far_down] =
        [0, most, 1 - most, 1 - most + digits].map(|it| b.constant(Type::I32, it as u64));
    let times_power = |b: &mut Builder, x: Value, exponent: Value| {
        let biased = b.binary(Binary::Add, exponent, highest);
        let wide = b.resize(biased, Type::int(b.ty(x).bits()));
        let bits = b.binary_with(Binary::Shl, wide, digits as u64 - 1);
        let power = b.cast(Cast::Bitcast, bits, b.ty(x));
        b.multiply(x, power)
    };
    let (mut x, mut left) = (x, exponent);
    for _ in 0..2 {
        let (is_high, is_low) = (b.compare(Compare::SLt, highest, left), b.compare(Compare::SLt, left, lowest));
        let step = b.select(is_low, far_down, zero);
        let step = b.select(is_high, highest, step);
        (x, left) = (times_power(b, x, step), b.binary(Binary::Sub, left, step));
    }
    let left = b.binary(Binary::SMax, left, lowest);
    let left = b.binary(Binary::SMin, left, highest);
    times_power(b, x, left)
}
