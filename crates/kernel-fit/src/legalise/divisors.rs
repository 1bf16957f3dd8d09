//! Intel's vectoriser divides in all lanes where it can prove that the divisor is not zero. The proof may hold only for
//! the threads that took the branch, and the others then trap.
//!
//! PoCL divides with the processor's instruction, which traps where the quotient does not exist, and skips it in a
//! signal handler. That leaves the result to chance.

use kernel_ir::{Binary, BlockId, Builder, Compare, Module, Op, Value};

use crate::Target;
use crate::opaque::opaque;

pub fn run(module: &mut Module, target: &Target) {
    match target.cpu {
        Some(cpu) if cpu.speculates_in_branches => hide(module),
        Some(cpu) if cpu.traps_in_division => module.functions.iter_mut().for_each(|it| it.rewrite(avoid_trap)),
        _ => {}
    }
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

fn hide(module: &mut Module) {
    for (index, function) in module.functions.iter_mut().enumerate() {
        function.rewrite(|b, value| {
            let inst = &b.function[value];
            let Op::Binary(Binary::UDiv | Binary::SDiv | Binary::URem | Binary::SRem) = inst.op else { return None };
            let (divisor, is_run_by_all) = (inst.args[1], index == 0 && b.block == BlockId::ENTRY);
            if !is_run_by_all && !matches!(b.function[divisor].op, Op::Const(_) | Op::Query(..)) {
                b.function[value].args[1] = opaque(b, divisor);
            }
            None
        });
    }
}
