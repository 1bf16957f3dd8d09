//! At a barrier, Intel's CPU runtime keeps only one copy of a float's negation, and of all that is made from it, as if
//! the threads agreed on it. So none may arise: a negation flips a hidden bit, and what the driver could make one of is
//! hidden too.

use kernel_ir::analysis::Sources;
use kernel_ir::{Binary, Builder, Cast, Math, Module, Op, Type, Unary, Value};

use crate::opaque::{hide_operand, opaque};

pub fn run(module: &mut Module) {
    if !module.instructions().any(|inst| matches!(inst.op, Op::Barrier | Op::SubGroup { .. })) {
        return;
    }
    for function in &mut module.functions {
        let varies = Sources::new(function).thread_dependent(3);
        function.rewrite(|b, value| {
            let inst = b.function[value].clone();
            if inst.op == Op::Unary(Unary::FNeg) {
                return Some(flip_sign(b, inst.args[0]));
            }
            for (place, &operand) in inst.args.iter().enumerate().take(2) {
                let is_telling = match b.function.as_constant(operand) {
                    Some(bits) => negates(inst.op, place, inst.ty, bits),
                    // It may turn out to be a constant, as when a loop is unrolled.
                    None => is_product(inst.op) && varies.get(operand.index()) == Some(&false),
                };
                if is_telling && inst.ty.is_int() {
                    b.function[value].args[place] = hidden_sign(b, inst.ty);
                } else if is_telling {
                    hide_operand(b, value, place);
                }
            }
            None
        });
    }
}

fn sign(ty: Type) -> u64 {
    1 << (ty.bits() - 1)
}

/// By a shift, since the driver would regroup two exclusive ors.
fn hidden_sign(b: &mut Builder, ty: Type) -> Value {
    let (one, place) = (b.constant(ty, 1), b.constant(ty, (ty.bits() - 1).into()));
    let place = opaque(b, place);
    b.binary(Binary::Shl, one, place)
}

fn flip_sign(b: &mut Builder, x: Value) -> Value {
    let (float, integer) = (b.ty(x), Type::int(b.ty(x).bits()));
    let (bits, sign) = (b.cast(Cast::Bitcast, x, integer), hidden_sign(b, integer));
    let flipped = b.binary(Binary::Xor, bits, sign);
    b.cast(Cast::Bitcast, flipped, float)
}

fn is_product(op: Op) -> bool {
    matches!(op, Op::Binary(Binary::FMul | Binary::FDiv) | Op::Math(Math::Fma | Math::Mad))
}

/// Whether LLVM may write the operation as a negation, if it has this constant.
fn negates(op: Op, place: usize, ty: Type, bits: u64) -> bool {
    match op {
        Op::Binary(Binary::FSub) => place == 0 && bits & !sign(ty) == 0,
        Op::Binary(Binary::Xor | Binary::Or | Binary::Add) => ty.bits() >= 16 && bits == sign(ty),
        Op::Math(Math::Copysign) => place == 1 && bits & sign(ty) != 0,
        _ if is_product(op) && ty == Type::F32 => bits == (-1_f32).to_bits().into(),
        _ => is_product(op) && bits == (-1_f64).to_bits(),
    }
}
