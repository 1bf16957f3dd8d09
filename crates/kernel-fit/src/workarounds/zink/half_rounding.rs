//! NVIDIA's Vulkan compiler does not round to a half what is widened again at once.

use kernel_ir::{Cast, Module, Op, Type};

use crate::opaque::hide_operand;

pub fn run(module: &mut Module) {
    module.rewrite(|b, value| {
        let (Op::Cast(Cast::FloatResize), &[x]) = (b.function[value].op, &b.function[value].args[..]) else {
            return None;
        };
        if b.ty(x) == Type::F16 && !matches!(b.function[x].op, Op::Load { .. }) {
            hide_operand(b, value, 0);
        }
        None
    });
}
