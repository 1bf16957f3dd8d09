//! Makes any kernel fit to run region by region, with several threads in one work-item.

use kernel_ir::analysis::Cfg;
use kernel_ir::canonicalise::{add_latches, join_returns};
use kernel_ir::{BlockId, Compare, Function, Module, Op, Query, Terminator, Type, Value};

use crate::opaque::opaque;

pub fn prepare(module: &mut Module) {
    pass_thread_indices(module);
    give_loops_exits(module.kernel_mut());
}

/// Only the kernel knows which thread is running. So it passes the index on to the functions that ask.
fn pass_thread_indices(module: &mut Module) {
    let mut asks = vec![false; module.functions.len()];
    for (index, function) in module.functions.iter_mut().enumerate().rev() {
        let needs_index = |op: Op| match op {
            Op::Call(callee) => asks[callee.index()],
            _ => index > 0 && matches!(op, Op::Query(Query::ThreadIndex, _)),
        };
        if !function.body().any(|value| needs_index(function[value].op)) {
            continue;
        }
        let thread: [Value; 3] = [0, 1, 2].map(|axis| match index {
            0 => function.add_to_entry(Op::Query(Query::ThreadIndex, axis), Type::I32),
            _ => function.add_param(BlockId::ENTRY, Type::I32),
        });
        function.rewrite(|b, value| match b.function[value].op {
            op if !needs_index(op) => None,
            Op::Query(_, axis) => Some(b.resize(thread[axis as usize], b.ty(value))),
            _ => {
                b.function[value].args.extend(thread);
                None
            }
        });
        asks[index] = true;
    }
}

/// Regions are found from post-dominators, so a loop that never ends gets an exit that no thread takes.
fn give_loops_exits(kernel: &mut Function) {
    let mut changed = kernel.clone();
    let exit = join_returns(&mut changed);
    add_latches(&mut changed);
    let cfg = Cfg::new(&changed);
    let ending = cfg.reversed(exit);
    let latches = cfg.order().iter().flat_map(|&header| cfg.latches(header));
    let endless: Vec<BlockId> = latches.filter(|&latch| !ending.is_reachable(latch)).collect();
    for &latch in &endless {
        let Terminator::Jump(back) = changed[latch].terminator.clone() else { unreachable!("a latch only jumps") };
        let b = &mut changed.at(latch);
        let zero = b.constant(Type::I32, 0);
        let hidden = opaque(b, zero);
        let goes_on = b.compare(Compare::Eq, hidden, zero);
        b.branch(goes_on, back, exit);
    }
    if !endless.is_empty() {
        kernel_ir::simplify::run(&mut changed);
        *kernel = changed;
    }
}
