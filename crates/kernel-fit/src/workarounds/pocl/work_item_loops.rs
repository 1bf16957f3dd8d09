//! PoCL's loops over work-items give wrong results: for a barrier in a branch, even one that all threads take, and
//! where its vectoriser moves a strided store past a load of the same place. So every kernel gets ours, and a
//! work-group of one.

use kernel_ir::analysis::Cfg;
use kernel_ir::canonicalise::{add_latches, join_returns};
use kernel_ir::{BlockId, Compare, Function, Module, Op, Query, Terminator, Type, Value};

use crate::Error;
use crate::opaque::opaque;
use crate::optimise::cpu::work_item_loops::{self, Limits, Schedule};
use crate::pipeline::Unit;

/// The runtime checks the stack's real size. This only keeps sizes within 32 bits.
const LIMITS: Limits = Limits { private_bytes: 1 << 31, saves_any_type: true };

pub fn run(unit: &mut Unit) -> Result<(), Error> {
    let schedule = Schedule { block: unit.geometry.work_group.ok_or(Error::NeedsBlock)?, lanes: 1 };
    pass_thread_indices(&mut unit.module);
    give_loops_exits(unit.module.kernel_mut());
    if work_item_loops::add(unit, schedule, LIMITS).is_some() {
        return Ok(());
    }
    work_item_loops::remove_cuts(unit.module.kernel_mut());
    work_item_loops::add(unit, schedule, LIMITS).ok_or(Error::Tangled)
}

/// In the loops, only the kernel knows which thread is running. So it passes the index on to the functions that ask.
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
