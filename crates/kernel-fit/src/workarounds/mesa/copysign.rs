//! Mesa's `copysign` keeps the sign of a negative first operand.

use kernel_ir::{Binary, Cast, Math, Module, Op};

use crate::float::arithmetic::Arithmetic;

pub fn run(module: &mut Module) {
    module.rewrite(|b, value| {
        let (Op::Math(Math::Copysign), &[size, sign]) = (b.function[value].op, &b.function[value].args[..]) else {
            return None;
        };
        let ty = b.ty(size);
        let [size, sign] = [size, sign].map(|it| b.bits(it));
        let difference = b.binary(Binary::Xor, size, sign);
        let flip = b.binary_with(Binary::And, difference, 1 << (ty.bits() - 1));
        let joined = b.binary(Binary::Xor, size, flip);
        Some(b.cast(Cast::Bitcast, joined, ty))
    });
}
