//! Intel's vectoriser divides in all lanes where it can prove that the divisor is not zero. The proof may hold only for
//! the threads that took the branch, and the others then trap.

use kernel_ir::{BlockId, Module, Op, Query};

use crate::opaque::hide_operand;

pub fn run(module: &mut Module) {
    for (index, function) in module.functions.iter_mut().enumerate() {
        function.rewrite(|b, value| {
            let inst = &b.function[value];
            if !matches!(inst.op, Op::Binary(op) if op.is_integer_division()) {
                return None;
            }
            let (divisor, is_run_by_all) = (inst.args[1], index == 0 && b.block == BlockId::ENTRY);
            if !is_run_by_all
                && !matches!(b.function[divisor].op, Op::Const(_) | Op::Query(Query::BlockSize | Query::GridSize, _))
            {
                hide_operand(b, value, 1);
            }
            None
        });
    }
}
