//! Mesa and Intel's CPU runtime take `0 / x` for zero, though it may be NaN or -0.

use kernel_ir::{Binary, Builder, Cast, Module, Op, Value};

use crate::opaque::hide_operand;

pub fn run(module: &mut Module) {
    module.rewrite(|b, value| {
        if b.function[value].op == Op::Binary(Binary::FDiv) && shows_zero(b, b.function[value].args[0]) {
            hide_operand(b, value, 0);
        }
        None
    });
}

/// Whether it is, or may be chosen as, a constant zero.
fn shows_zero(b: &Builder, x: Value) -> bool {
    match b.function[x].op {
        Op::Const(bits) => bits & b.ty(x).mask() >> 1 == 0,
        Op::Cast(Cast::FloatResize) => shows_zero(b, b.function[x].args[0]),
        Op::Select => b.function[x].args[1..].iter().any(|&it| b.function[it].op != Op::Select && shows_zero(b, it)),
        _ => false,
    }
}
