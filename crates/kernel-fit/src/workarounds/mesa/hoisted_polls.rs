//! llvmpipe takes volatile and atomic loads for plain ones, and moves them out of the loop in which a thread waits for
//! another block. It also drops a loop that only waits for the clock. A fence holds them in place.

use kernel_ir::{Atomic, Flags, Module, Op, Scope, Space, Type};

pub fn run(module: &mut Module) {
    module.rewrite(|b, value| {
        let inst = &b.function[value];
        let is_global = || b.ty(inst.args[0]) == Type::Ptr(Space::Global);
        let may_change = match inst.op {
            Op::Load { .. } => inst.flags.contains(Flags::VOLATILE) && is_global(),
            Op::Atomic(Atomic::Load, _) => is_global(),
            op => op == Op::Clock,
        };
        if may_change {
            b.emit(Op::Fence(Scope::Device), Type::Void, &[]);
        }
        None
    });
}
