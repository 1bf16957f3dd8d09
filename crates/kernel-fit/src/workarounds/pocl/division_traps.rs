//! PoCL divides with the processor's instruction, which traps where the quotient does not exist, and skips it in a
//! signal handler. That leaves the result to chance.

use kernel_ir::{Binary, Builder, Compare, Module, Op, Value};

pub fn run(module: &mut Module) {
    module.rewrite(avoid_trap);
}

/// To divide the least integer by 1 in place of -1 gives the quotient that has wrapped.
fn avoid_trap(b: &mut Builder, value: Value) -> Option<Value> {
    let inst = b.function[value].clone();
    let Op::Binary(op @ (Binary::UDiv | Binary::SDiv | Binary::URem | Binary::SRem)) = inst.op else { return None };
    let (dividend, divisor, ty) = (inst.args[0], inst.args[1], inst.ty);
    let mut traps = b.compare_with(Compare::Eq, divisor, 0);
    if matches!(op, Binary::SDiv | Binary::SRem) {
        let is_least = b.compare_with(Compare::Eq, dividend, 1 << (ty.bits() - 1));
        let negates = b.compare_with(Compare::Eq, divisor, u64::MAX);
        let overflows = b.binary(Binary::And, is_least, negates);
        traps = b.binary(Binary::Or, traps, overflows);
    }
    let one = b.constant(ty, 1);
    b.function[value].args[1] = b.select(traps, one, divisor);
    None
}
