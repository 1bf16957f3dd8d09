//! Intel's vectoriser divides in all lanes where it can prove that the divisor is not zero. The proof may hold only for
//! the threads that took the branch, and the others then trap.

use kernel_ir::{Binary, BlockId, Module, Op};

use crate::Target;
use crate::opaque::opaque;

pub fn run(module: &mut Module, target: &Target) {
    if !target.cpu.is_some_and(|cpu| cpu.speculates_in_branches) {
        return;
    }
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
