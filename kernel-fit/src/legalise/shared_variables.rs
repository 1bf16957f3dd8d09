//! LLVM-based CPU drivers treat a local variable as a static one. If its address is stored nowhere, they conclude that
//! no barrier changes it, and no pointer that was loaded leads to it. PoCL 3 then makes it private to each thread.
//! Intel's runtime itself saves pointers across a barrier, and then misses the stores through them.
//!
//! So each variable's address is stored, in a branch that no compiler can know is never taken.

use kernel_ir::{Binary, Cast, Compare, Module, Op, Query, Space, Type};

use crate::Target;

pub fn run(module: &mut Module, target: &Target) {
    let has_fault = target.cpu.is_some_and(|cpu| cpu.misjudges_shared_variables);
    if !has_fault || module.shared.is_empty() || !module.instructions().any(|inst| inst.op == Op::Barrier) {
        return;
    }
    let count = module.shared.len() as u32;
    module.kernel_mut().prepend(|b| {
        let depth = b.emit(Op::Query(Query::GridSize, 2), Type::I64, &[]);
        let is_impossible = b.compare_with(Compare::Eq, depth, 1 << 31);
        b.if_else(
            is_impossible,
            |b| {
                for index in 0..count {
                    let variable = b.emit(Op::SharedVariable(index), Type::Ptr(Space::Shared), &[]);
                    let address = b.cast(Cast::PtrToInt, variable, Type::I64);
                    // The lowest bits follow from the alignment, and the variable may have room for one byte only.
                    let high = b.binary_with(Binary::LShr, address, 16);
                    let byte = b.resize(high, Type::I8);
                    b.store(variable, byte);
                }
                Vec::new()
            },
            |_| Vec::new(),
        );
    });
}
