//! Fuses `a * b + c` where the source allows it, as a GPU's compiler does. Deciding here, and telling drivers to
//! contract nothing, gives every device the same answer.

use kernel_ir::{Binary, BlockId, Builder, Flags, Math, Op, Unary, Value};
use rustc_hash::FxHashMap;

use super::Unit;
use crate::error::Refusal;

pub fn run(unit: &mut Unit) -> Result<(), Refusal> {
    for function in &mut unit.module.functions {
        let uses = function.use_counts();
        let mut products: FxHashMap<Value, BlockId> = FxHashMap::default();
        function.rewrite(|b, value| {
            let inst = b.function[value].clone();
            b.function[value].flags.remove(Flags::CONTRACT);
            let Op::Binary(op) = inst.op else { return None };
            match op {
                _ if !inst.flags.contains(Flags::CONTRACT) => None,
                Binary::FMul => products.insert(value, b.block).and(None),
                _ => {
                    // A product from another block may have been hoisted out of a loop, and stays there.
                    let sides = (0..2).filter(|&side| products.get(&inst.args[side]) == Some(&b.block));
                    let side = sides.min_by_key(|&side| uses[inst.args[side].index()])?;
                    Some(fuse(b, op, side, inst.args[side], inst.args[1 - side]))
                }
            }
        });
    }
    unit.simplify();
    Ok(())
}

/// `side` says which operand of the sum or the difference the product is.
fn fuse(b: &mut Builder, op: Binary, side: usize, product: Value, other: Value) -> Value {
    let mut args = [b.function[product].args[0], b.function[product].args[1], other];
    if op == Binary::FSub {
        let negated = if side == 0 { 2 } else { 0 };
        args[negated] = b.emit(Op::Unary(Unary::FNeg), b.ty(other), &[args[negated]]);
    }
    b.math(Math::Mad, &args)
}
