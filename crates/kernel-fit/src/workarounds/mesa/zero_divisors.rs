//! llvmpipe takes a division by the constant zero for undefined.

use kernel_ir::{Binary, Module, Op, Type};

use crate::float::arithmetic::Arithmetic;

pub fn run(module: &mut Module) {
    module.rewrite(|b, value| match (b.function[value].op, &b.function[value].args[..]) {
        (Op::Binary(Binary::FDiv), &[x, y]) if b.function.as_constant(y) == Some(0) && b.ty(x) != Type::F16 => {
            let infinity = b.real(b.ty(x), f64::INFINITY);
            Some(b.multiply(x, infinity))
        }
        _ => None,
    });
}
