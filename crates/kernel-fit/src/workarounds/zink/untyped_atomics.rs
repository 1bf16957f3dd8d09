//! Mesa's own IR has no types, and zink guesses them back. It leaves a float's bits a float where an atomic takes them,
//! which NVIDIA's Vulkan driver cannot build. An operation on integers in between sets that right.

use kernel_ir::{Atomic, Module, Op};

use crate::opaque::hide_operand;

pub fn run(module: &mut Module) {
    module.rewrite(|b, value| {
        if matches!(b.function[value].op, Op::Atomic(op, _) if op != Atomic::FAdd) {
            (1..b.function[value].args.len()).for_each(|place| hide_operand(b, value, place));
        }
        None
    });
}
