//! Brings every place where threads meet into the entry point, since the runtime rebuilds the control flow around them.

use kernel_ir::{Flags, Function, Op, Space, Type, Value};

use super::Unit;
use crate::error::Refusal;

/// Far beyond what a driver builds in reasonable time.
const MAX_INSTRUCTIONS: usize = 1_000_000;

pub fn run(unit: &mut Unit) -> Result<(), Refusal> {
    let functions = &mut unit.module.functions;
    let mut meets = vec![false; functions.len()];
    for index in (0..functions.len()).rev() {
        let (callers, callees) = functions.split_at_mut(index + 1);
        let function = &mut callers[index];
        let inlined = |op: Op| match op {
            Op::Call(id) if meets[id.index()] => Some(&callees[id.index() - index - 1]),
            _ => None,
        };
        let growth: usize = function.body().filter_map(|it| inlined(function[it].op)).map(|it| it.body().count()).sum();
        if growth > MAX_INSTRUCTIONS {
            return Err(Refusal::new(format!(
                "functions with barriers or warp operations must be inlined, and here that gives over \
                 {MAX_INSTRUCTIONS} instructions"
            )));
        }
        if growth > 0 {
            function.rewrite(|b, value| {
                let inst = b.function[value].clone();
                inlined(inst.op).map(|callee| b.inline(callee, &inst.args))
            });
        }
        meets[index] = function.body().any(|value| is_meeting_point(function, value));
    }
    unit.simplify();
    Ok(())
}

/// Old code synchronises the lanes of a warp through volatile shared memory alone.
pub fn is_meeting_point(function: &Function, value: Value) -> bool {
    let inst = &function[value];
    matches!(inst.op, Op::Barrier | Op::Warp(_))
        || inst.flags.contains(Flags::VOLATILE) && function[inst.args[0]].ty == Type::Ptr(Space::Shared)
}
