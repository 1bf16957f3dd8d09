//! Folds constants and identities, and merges an instruction with an equal one that dominates it.

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::evaluate;
use crate::analysis::{Cfg, Dominators};
use crate::{Binary, BlockId, Builder, Cast, Compare, Function, Inst, Op, Value};

pub fn run(function: &mut Function) {
    let dominators = Dominators::new(&Cfg::new(function));
    let mut latest: FxHashMap<Inst, (BlockId, Value)> = FxHashMap::default();
    function.rewrite(|b, value| {
        if !b.function[value].op.is_pure() {
            return None;
        }
        put_constant_last(b.function, value);
        let inst = Inst { location: None, ..b.function[value].clone() };
        if let Some(folded) = fold_constants(b, &inst).or_else(|| fold_identity(b, &inst)) {
            return Some(folded);
        }
        match latest.get(&inst) {
            Some(&(block, equal)) if dominators.dominates(block, b.block) => Some(equal),
            _ => {
                latest.insert(inst, (b.block, value));
                None
            }
        }
    });
}

fn put_constant_last(function: &mut Function, value: Value) {
    use Binary::*;
    if let Op::Binary(Add | Mul | And | Or | Xor | UMin | UMax | SMin | SMax) | Op::Compare(Compare::Eq | Compare::Ne) =
        function[value].op
        && function.as_constant(function[value].args[0]).is_some()
    {
        function[value].args.swap(0, 1);
    }
}

fn fold_constants(b: &mut Builder, inst: &Inst) -> Option<Value> {
    let args: SmallVec<[u64; 3]> = inst.args.iter().map(|&arg| b.function.as_constant(arg)).collect::<Option<_>>()?;
    let bits = evaluate(inst.op, b.ty(*inst.args.first()?), inst.ty, &args)?;
    Some(b.constant(inst.ty, bits))
}

fn fold_identity(b: &mut Builder, inst: &Inst) -> Option<Value> {
    match (inst.op, &inst.args[..]) {
        (Op::Binary(op), &[x, y]) => fold_binary(b, op, x, y),
        (Op::Compare(op), &[x, y]) => fold_compare(b, op, x, y),
        (Op::Offset { scale }, &[pointer, index]) => {
            (scale == 0 || b.function.as_constant(index) == Some(0)).then_some(pointer)
        }
        (Op::Select, &[condition, if_true, if_false]) => match b.function.as_constant(condition) {
            Some(0) => Some(if_false),
            Some(_) => Some(if_true),
            None => (if_true == if_false).then_some(if_true),
        },
        (Op::Lane(lane), &[vector]) if b.function[vector].op == Op::Pack => {
            Some(b.function[vector].args[usize::from(lane)])
        }
        (Op::Cast(outer), &[x]) => {
            let Op::Cast(inner) = b.function[x].op else { return None };
            let original = b.function[x].args[0];
            let undoes = matches!(
                (outer, inner),
                (Cast::Trunc, Cast::ZExt | Cast::SExt)
                    | (Cast::Bitcast, Cast::Bitcast)
                    | (Cast::PtrToInt, Cast::IntToPtr)
                    | (Cast::IntToPtr, Cast::PtrToInt)
            );
            (undoes && b.ty(original) == inst.ty).then_some(original)
        }
        _ => None,
    }
}

fn fold_binary(b: &mut Builder, op: Binary, x: Value, y: Value) -> Option<Value> {
    use Binary::*;
    let ty = b.ty(x);
    match (op, b.function.as_constant(y)) {
        (Add | Sub | Or | Xor | Shl | LShr | AShr, Some(0)) | (Mul | UDiv | SDiv, Some(1)) => Some(x),
        (Mul | And | UMulHigh | SMulHigh, Some(0)) | (URem | SRem, Some(1)) => Some(b.constant(ty, 0)),
        (And, Some(bits)) if bits == ty.mask() => Some(x),
        (Or, Some(bits)) if bits == ty.mask() => Some(y),
        (Xor, Some(_)) if b.function[x].op == Op::Binary(Xor) && b.function[x].args[1] == y => {
            Some(b.function[x].args[0])
        }
        (Shl | LShr | AShr, _) if b.function.as_constant(x) == Some(0) => Some(x),
        (And | Or | UMin | UMax | SMin | SMax, _) if x == y => Some(x),
        (Sub | Xor, _) if x == y => Some(b.constant(ty, 0)),
        _ => None,
    }
}

fn fold_compare(b: &mut Builder, op: Compare, x: Value, y: Value) -> Option<Value> {
    if x == y && b.ty(x).is_int() {
        return Some(b.constant(crate::Type::Bool, matches!(op, Compare::Eq | Compare::ULe | Compare::SLe).into()));
    }
    // A bool that chose between two constants, and is now recovered.
    let &Inst { op: Op::Select, ref args, .. } = &b.function[x] else { return None };
    let [if_true, if_false, tested] = [args[1], args[2], y].map(|value| b.function.as_constant(value));
    let holds = |bits: Option<u64>| evaluate(Op::Compare(op), b.ty(x), crate::Type::Bool, &[bits?, tested?]);
    let condition = args[0];
    Some(match (holds(if_true)?, holds(if_false)?) {
        (1, 0) => condition,
        (0, 1) => b.not(condition),
        (both, _) => b.constant(crate::Type::Bool, both),
    })
}
