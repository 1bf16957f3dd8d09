//! Whether a kernel may wait for something outside itself: it has a loop, and reads memory that others may change.

use formats::bundle::Kernel;
use kernel_ir::analysis::Cfg;
use kernel_ir::{Flags, Function, Op, Space, Type};

pub fn may_poll(kernel: &Kernel) -> bool {
    kernel_emit::stored::load(&kernel.code).is_ok_and(|module| {
        module.functions.iter().any(|it| Cfg::new(it).has_loop()) && module.functions.iter().any(reads_others_writes)
    })
}

fn reads_others_writes(function: &Function) -> bool {
    let uses = function.use_counts();
    function.body().any(|value| {
        let inst = &function[value];
        let is_global = || function[inst.args[0]].ty == Type::Ptr(Space::Global);
        match inst.op {
            Op::Load { .. } => inst.flags.contains(Flags::VOLATILE) && is_global(),
            Op::Atomic(..) => uses[value.index()] > 0 && is_global(),
            // It makes plain loads read again.
            Op::Fence(scope) => scope > kernel_ir::Scope::Block,
            _ => false,
        }
    })
}
