//! Removes the instructions and block parameters that nothing observable depends on.

use super::control_flow::retain_params;
use crate::analysis::Sources;
use crate::{Flags, Function, Inst, Op, Value};

pub fn run(function: &mut Function) {
    let mut observed: Vec<Value> = function.body().filter(|&value| has_effect(&function[value])).collect();
    observed.extend(function.blocks.iter().filter_map(|block| block.terminator.operand()));
    let live = Sources::new(function).behind(observed, |_| true);
    retain_params(function, |param| live[param.index()]);
    for block in &mut function.blocks {
        block.body.retain(|value| live[value.index()]);
    }
}

fn has_effect(inst: &Inst) -> bool {
    match inst.op {
        Op::Load { .. } => inst.flags.contains(Flags::VOLATILE),
        Op::Alloca(_) | Op::Stack | Op::Clock | Op::Symbol(_) | Op::IsIn(_) | Op::GetVariable(_) => false,
        Op::SharedAddress | Op::SharedPointer => false,
        op => !op.is_pure(),
    }
}
