//! Zink always lets the Vulkan driver multiply by a reciprocal, and NVIDIA's does so for a constant.

use kernel_ir::{Binary, Module, Op, Type};

use crate::opaque::hide_operand;

pub fn run(module: &mut Module) {
    module.rewrite(|b, value| {
        let (Op::Binary(Binary::FDiv), &[_, divisor]) = (b.function[value].op, &b.function[value].args[..]) else {
            return None;
        };
        // A float's quotient is computed as a double, and rounding that again hides the error.
        let has_fraction = |bits: u64| bits << 12 != 0;
        if b.ty(divisor) == Type::F64 && b.function.as_constant(divisor).is_some_and(has_fraction) {
            hide_operand(b, value, 1);
        }
        None
    });
}
