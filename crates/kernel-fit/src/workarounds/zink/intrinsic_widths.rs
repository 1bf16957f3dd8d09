//! NVIDIA's Vulkan compiler finds saturating sums, bit counts and reversals of bits in plain arithmetic, and then
//! computes them as if they had 32 bits. It also multiplies a 64-bit mask of a sign wrongly. So a part of each form is
//! hidden.

use kernel_ir::{Binary, Builder, Module, Op, Type, Unary, Value};

use crate::opaque::{hide_operand, opaque};

pub fn run(module: &mut Module) {
    module.rewrite(hide);
}

fn hide(b: &mut Builder, value: Value) -> Option<Value> {
    let inst = b.function[value].clone();
    if inst.op == Op::Unary(Unary::Popcount) && inst.ty != Type::I64 {
        let wide = b.resize(inst.args[0], Type::I32);
        let hidden = opaque(b, wide);
        let count = b.emit(inst.op, Type::I32, &[hidden]);
        return Some(b.resize(count, inst.ty));
    }
    if !matches!(inst.ty, Type::I8 | Type::I16 | Type::I64) {
        return None;
    }
    if inst.op == Op::Binary(Binary::Or) && inst.ty != Type::I64 {
        hide_operand(b, value, 0);
    }
    let is_sum = |op| matches!(op, Op::Binary(Binary::Add | Binary::Sub));
    let is_choice = |op| matches!(op, Op::Binary(Binary::UMin | Binary::UMax) | Op::Select);
    for (place, &arg) in inst.args.iter().enumerate() {
        // As in `x < y ? 0 : x - y` and in `max(x, y) - y`.
        let operand = b.function[arg].op;
        let saturates = inst.op == Op::Select && is_sum(operand) || is_sum(inst.op) && is_choice(operand);
        let is_sign =
            operand == Op::Binary(Binary::AShr) && b.function.as_constant(b.function[arg].args[1]) == Some(63);
        // The mask of a lone bit starts so, and may be narrowed before it is multiplied.
        let raises_bit =
            inst.op == Op::Binary(Binary::Shl) && place == 0 && b.function.as_constant(inst.args[1]) == Some(63);
        if saturates || raises_bit || is_sign && inst.op == Op::Binary(Binary::Mul) {
            hide_operand(b, value, place);
        }
    }
    None
}
