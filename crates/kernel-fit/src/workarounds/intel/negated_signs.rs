//! Intel's optimiser takes the sign of `-x`, spread by a shift, for `x > 0`, though the least integer is its own
//! negation. It also makes both the negation and the shift out of other forms, so each is hidden.

use kernel_ir::{Binary, Builder, Module, Op, Value};

use crate::opaque::opaque;

pub fn run(module: &mut Module) {
    module.rewrite(hide);
}

fn hide(b: &mut Builder, value: Value) -> Option<Value> {
    let inst = &b.function[value];
    let (place, telling) = match inst.op {
        Op::Binary(Binary::Sub) => (0, 0),
        Op::Binary(Binary::Mul) => (1, inst.ty.mask()),
        Op::Binary(Binary::AShr) => (1, u64::from(inst.ty.bits() - 1)),
        _ => return None,
    };
    let operand = inst.args[place];
    if b.function.as_constant(operand) == Some(telling) {
        b.function[value].args[place] = opaque(b, operand);
    }
    None
}
