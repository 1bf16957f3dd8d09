//! Mesa drops `fabs` where it holds that the operand is not negative, and overlooks -0 and NaN.

use kernel_ir::{Binary, Builder, Cast, Math, Module, Op, Value};

use crate::float::arithmetic::Arithmetic;
use crate::opaque::opaque;

pub fn run(module: &mut Module) {
    module.rewrite(|b, value| {
        (b.function[value].op == Op::Math(Math::Fabs)).then(|| masked(b, b.function[value].args[0]))
    });
}

/// Mesa would take a constant mask for `fabs` again.
fn masked(b: &mut Builder, x: Value) -> Value {
    let bits = b.bits(x);
    let mask = b.constant(b.ty(bits), b.ty(x).mask() >> 1);
    let mask = opaque(b, mask);
    let size = b.binary(Binary::And, bits, mask);
    b.cast(Cast::Bitcast, size, b.ty(x))
}
