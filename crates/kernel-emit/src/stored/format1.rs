//! Format 1 stored `atomicInc` and `atomicDec` as compare-and-swap loops. With a GPU's threads all at one counter, such
//! a loop takes time in the square of their number, so each is turned back into its operation.

use kernel_ir::{Atomic, Binary, BlockId, Compare, Function, Inst, Op, Terminator, Type, Value, simplify};
use rustc_hash::FxHashMap;

pub fn migrate(function: &mut Function) {
    let mut replacements = FxHashMap::default();
    for block in function.block_ids() {
        let Some((swap, instruction)) = recognise(function, block) else { continue };
        // The swap now always finds what it expected, and the loop folds away.
        let old = function.add_value(instruction);
        replacements.extend([(swap, old), (function[block].params[0], old)]);
        function[block].body.retain(|&value| value != swap);
        function[block].body.insert(0, old);
    }
    if !replacements.is_empty() {
        function.substitute(&replacements);
        simplify::run(function);
    }
}

/// Gives the loop's swap, and the instruction that does the loop's work.
fn recognise(function: &Function, block: BlockId) -> Option<(Value, Inst)> {
    let (&[old], Terminator::Branch(again, [back, _])) = (&function[block].params[..], &function[block].terminator)
    else {
        return None;
    };
    let operands = |value: Value, op| (function[value].op == op).then(|| &function[value].args[..]);
    let (swap, body) = (*back.args.first().filter(|_| back.target == block)?, &function[block].body);
    let (Op::Atomic(Atomic::CompareExchange, scope), &[pointer, expected, new]) =
        (function[swap].op, &function[swap].args[..])
    else {
        return None;
    };
    let (op, limit) = update_of(function, old, new)?;
    let is_plain_loop = (expected, function[old].ty) == (old, Type::I32)
        && operands(*again, Op::Compare(Compare::Ne))? == [swap, old]
        && body.iter().all(|&value| value == swap || function[value].op.is_pure())
        && ![pointer, limit].iter().any(|value| *value == old || body.contains(value));
    is_plain_loop.then(|| (swap, Inst::new(Op::Atomic(op, scope), Type::I32, &[pointer, limit])))
}

/// Whether `new` is `old` counted up or down, and the limit at which it wraps.
fn update_of(function: &Function, old: Value, new: Value) -> Option<(Atomic, Value)> {
    let operands = |value: Value, op| (function[value].op == op).then(|| &function[value].args[..]);
    let steps = |value, op| matches!(operands(value, Op::Binary(op)), Some(&[x, y]) if x == old && function.as_constant(y) == Some(1));
    match (function[new].op, &function[new].args[..]) {
        (Op::Binary(Binary::UMin), &[previous, limit]) if steps(previous, Binary::Sub) => {
            Some((Atomic::Decrement, limit))
        }
        (Op::Select, &[is_below, next, zero]) if steps(next, Binary::Add) && function.as_constant(zero) == Some(0) => {
            let &[tested, limit] = operands(is_below, Op::Compare(Compare::ULt))? else { return None };
            (tested == old).then_some((Atomic::Increment, limit))
        }
        _ => None,
    }
}
