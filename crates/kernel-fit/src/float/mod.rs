//! What the passes on floating-point code build with.

pub mod arithmetic;
pub mod formula;
pub mod half_conversion;
pub mod significands;
pub mod wide;

use kernel_ir::{Cast, Function, Op, Type};

/// Gives the values of a floating-point type the integer type of its size. They may only be moved, or cast to their bits.
pub fn hold_as_integers(function: &mut Function, float: Type) {
    let stored = |ty| if ty == float { Type::int(float.bits()) } else { ty };
    function.result = stored(function.result);
    function.values.iter_mut().for_each(|inst| inst.ty = stored(inst.ty));
    function.rewrite(|b, value| {
        let inst = &b.function[value];
        (inst.op == Op::Cast(Cast::Bitcast) && b.ty(inst.args[0]) == inst.ty).then(|| inst.args[0])
    });
}
