//! Half precision, exactly, on devices that have none. Halves become 16-bit integers, and are computed as floats.
//!
//! A float has more than twice a half's digits, so sums, products, quotients and roots may be rounded twice. A fused
//! multiply-add, and a double, are first rounded to odd, which keeps the second rounding right. CPU drivers that do
//! have halves compute them as floats without that care, so they are left only the conversions.

use kernel_ir::{Binary, Builder, Cast, Function, Math, Module, Op, Type, Unary, Value};
use opencl_devices::Target;

use crate::float::arithmetic::{Arithmetic, odd_sum, round_to_odd};
use crate::float::half_conversion::{narrow, widen};
use crate::float::hold_as_integers;

/// The compute capability that brought arithmetic on halves.
const FIRST_PTX_HALVES: u32 = 53;

pub fn run(module: &mut Module, target: &Target) {
    let has_halves = |function: &&mut Function| function.values.iter().any(|inst| inst.ty == Type::F16);
    for function in module.functions.iter_mut().filter(has_halves) {
        if target.fp16 {
            let is_left = |b: &Builder, it: Value| match b.function[it].op {
                // Doubles in software convert only to floats.
                Op::Cast(_) => !target.fp64,
                op => op == Op::Math(Math::Fma) && !target.fused_multiply_add,
            };
            function.rewrite(|b, value| (target.is_cpu || is_left(b, value)).then(|| through_float(b, value))?);
            continue;
        }
        let by_ptx = |b: &mut Builder, value| (target.ptx >= Some(FIRST_PTX_HALVES)).then(|| through_ptx(b, value))?;
        function.rewrite(|b, value| by_ptx(b, value).or_else(|| through_float(b, value)));
        function.rewrite(|b, value| by_ptx(b, value).or_else(|| convert_by_bits(b, value)));
        hold_as_integers(function, Type::F16);
    }
}

fn through_ptx(b: &mut Builder, value: Value) -> Option<Value> {
    let inst = b.function[value].clone();
    let text = match (inst.op, b.ty(*inst.args.first()?), inst.ty) {
        (Op::Binary(Binary::FAdd), _, Type::F16) => "add.rn.f16 %0, %1, %2;",
        (Op::Binary(Binary::FSub), _, Type::F16) => "sub.rn.f16 %0, %1, %2;",
        (Op::Binary(Binary::FMul), _, Type::F16) => "mul.rn.f16 %0, %1, %2;",
        (Op::Math(Math::Fma | Math::Mad), _, Type::F16) => "fma.rn.f16 %0, %1, %2, %3;",
        (Op::Cast(Cast::FloatResize), Type::F16, Type::F32) => "cvt.f32.f16 %0, %1;",
        (Op::Cast(Cast::FloatResize), Type::F32, Type::F16) => "cvt.rn.f16.f32 %0, %1;",
        _ => return None,
    };
    let args: Vec<Value> = inst.args.iter().map(|&arg| b.cast(Cast::Bitcast, arg, stored(b.ty(arg)))).collect();
    let result = b.emit(Op::Ptx { text, pure: true }, stored(inst.ty), &args);
    Some(b.cast(Cast::Bitcast, result, inst.ty))
}

fn stored(ty: Type) -> Type {
    if ty == Type::F16 { Type::I16 } else { ty }
}

/// Leaves no operation on halves but moves, and conversions to and from floats.
fn through_float(b: &mut Builder, value: Value) -> Option<Value> {
    let inst = b.function[value].clone();
    let operand = b.ty(*inst.args.first()?);
    let to_float = |b: &mut Builder, x| if b.ty(x) == Type::F16 { b.cast(Cast::FloatResize, x, Type::F32) } else { x };
    let result = match (inst.op, operand, inst.ty) {
        (Op::Unary(Unary::FNeg), Type::F16, _) => return Some(change_sign(b, inst.args[0], Binary::Xor, 0x8000)),
        (Op::Math(Math::Fabs), Type::F16, _) => return Some(change_sign(b, inst.args[0], Binary::And, 0x7fff)),
        (Op::Cast(Cast::FloatResize), Type::F16, Type::F64) => to_float(b, inst.args[0]),
        (Op::Cast(Cast::FloatResize), Type::F64, Type::F16) => odd_float(b, inst.args[0]),
        (Op::Binary(_) | Op::Compare(_) | Op::Math(_), Type::F16, _) => {
            let args: Vec<Value> = inst.args.iter().map(|&arg| to_float(b, arg)).collect();
            match inst.op {
                Op::Compare(_) => return Some(b.emit(inst.op, Type::Bool, &args)),
                Op::Math(Math::Fma | Math::Mad) => {
                    // It is exact as a float.
                    let product = b.multiply(args[0], args[1]);
                    odd_sum(b, product, args[2])
                }
                op => b.emit(op, Type::F32, &args),
            }
        }
        _ => return None,
    };
    Some(b.cast(Cast::FloatResize, result, inst.ty))
}

fn change_sign(b: &mut Builder, half: Value, op: Binary, mask: u64) -> Value {
    let bits = b.cast(Cast::Bitcast, half, Type::I16);
    let changed = b.binary_with(op, bits, mask);
    b.cast(Cast::Bitcast, changed, Type::F16)
}

fn odd_float(b: &mut Builder, double: Value) -> Value {
    let nearest = b.cast(Cast::FloatResize, double, Type::F32);
    let back = b.cast(Cast::FloatResize, nearest, Type::F64);
    let error = b.binary(Binary::FSub, double, back);
    round_to_odd(b, nearest, error)
}

fn convert_by_bits(b: &mut Builder, value: Value) -> Option<Value> {
    let (Op::Cast(Cast::FloatResize), &[x]) = (b.function[value].op, &b.function[value].args[..]) else { return None };
    match (b.ty(x), b.ty(value)) {
        (Type::F16, _) => Some(widen(b, x)),
        (_, Type::F16) => Some(narrow(b, x)),
        _ => None,
    }
}
