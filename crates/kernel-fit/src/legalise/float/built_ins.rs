//! Exact operations that some drivers get wrong, and that cost no more when spelled out.

use kernel_ir::{Binary, Builder, Cast, Compare, Math, Module, Op, Type, Value};

use super::arithmetic::Arithmetic;
use super::formula::{self, Expr};
use crate::Target;

pub fn run(module: &mut Module, target: &Target) {
    for function in &mut module.functions {
        function.rewrite(|b, value| match (b.function[value].op, &b.function[value].args[..]) {
            (Op::Math(Math::Copysign), &[size, sign]) => Some(copy_sign(b, size, sign)),
            (Op::Math(Math::Ldexp), &[x, exponent]) if b.ty(x) != Type::F16 => Some(scale(b, x, exponent)),
            (Op::Math(Math::Fmod), &[x, y]) => Some(formula::build(b, target, [x, y], modulo)),
            // llvmpipe takes a division by the constant zero for undefined.
            (Op::Binary(Binary::FDiv), &[x, y]) if b.function.as_constant(y) == Some(0) && b.ty(x) != Type::F16 => {
                let infinity = b.real(b.ty(x), f64::INFINITY);
                Some(b.multiply(x, infinity))
            }
            // Intel's CPU runtime turns a NaN into the largest number.
            (Op::Cast(Cast::FloatToUnsigned), &[x]) if target.is_cpu => {
                let zero = b.constant(b.ty(x), 0);
                let is_positive = b.compare(Compare::FLt, zero, x);
                b.function[value].args[0] = b.select(is_positive, x, zero);
                None
            }
            _ => None,
        });
    }
}

/// Intel's runtime takes a denormal modulo itself to be itself.
fn modulo([x, y]: [Expr; 2]) -> Expr {
    let rest = x.math(Math::Fmod, [y]);
    rest.abs().eq(y.abs()).select(x.sign().as_float(), rest)
}

/// Mesa's keeps the sign of a negative first operand.
fn copy_sign(b: &mut Builder, size: Value, sign: Value) -> Value {
    let ty = b.ty(size);
    let [size, sign] = [size, sign].map(|it| b.bits(it));
    let difference = b.binary(Binary::Xor, size, sign);
    let flip = b.binary_with(Binary::And, difference, 1 << (ty.bits() - 1));
    let joined = b.binary(Binary::Xor, size, flip);
    b.cast(Cast::Bitcast, joined, ty)
}

/// Mesa's loses denormals and NaNs. Three powers of two span the whole range. The first two leave a result that is
/// going to be denormal all its digits, so that it is rounded once.
fn scale(b: &mut Builder, x: Value, exponent: Value) -> Value {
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
