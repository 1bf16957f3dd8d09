//! Removes the instructions and block parameters that nothing observable depends on.

use super::control_flow::retain_params;
use crate::{Flags, Function, Inst, Op, Type, Value};

pub fn run(function: &mut Function) {
    let sources = function.param_sources();
    let mut pending: Vec<Value> = function.body().filter(|&value| has_effect(&function[value])).collect();
    pending.extend(function.blocks.iter().filter_map(|block| block.terminator.operand()));
    let mut live = vec![false; function.values.len()];
    while let Some(value) = pending.pop() {
        if !std::mem::replace(&mut live[value.index()], true) {
            pending.extend(&function[value].args);
            pending.extend(sources.get(&value).into_iter().flatten());
        }
    }
    retain_params(function, |param| live[param.index()]);
    for block in &mut function.blocks {
        block.body.retain(|value| live[value.index()]);
    }
}

fn has_effect(inst: &Inst) -> bool {
    match inst.op {
        Op::Load { .. } => inst.flags.contains(Flags::VOLATILE),
        Op::Alloca(_) | Op::Stack | Op::Clock => false,
        Op::Placeholder(_) => inst.ty == Type::Void,
        op => !op.is_pure(),
    }
}
