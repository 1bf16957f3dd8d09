//! Optimisers that reason about the class of a number get zeros wrong. Mesa's and Intel's take `0 / x` for zero, though
//! it may be NaN or -0. Mesa's drops `fabs`, also as a constant mask, where it misjudges the sign.

use kernel_ir::{Binary, Builder, Cast, Math, Module, Op, Value};

use super::arithmetic::Arithmetic;
use crate::Target;
use crate::opaque::opaque;

pub fn run(module: &mut Module, target: &Target) {
    for function in &mut module.functions {
        function.rewrite(|b, value| match (b.function[value].op, &b.function[value].args[..]) {
            (Op::Math(Math::Fabs), &[x]) if target.drops_fabs => {
                let bits = b.bits(x);
                let mask = b.constant(b.ty(bits), b.ty(x).mask() >> 1);
                let mask = opaque(b, mask);
                let size = b.binary(Binary::And, bits, mask);
                Some(b.cast(Cast::Bitcast, size, b.ty(x)))
            }
            (Op::Binary(Binary::FDiv), &[x, _]) if shows_zero(b, x) => {
                let bits = b.bits(x);
                let hidden = opaque(b, bits);
                b.function[value].args[0] = b.cast(Cast::Bitcast, hidden, b.ty(x));
                None
            }
            _ => None,
        });
    }
}

/// Whether it is, or may be chosen as, a constant zero.
fn shows_zero(b: &Builder, x: Value) -> bool {
    match b.function[x].op {
        Op::Const(bits) => bits & b.ty(x).mask() >> 1 == 0,
        Op::Cast(Cast::FloatResize) => shows_zero(b, b.function[x].args[0]),
        Op::Select => b.function[x].args[1..].iter().any(|&choice| shows_zero(b, choice)),
        _ => false,
    }
}
