//! Mesa drops a loop that does nothing but wait, for another block or for the clock. llvmpipe also moves volatile and
//! atomic loads out of one. A fence holds both in place.

use kernel_ir::{Atomic, Flags, Module, Op, Scope, Space, Type};

pub fn run(module: &mut Module, is_cpu: bool) {
    // A wider one is slow on a GPU, and only the compiler need see it.
    let scope = if is_cpu { Scope::Device } else { Scope::Block };
    module.rewrite(|b, value| {
        let inst = &b.function[value];
        let is_global = || b.ty(inst.args[0]) == Type::Ptr(Space::Global);
        let may_change = match inst.op {
            Op::Load { .. } => inst.flags.contains(Flags::VOLATILE) && is_global(),
            Op::Atomic(Atomic::Load, _) => is_global(),
            op => op == Op::Clock,
        };
        if may_change {
            b.emit(Op::Fence(scope), Type::Void, &[]);
        }
        None
    });
}
