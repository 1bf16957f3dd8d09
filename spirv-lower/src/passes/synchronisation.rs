//! Brings every convergent operation into the entry point, since the runtime rebuilds the control flow around them.
//! Beside barriers and warp operations, those are the accesses by which lanes in step pass values, and the locks.

use kernel_ir::{Atomic, Flags, Function, Op, Space, Symbol, Type, Value};

use super::Unit;
use crate::error::Refusal;

/// Far beyond what a driver builds in reasonable time.
const MAX_INSTRUCTIONS: usize = 1_000_000;
/// What a function may grow by for accesses alone, most of which pass nothing to another thread.
const MAX_GROWTH_FOR_ACCESSES: usize = 100_000;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Convergent {
    Never,
    Perhaps,
    Surely,
}

pub fn run(unit: &mut Unit) -> Result<(), Refusal> {
    let functions = &mut unit.module.functions;
    let mut convergence = vec![Convergent::Never; functions.len()];
    for index in (0..functions.len()).rev() {
        let (callers, callees) = functions.split_at_mut(index + 1);
        let function = &mut callers[index];
        let inlined = |op: Op, least: Convergent| match op {
            Op::Call(id) if convergence[id.index()] >= least => Some(&callees[id.index() - index - 1]),
            _ => None,
        };
        let growth = |least| -> usize {
            function.body().filter_map(|it| inlined(function[it].op, least)).map(|it| it.body().count()).sum()
        };
        let least = if growth(Convergent::Perhaps) <= MAX_GROWTH_FOR_ACCESSES {
            Convergent::Perhaps
        } else {
            Convergent::Surely
        };
        match growth(least) {
            0 => {}
            1..=MAX_INSTRUCTIONS => function.rewrite(|b, value| {
                let inst = b.function[value].clone();
                inlined(inst.op, least).map(|callee| b.inline(callee, &inst.args))
            }),
            _ => {
                return Err(Refusal::new(format!(
                    "functions with barriers or warp operations must be inlined, and here that gives over \
                     {MAX_INSTRUCTIONS} instructions"
                )));
            }
        }
        let takes_no_lock = uses_runtime_memory(function);
        convergence[index] =
            function.body().map(|it| convergence_at(function, it, takes_no_lock)).max().unwrap_or(Convergent::Never);
    }
    unit.simplify();
    Ok(())
}

/// The device library's heap and reports never wait for another thread.
fn uses_runtime_memory(function: &Function) -> bool {
    function.body().any(|value| matches!(function[value].op.symbol(), Some(Symbol::Heap | Symbol::Report)))
}

fn convergence_at(function: &Function, value: Value, takes_no_lock: bool) -> Convergent {
    let inst = &function[value];
    let is_shared = || function[inst.args[0]].ty == Type::Ptr(Space::Shared);
    match (inst.op, inst.flags.contains(Flags::VOLATILE)) {
        (Op::Barrier | Op::Warp(_) | Op::Matrix(_), _) => Convergent::Surely,
        (_, true) if is_shared() => Convergent::Surely,
        (Op::Copy(_), _) => Convergent::Perhaps,
        _ if takes_no_lock => Convergent::Never,
        (_, true) | (Op::Atomic(Atomic::Load | Atomic::Store | Atomic::Exchange | Atomic::CompareExchange, _), _) => {
            Convergent::Perhaps
        }
        (Op::Load { .. } | Op::Store { .. } | Op::Atomic(..), _) if is_shared() => Convergent::Perhaps,
        _ => Convergent::Never,
    }
}
