//! ptxas overlooks -0 and NaN when it reasons about floats. Hiding a constant stops it.

use kernel_ir::{Binary, Builder, Compare, Math, Module, Op, Type, Value};

use crate::opaque::hide_operand;

/// Between 1 and -0, it chooses 1 or 0.
pub fn hide_negative_zeros(module: &mut Module) {
    module.rewrite(|b, value| {
        let is_negative_zero =
            |&place: &usize| single(b, value, place).is_some_and(|it| it == 0.0 && it.is_sign_negative());
        let place = (1..3).filter(|_| b.function[value].op == Op::Select).find(is_negative_zero)?;
        hide_operand(b, value, place);
        None
    });
}

/// It takes `-1 < fabs(x)` for true, also of NaN.
pub fn hide_negative_bounds(module: &mut Module) {
    module.rewrite(|b, value| {
        if let Op::Compare(Compare::FLt | Compare::FLe) = b.function[value].op
            && single(b, value, 0)? < 0.0
            && has_lower_bound(b, b.function[value].args[1])
        {
            hide_operand(b, value, 0);
        }
        None
    });
}

/// An operand, if it is a constant float.
fn single(b: &Builder, value: Value, place: usize) -> Option<f32> {
    let operand = b.function[value].args[place];
    b.function.as_constant(operand).filter(|_| b.ty(operand) == Type::F32).map(|bits| f32::from_bits(bits as u32))
}

fn has_lower_bound(b: &Builder, x: Value) -> bool {
    match (b.function[x].op, &b.function[x].args[..]) {
        (Op::Math(Math::Fabs), _) => true,
        (Op::Binary(Binary::FMul), &[first, second]) if first == second => true,
        (Op::Binary(_), &[first, second]) => b.function.as_constant(second).is_some() && has_lower_bound(b, first),
        _ => false,
    }
}
