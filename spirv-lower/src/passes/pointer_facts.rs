//! Says which pointer parameters are only read, and withdraws `__restrict__` where a driver would misread it.

use kernel_ir::analysis::Sources;
use kernel_ir::{Cast, Flags, Function, Op, Space, Type};

use super::Unit;
use crate::error::Refusal;

pub fn run(unit: &mut Unit) -> Result<(), Refusal> {
    let communicates = unit.module.instructions().any(|it| matches!(it.op, Op::Barrier | Op::Warp(_) | Op::Fence(_)));
    let kernel = &unit.module.functions[0];
    let written = written_pointers(kernel);
    for (param, info) in kernel.params().iter().zip(&mut unit.module.parameters) {
        info.read_only |= kernel[*param].ty == Type::Ptr(Space::Global) && !written[param.index()];
        // Drivers built on LLVM would keep such memory in registers across a barrier, while other threads write it.
        info.no_alias &= info.read_only || !communicates;
    }
    Ok(())
}

/// The pointers that may be written through, or that we lose sight of, and all that they derive from.
fn written_pointers(kernel: &Function) -> Vec<bool> {
    let mut written = Vec::new();
    for inst in kernel.body().map(|value| &kernel[value]) {
        match inst.op {
            Op::Load { .. } if !inst.flags.contains(Flags::VOLATILE) => {}
            Op::Load { .. } | Op::Store { .. } | Op::Atomic(..) | Op::Cast(Cast::PtrToInt) => {
                written.push(inst.args[0])
            }
            Op::Call(_) => written.extend(&inst.args),
            _ => {}
        }
    }
    Sources::new(kernel).behind(written, |inst| matches!(inst.op, Op::Offset { .. } | Op::Select))
}
