//! ptxas negates 16 bits in a register of 32, and forgets to extend the sign again. NVIDIA's optimiser would narrow a
//! plain negation of 32 bits, so it is written as PTX, or else hidden behind a shift.

use kernel_ir::{Binary, Builder, Cast, Module, Op, Type, Value};
use opencl_devices::Target;

use crate::opaque::opaque;

pub fn run(module: &mut Module, target: &Target) {
    module.rewrite(|b, value| widen(b, value, target));
}

fn widen(b: &mut Builder, value: Value, target: &Target) -> Option<Value> {
    let (Op::Binary(op), &[x, y]) = (b.function[value].op, &b.function[value].args[..]) else { return None };
    let ty = b.ty(value);
    let is_narrow = |it: Value| matches!(b.ty(it), Type::I8 | Type::I16);
    let is_small = |it: Value| match b.function[it].op {
        Op::Cast(Cast::ZExt | Cast::SExt) if ty == Type::I32 => is_narrow(b.function[it].args[0]),
        _ => is_narrow(it),
    };
    let negated = match (op, b.function.as_constant(x), b.function.as_constant(y)) {
        (Binary::Sub, Some(0), _) if is_small(y) => y,
        (Binary::Mul, _, Some(factor)) if is_small(x) && (factor.wrapping_neg() & ty.mask()).is_power_of_two() => {
            b.binary_with(Binary::Shl, x, factor.trailing_zeros().into())
        }
        _ => return None,
    };
    let wide = b.resize(negated, Type::I32);
    let negation = if target.ptx.is_some() {
        b.emit(Op::Ptx { text: "neg.s32 %0, %1;", pure: true }, Type::I32, &[wide])
    } else {
        let zero = b.constant(Type::I32, 0);
        let (negation, hidden) = (b.binary(Binary::Sub, zero, wide), opaque(b, zero));
        b.binary(Binary::LShr, negation, hidden)
    };
    Some(b.resize(negation, ty))
}
