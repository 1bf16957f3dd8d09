//! Optimisers that reason about the range of a number overlook zeros and NaN. Hiding a constant stops them.

use kernel_ir::{Binary, Builder, Cast, Compare, Math, Module, Op, Type, Value};

use super::arithmetic::Arithmetic;
use crate::Target;
use crate::opaque::opaque;

pub fn run(module: &mut Module, target: &Target) {
    for function in &mut module.functions {
        function.rewrite(|b, value| {
            if target.drops_fabs && b.function[value].op == Op::Math(Math::Fabs) {
                return Some(masked(b, b.function[value].args[0]));
            }
            if let Some(place) = misleading_operand(b, value, target) {
                let operand = b.function[value].args[place];
                let bits = b.bits(operand);
                let hidden = opaque(b, bits);
                b.function[value].args[place] = b.cast(Cast::Bitcast, hidden, b.ty(operand));
            }
            None
        });
    }
}

/// Mesa would take a constant mask for `fabs` again.
fn masked(b: &mut Builder, x: Value) -> Value {
    let bits = b.bits(x);
    let mask = b.constant(b.ty(bits), b.ty(x).mask() >> 1);
    let mask = opaque(b, mask);
    let size = b.binary(Binary::And, bits, mask);
    b.cast(Cast::Bitcast, size, b.ty(x))
}

fn misleading_operand(b: &Builder, value: Value, target: &Target) -> Option<usize> {
    let args = &b.function[value].args;
    let single = |place: usize| {
        b.function
            .as_constant(args[place])
            .filter(|_| b.ty(args[place]) == Type::F32)
            .map(|it| f32::from_bits(it as u32))
    };
    match b.function[value].op {
        // Mesa and Intel's CPU runtime take `0 / x` for zero, though it may be NaN or -0.
        Op::Binary(Binary::FDiv) => shows_zero(b, args[0]).then_some(0),
        // Between 1 and -0, NVIDIA's assembler chooses 1 or 0.
        Op::Select if target.ptx.is_some() => {
            (1..3).find(|&place| single(place).is_some_and(|it| it == 0.0 && it.is_sign_negative()))
        }
        // It takes `-1 < fabs(x)` for true, also of NaN.
        Op::Compare(Compare::FLt | Compare::FLe) if target.ptx.is_some() => {
            (single(0)? < 0.0 && has_lower_bound(b, args[1])).then_some(0)
        }
        _ => None,
    }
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

fn has_lower_bound(b: &Builder, x: Value) -> bool {
    match (b.function[x].op, &b.function[x].args[..]) {
        (Op::Math(Math::Fabs), _) => true,
        (Op::Binary(Binary::FMul), &[first, second]) if first == second => true,
        (Op::Binary(_), &[first, second]) => b.function.as_constant(second).is_some() && has_lower_bound(b, first),
        _ => false,
    }
}
