//! Under fast math, nvcc's approximations take denormals for zero. They are then one instruction each, and otherwise
//! four or more.

use std::f32::consts::{LN_2, LOG2_10, LOG2_E, LOG10_2};

use kernel_ir::{Binary, Builder, Function, Math, Op, Type, Unary, Value};

pub fn run(function: &mut Function) {
    divide_by_powers(function);
    function.rewrite(|b, value| {
        let (Op::Math(which), Type::F32) = (b.function[value].op, b.ty(value)) else { return None };
        let args = b.function[value].args.clone();
        Some(match which {
            // The driver turns a constant divisor into a factor.
            Math::NativeDivide if b.function.as_constant(args[1]).is_none() => {
                let reciprocal = instruction(b, "rcp.approx.ftz.f32 %0, %1;", args[1]);
                b.binary(Binary::FMul, args[0], reciprocal)
            }
            Math::NativeSqrt => instruction(b, "sqrt.approx.ftz.f32 %0, %1;", args[0]),
            Math::Rsqrt | Math::NativeRsqrt => instruction(b, "rsqrt.approx.ftz.f32 %0, %1;", args[0]),
            Math::NativeExp2 => power(b, args[0], 1.0),
            Math::NativeExp => power(b, args[0], LOG2_E),
            Math::NativeExp10 => power(b, args[0], LOG2_10),
            Math::NativeLog2 => logarithm(b, args[0], 1.0),
            Math::NativeLog => logarithm(b, args[0], LN_2),
            Math::NativeLog10 => logarithm(b, args[0], LOG10_2),
            _ => return None,
        })
    });
}

/// The unit for approximations is slow, and `x / powf(y, z)` needs it once less with the opposite exponent.
fn divide_by_powers(function: &mut Function) {
    let uses = function.use_counts();
    function.rewrite(|b, value| {
        let (Op::Math(Math::NativeDivide), &[x, y]) = (b.function[value].op, &b.function[value].args[..]) else {
            return None;
        };
        let Op::Math(power @ (Math::NativeExp | Math::NativeExp2 | Math::NativeExp10)) = b.function[y].op else {
            return None;
        };
        (uses.get(y.index()) == Some(&1)).then(|| {
            let opposite = b.emit(Op::Unary(Unary::FNeg), Type::F32, &[b.function[y].args[0]]);
            let reciprocal = b.math(power, &[opposite]);
            b.binary(Binary::FMul, x, reciprocal)
        })
    });
}

fn power(b: &mut Builder, exponent: Value, factor: f32) -> Value {
    let binary = scaled(b, exponent, factor);
    instruction(b, "ex2.approx.ftz.f32 %0, %1;", binary)
}

fn logarithm(b: &mut Builder, x: Value, factor: f32) -> Value {
    let binary = instruction(b, "lg2.approx.ftz.f32 %0, %1;", x);
    scaled(b, binary, factor)
}

fn scaled(b: &mut Builder, x: Value, factor: f32) -> Value {
    if factor == 1.0 { x } else { b.binary_with(Binary::FMul, x, factor.to_bits().into()) }
}

fn instruction(b: &mut Builder, text: &'static str, x: Value) -> Value {
    b.emit(Op::Ptx { text, pure: true }, Type::F32, &[x])
}
