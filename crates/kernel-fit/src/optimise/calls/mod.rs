//! Kernels that call much code, as a renderer's shaders do. Drivers would inline it all, and their time and memory to
//! build grow faster than the function does.

mod frame;
pub mod merging;

use kernel_ir::{Function, FunctionId, Module, Op};

/// How many instructions calls may add to a kernel before anything is done about them.
const MOST_INLINED: usize = 20_000;
/// A shorter function costs little more than its call.
const SHORT: usize = 100;

pub fn add_much(module: &Module) -> bool {
    inlined_sizes(module)[FunctionId::KERNEL.index()] - module.kernel().body().count() > MOST_INLINED
}

/// Asks the driver not to inline the longer functions.
pub fn keep(module: &mut Module) {
    let sizes = inlined_sizes(module);
    let long = module.functions.iter_mut().zip(sizes).skip(1).filter(|&(_, size)| size > SHORT);
    long.for_each(|(function, _)| _ = function.inline.get_or_insert(false));
}

fn inlined_sizes(module: &Module) -> Vec<usize> {
    let mut sizes = vec![0; module.functions.len()];
    for id in callees_first(module) {
        sizes[id.index()] = inlined_size(module, &module[id], &sizes);
    }
    sizes
}

/// `sizes` has those of its callees.
fn inlined_size(module: &Module, function: &Function, sizes: &[usize]) -> usize {
    open_calls(module, function)
        .map(|callee| sizes[callee.index()])
        .fold(function.body().count(), usize::saturating_add)
}

/// The callee of each call, unless a pass has already chosen whether to inline it.
fn open_calls(module: &Module, function: &Function) -> impl Iterator<Item = FunctionId> {
    function.body().filter_map(|value| match function[value].op {
        Op::Call(callee) if module[callee].inline.is_none() => Some(callee),
        _ => None,
    })
}

fn callees_first(module: &Module) -> Vec<FunctionId> {
    fn visit(module: &Module, id: FunctionId, seen: &mut [bool], order: &mut Vec<FunctionId>) {
        if !std::mem::replace(&mut seen[id.index()], true) {
            open_calls(module, &module[id]).for_each(|callee| visit(module, callee, seen, order));
            order.push(id);
        }
    }
    let mut order = Vec::new();
    visit(module, FunctionId::KERNEL, &mut vec![false; module.functions.len()], &mut order);
    order
}
