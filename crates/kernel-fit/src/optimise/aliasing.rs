//! Marks the pointer parameters that are `__restrict__` in this launch, whether the source says so or not.
//!
//! To LLVM, `restrict` also means that a barrier or a fence cannot change the memory. So a pointer keeps the mark only
//! if no other thread can hand this one anything through it.

use kernel_ir::{Cast, Flags, Inst, Module, Op, Space, Type};

use crate::analysis::{Access, Origins, Overlaps, ParameterSet};

pub fn run(module: &mut Module, overlaps: &Overlaps) {
    let Usage { access, watched, escaped } = Usage::new(module);
    let threads_communicate = module.instructions().any(communicates);
    let has_fence = module.instructions().any(|inst| matches!(inst.op, Op::Fence(_)));

    let kernel = &module.functions[0];
    for (index, (info, &param)) in module.parameters.iter_mut().zip(kernel.params()).enumerate() {
        if kernel[param].ty != Type::Ptr(Space::Global) {
            continue;
        }
        let own = ParameterSet::of(index);
        let is_written = !info.read_only && (access.writes | escaped).intersects(own);
        let own_access = Access { reads: own, writes: if is_written { own } else { ParameterSet::default() } };
        let others = Access { reads: access.reads.without(index), writes: access.writes.without(index) };
        info.no_alias |= !has_fence && !overlaps.conflict(own_access, others);
        info.no_alias &= !(watched.intersects(own) || is_written && threads_communicate);
        info.read_only = !is_written;
    }
}

fn communicates(inst: &Inst) -> bool {
    matches!(inst.op, Op::Barrier | Op::Warp(_) | Op::Matrix(_) | Op::Fence(_) | Op::Atomic(..))
        || inst.flags.contains(Flags::VOLATILE)
}

#[derive(Default)]
struct Usage {
    access: Access,
    /// Accessed as volatile or atomically.
    watched: ParameterSet,
    /// Turned into integers, or passed to functions.
    escaped: ParameterSet,
}

impl Usage {
    fn new(module: &Module) -> Self {
        let (kernel, mut usage) = (module.kernel(), Self::default());
        let origins = Origins::new(kernel);
        for inst in kernel.body().map(|value| &kernel[value]) {
            let pointers: ParameterSet = inst.args.iter().map(|&arg| origins.of(arg)).collect();
            if matches!(inst.op, Op::Cast(Cast::PtrToInt) | Op::Call(_)) {
                usage.escaped |= pointers;
            } else if communicates(inst) {
                usage.watched |= pointers;
            }
            usage.access = usage.access | origins.access(inst);
        }
        // An integer is only written through once it is a pointer again.
        if !usage.access.writes.has_others() {
            usage.escaped = ParameterSet::default();
        }
        usage
    }
}
