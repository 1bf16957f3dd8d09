//! HIP's rounding. Contracted operations are fused where the hardware can. Single-precision quotients and square
//! roots are correctly rounded, though OpenCL allows them an error of 2.5 and 3 ULP.

use kernel_ir::{Binary, Builder, Cast, Compare, Math, Module, Op, Type, Unary, Value};

use crate::{Division, Target};

pub fn run(module: &mut Module, target: &Target) {
    for function in &mut module.functions {
        function.rewrite(|b, value| {
            let inst = b.function[value].clone();
            let is_approximate = inst.ty == Type::F32 && target.division == Division::Approximate;
            match (inst.op, &inst.args[..]) {
                (Op::Math(Math::Mad), args) if target.fused_multiply_add => Some(b.math(Math::Fma, args)),
                (Op::Binary(Binary::FDiv) | Op::Math(Math::Sqrt), args) if is_approximate && target.fp64 => {
                    Some(through_double(b, inst.op, args))
                }
                (Op::Binary(Binary::FDiv), &[x, y]) if is_approximate => Some(refined_quotient(b, x, y)),
                (Op::Math(Math::Sqrt), &[x]) if is_approximate => Some(refined_root(b, x)),
                _ => None,
            }
        });
    }
}

/// Rounding twice does no harm here, since a double has more than twice a float's digits.
fn through_double(b: &mut Builder, op: Op, args: &[Value]) -> Value {
    let wide: Vec<Value> = args.iter().map(|&arg| b.cast(Cast::FloatResize, arg, Type::F64)).collect();
    let result = b.emit(op, Type::F64, &wide);
    b.cast(Cast::FloatResize, result, Type::F32)
}

fn refined_quotient(b: &mut Builder, x: Value, y: Value) -> Value {
    let quotient = b.binary(Binary::FDiv, x, y);
    newton_step(b, quotient, y, x, y)
}

fn refined_root(b: &mut Builder, x: Value) -> Value {
    let root = b.math(Math::Sqrt, &[x]);
    let slope = b.binary(Binary::FAdd, root, root);
    newton_step(b, root, root, x, slope)
}

/// Corrects an estimate that should make `estimate * factor` equal `goal`, by its exact residual.
fn newton_step(b: &mut Builder, estimate: Value, factor: Value, goal: Value, slope: Value) -> Value {
    let negated = b.emit(Op::Unary(Unary::FNeg), Type::F32, &[estimate]);
    let residual = b.math(Math::Fma, &[negated, factor, goal]);
    let step = b.binary(Binary::FDiv, residual, slope);
    let refined = b.binary(Binary::FAdd, estimate, step);
    // A step of zero would lose the sign of a zero, and an infinite operand makes the step a NaN.
    let (zero, size) = (b.constant(Type::F32, 0), b.math(Math::Fabs, &[step]));
    let is_step = b.compare(Compare::FLt, zero, size);
    b.select(is_step, refined, estimate)
}
