//! Intel's vectoriser divides in all lanes where it can prove that the divisor is not zero. The proof may hold only for
//! the threads that took the branch, and the others then trap. Mesa moves a division out of its branch, from which a
//! Vulkan driver below zink concludes that the divisor is never zero.

use kernel_ir::{Binary, BlockId, Module, Op, Query};

use crate::opaque::hidden_zero;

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
                // Not as other passes hide a value, since what a compiler concludes of this one must reach no test.
                let zero = hidden_zero(b, b.ty(divisor));
                b.function[value].args[1] = b.binary(Binary::Add, divisor, zero);
            }
            None
        });
    }
}
