//! The forms of math functions that nvcc picks, and NVIDIA's OpenCL compiler does not.

use std::f32::consts::{LN_2, LOG2_10, LOG2_E, LOG10_2};

use kernel_ir::{Binary, BlockId, Builder, Cast, Function, Math, Op, Type, Unary, Value};
use rustc_hash::FxHashSet;

/// A sine and a cosine of one angle share its reduction, which is most of their cost.
pub fn pair_sines(function: &mut Function) {
    let angles = |of: Math| -> FxHashSet<(BlockId, Value)> {
        let all = function.block_ids().flat_map(|block| function[block].body.iter().map(move |&value| (block, value)));
        let calls = all.filter(|&(_, value)| function[value].op == Op::Math(of) && function[value].ty != Type::F16);
        calls.map(|(block, value)| (block, function[value].args[0])).collect()
    };
    let paired = &angles(Math::Sin) & &angles(Math::Cos);
    function.rewrite(|b, value| {
        let Op::Math(which @ (Math::Sin | Math::Cos)) = b.function[value].op else { return None };
        let (angle, ty) = (b.function[value].args[0], b.ty(value));
        paired.contains(&(b.block, angle)).then(|| {
            // Simplification leaves one of the two.
            let both = b.emit(Op::SineAndCosine, Type::Vector { bits: ty.bits() as u8, lanes: 2 }, &[angle]);
            let bits = b.emit(Op::Lane((which == Math::Cos).into()), Type::int(ty.bits()), &[both]);
            b.cast(Cast::Bitcast, bits, ty)
        })
    });
}

/// An approximation is one instruction if it may take denormals for zero, and otherwise four or more.
pub fn flush_denormals(function: &mut Function) {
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
