//! A kernel that calls much code, as a renderer's shaders do, keeps its calls. Drivers would inline them, and their
//! time to build grows faster than the function does. Intel's CPU runtime also inlines all that it vectorises, so
//! there the kernel runs as scalar code.

use kernel_ir::{FunctionId, Module, Op, Value};
use opencl_devices::{Quirk, Target};

/// How many instructions a kernel's calls may add to it before they are kept.
const MOST_INLINED: usize = 20_000;
/// A shorter function costs little more than its call.
const SHORT: usize = 100;

pub fn run(module: &mut Module, target: &Target) {
    let mut sizes = vec![None; module.functions.len()];
    if inlined_size(module, FunctionId::KERNEL, &mut sizes) - module.kernel().body().count() <= MOST_INLINED {
        return;
    }
    module.is_scalar |=
        target.cpu.is_some_and(|cpu| cpu.has_scalar_code && cpu.lanes > 1) && module.sub_group_size().is_none();
    if !target.has(Quirk::FunctionCalls) {
        let long = module.functions.iter_mut().zip(sizes).skip(1).filter(|(_, size)| *size > Some(SHORT));
        long.for_each(|(function, _)| _ = function.inline.get_or_insert(false));
    }
}

/// Leaves out the functions for which a pass has already chosen. No call is recursive.
fn inlined_size(module: &Module, id: FunctionId, sizes: &mut [Option<usize>]) -> usize {
    if let Some(size) = sizes[id.index()] {
        return size;
    }
    let size_of = |value: Value| match module[id][value].op {
        Op::Call(callee) if module[callee].inline.is_none() => inlined_size(module, callee, sizes).max(1),
        _ => 1,
    };
    let size = module[id].body().map(size_of).fold(0, usize::saturating_add);
    *sizes[id.index()].insert(size)
}
