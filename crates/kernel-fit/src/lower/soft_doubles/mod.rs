//! Double precision on devices that have none, such as Arc and Iris Xe. Doubles become 64-bit integers, and each
//! operation on them a call of a function that gives IEEE 754's result. The math library has already left nothing but
//! arithmetic, conversions and rounding.

mod arithmetic;
mod conversions;
mod format;

use kernel_ir::{Binary, BlockId, Builder, Cast, Compare, Function, FunctionId, Math, Module, Op, Terminator};
use kernel_ir::{Type, Unary, Value};
use opencl_devices::Target;

use crate::float::formula::{self, Expr};
use crate::float::hold_as_integers;
use crate::workarounds::mesa::{double_rounding, ldexp};
use format::{DOUBLE, SINGLE};

/// A driver would inline any number of calls, and a thousand take it minutes to build.
const MOST_INLINED_CALLS: usize = 100;

/// An operation, with the types of its first operand and of its result.
type Routine = (Op, Type, Type);

pub fn run(module: &mut Module, target: &Target) {
    if !module.functions.iter().flat_map(|function| &function.values).any(|inst| inst.ty == Type::F64) {
        return;
    }
    double_rounding::run(module);
    module.rewrite(|b, value| match (b.function[value].op, &b.function[value].args[..]) {
        (Op::Math(Math::Ldexp), &[x, exponent]) if b.ty(x) == Type::F64 => Some(ldexp::scale(b, x, exponent)),
        _ => None,
    });
    let (first, mut routines, mut calls) = (module.functions.len(), Vec::new(), 0);
    module.rewrite(|b, value| {
        let inst = b.function[value].clone();
        let from = b.ty(*inst.args.first()?);
        let computes = matches!(inst.op, Op::Unary(_) | Op::Binary(_) | Op::Compare(_) | Op::Cast(_) | Op::Math(_));
        if !computes || inst.op == Op::Cast(Cast::Bitcast) || ![from, inst.ty].contains(&Type::F64) {
            return None;
        }
        let mut args = Vec::from_iter(inst.args.iter().map(|&arg| b.cast(Cast::Bitcast, arg, stored(b.ty(arg)))));
        let operands = [args[0], args[args.len() - 1]];
        let result = short_form(inst.op).map(|form| formula::build(b, target, operands, form)).unwrap_or_else(|| {
            let op = match inst.op {
                Op::Binary(Binary::FSub) => {
                    args[1] = b.binary_with(Binary::Xor, args[1], DOUBLE.sign() as u64);
                    Op::Binary(Binary::FAdd)
                }
                Op::Math(Math::Mad) => Op::Math(Math::Fma),
                op => op,
            };
            let known = routines.iter().position(|&it| it == (op, from, inst.ty));
            let index = known.unwrap_or_else(|| {
                routines.push((op, from, inst.ty));
                routines.len() - 1
            });
            calls += 1;
            b.emit(Op::Call(FunctionId((first + index) as u32)), stored(inst.ty), &args)
        });
        Some(b.cast(Cast::Bitcast, result, inst.ty))
    });
    module.functions.iter_mut().for_each(|function| hold_as_integers(function, Type::F64));
    module.functions.extend(routines.into_iter().map(|routine| define(routine, target)));
    if calls > MOST_INLINED_CALLS {
        module.functions[first..].iter_mut().for_each(|routine| routine.inline = Some(false));
    }
}

fn stored(ty: Type) -> Type {
    if ty.is_float() { Type::int(ty.bits()) } else { ty }
}

/// What takes too few instructions for a call. One with one operand gets it twice.
fn short_form(op: Op) -> Option<for<'c> fn([Expr<'c>; 2]) -> Expr<'c>> {
    Some(match op {
        Op::Unary(Unary::FNeg) => |[x, _]| x ^ DOUBLE.sign(),
        Op::Math(Math::Fabs) => |[x, _]| DOUBLE.size(x),
        Op::Math(Math::Copysign) => |[x, y]| DOUBLE.size(x) | (y & DOUBLE.sign()),
        Op::Math(Math::Fmin) => |[x, y]| (DOUBLE.is_nan(x) | !DOUBLE.is_nan(y) & total(y).lt(total(x))).select(y, x),
        Op::Math(Math::Fmax) => |[x, y]| (DOUBLE.is_nan(x) | !DOUBLE.is_nan(y) & total(x).lt(total(y))).select(y, x),
        Op::Compare(Compare::FEq) => |[x, y]| are_ordered(x, y) & rank(x).eq(rank(y)),
        Op::Compare(Compare::FNe) => |[x, y]| !are_ordered(x, y) | rank(x).ne(rank(y)),
        Op::Compare(Compare::FLt) => |[x, y]| are_ordered(x, y) & rank(x).lt(rank(y)),
        Op::Compare(Compare::FLe) => |[x, y]| are_ordered(x, y) & rank(x).le(rank(y)),
        _ => return None,
    })
}

fn are_ordered<'c>(x: Expr<'c>, y: Expr<'c>) -> Expr<'c> {
    !(DOUBLE.is_nan(x) | DOUBLE.is_nan(y))
}

/// An integer that is ordered as the double is.
fn rank(x: Expr) -> Expr {
    x.lt(0).select(-DOUBLE.size(x), x)
}

/// Like [`rank`], with -0 below 0.
fn total(x: Expr) -> Expr {
    x.lt(0).select(x ^ i64::MAX, x)
}

fn define((op, from, to): Routine, target: &Target) -> Function {
    let mut function = Function::new(format!("soft_{op}_{from}_{to}").replace('.', "_"), stored(to));
    let b = &mut function.at(BlockId::ENTRY);
    let result = match op {
        Op::Binary(Binary::FAdd) => body(b, target, from, |[x, y]| arithmetic::sum(x, y)),
        Op::Binary(Binary::FMul) => body(b, target, from, |[x, y]| arithmetic::product(x, y)),
        Op::Binary(Binary::FDiv) => body(b, target, from, |[x, y]| arithmetic::quotient(x, y)),
        Op::Math(Math::Fma) => body(b, target, from, |[x, y, z]| arithmetic::fused(x, y, z)),
        Op::Math(Math::Sqrt) => body(b, target, from, |[x]| arithmetic::root(x)),
        Op::Cast(cast) => body(b, target, from, |[x]| match cast {
            Cast::FloatResize if to == Type::F64 => conversions::resize(x, SINGLE, DOUBLE),
            Cast::FloatResize => conversions::resize(x, DOUBLE, SINGLE).resize(Type::I32),
            Cast::SignedToFloat | Cast::UnsignedToFloat => conversions::of_integer(x, cast == Cast::SignedToFloat),
            _ => conversions::to_integer(x, to, cast == Cast::FloatToSigned),
        }),
        _ => unreachable!("the math library has no {op} for doubles"),
    };
    b.terminate(Terminator::Return(Some(result)));
    function
}

fn body<const N: usize>(
    b: &mut Builder,
    target: &Target,
    operand: Type,
    formula: impl for<'c> FnOnce([Expr<'c>; N]) -> Expr<'c>,
) -> Value {
    let params = [(); N].map(|()| b.function.add_param(BlockId::ENTRY, stored(operand)));
    formula::build(b, target, params, formula)
}
