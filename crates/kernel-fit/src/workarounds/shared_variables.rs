//! LLVM-based drivers treat a local variable as a static one. If its address is stored nowhere, they conclude that no
//! barrier changes it, and no pointer that was loaded leads to it. PoCL 3 then makes it private to each thread. Intel's
//! runtime itself saves pointers across a barrier, and then misses the stores through them.
//!
//! So the addresses escape, in a branch that is never taken.

use kernel_ir::{Binary, BlockId, Cast, Module, Op, Space, Type};

use super::decoy;

pub fn run(module: &mut Module) {
    let count = module.shared.len() as u32;
    if count == 0 || !module.instructions().any(|inst| inst.op == Op::Barrier) {
        return;
    }
    decoy::insert(module.kernel_mut(), BlockId::ENTRY, |b, number| {
        (0..count).fold(number, |all, index| {
            let variable = b.emit(Op::SharedVariable(index), Type::Ptr(Space::Shared), &[]);
            let address = b.cast(Cast::PtrToInt, variable, Type::I64);
            b.binary(Binary::Xor, all, address)
        })
    });
}
