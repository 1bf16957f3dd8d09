//! Brings every place where threads meet into the entry point, since the runtime rebuilds the control flow around them.
//! Beside barriers and warp operations, those are the accesses by which lanes in step pass values, and the locks.

use kernel_ir::{Atomic, Flags, Function, Op, Space, Symbol, Type, Value};

use super::Unit;
use crate::error::Refusal;

/// Far beyond what a driver builds in reasonable time.
const MAX_INSTRUCTIONS: usize = 1_000_000;
/// What a function may grow by for accesses alone, most of which pass nothing to another thread.
const MAX_GROWTH_FOR_ACCESSES: usize = 100_000;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Meets {
    Never,
    Perhaps,
    Surely,
}

pub fn run(unit: &mut Unit) -> Result<(), Refusal> {
    let functions = &mut unit.module.functions;
    let mut meets = vec![Meets::Never; functions.len()];
    for index in (0..functions.len()).rev() {
        let (callers, callees) = functions.split_at_mut(index + 1);
        let function = &mut callers[index];
        let inlined = |op: Op, least: Meets| match op {
            Op::Call(id) if meets[id.index()] >= least => Some(&callees[id.index() - index - 1]),
            _ => None,
        };
        let growth = |least| -> usize {
            function.body().filter_map(|it| inlined(function[it].op, least)).map(|it| it.body().count()).sum()
        };
        let least = if growth(Meets::Perhaps) <= MAX_GROWTH_FOR_ACCESSES { Meets::Perhaps } else { Meets::Surely };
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
        meets[index] = function.body().map(|it| meets_at(function, it, takes_no_lock)).max().unwrap_or(Meets::Never);
    }
    unit.simplify();
    Ok(())
}

/// The device library's heap and reports never wait for another thread.
fn uses_runtime_memory(function: &Function) -> bool {
    function.body().any(|value| matches!(function[value].op.symbol(), Some(Symbol::Heap | Symbol::Report)))
}

fn meets_at(function: &Function, value: Value, takes_no_lock: bool) -> Meets {
    let inst = &function[value];
    let is_shared = || function[inst.args[0]].ty == Type::Ptr(Space::Shared);
    match (inst.op, inst.flags.contains(Flags::VOLATILE)) {
        (Op::Barrier | Op::Warp(_), _) => Meets::Surely,
        (_, true) if is_shared() => Meets::Surely,
        _ if takes_no_lock => Meets::Never,
        (_, true) | (Op::Atomic(Atomic::Load | Atomic::Store | Atomic::Exchange | Atomic::CompareExchange, _), _) => {
            Meets::Perhaps
        }
        (Op::Load { .. } | Op::Store { .. } | Op::Atomic(..), _) if is_shared() => Meets::Perhaps,
        _ => Meets::Never,
    }
}
