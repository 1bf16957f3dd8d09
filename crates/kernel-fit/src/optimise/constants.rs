//! Builds in the arguments and constant tables whose values are known.

use formats::bundle::{Parameter, SegmentKind};
use kernel_ir::{Cast, Function, Inst, Module, Op, Value};
use rustc_hash::FxHashMap;

use crate::analysis::{Address, Origins, ParameterSet};
use crate::specialise::{Constants, Fact, Facts};

pub fn run(module: &mut Module, parameters: &[Parameter], facts: &Facts) {
    let kernel = module.kernel_mut();
    let known = kernel.params().to_vec().into_iter().enumerate().filter_map(|(index, param)| {
        let Fact::Exactly(bits) = facts.parameter(index) else { return None };
        Some((param, kernel.constant(kernel[param].ty, bits)))
    });
    let mut known: FxHashMap<Value, Value> = known.collect();
    if let Some(Constants(image)) = &facts.constants {
        for (load, offset) in fixed_loads(kernel, parameters) {
            let bytes = image.iter().skip(offset).take(kernel[load].ty.bytes() as usize);
            let bits = bytes.rev().fold(0, |bits, &byte| bits << 8 | u64::from(byte));
            known.insert(load, kernel.constant(kernel[load].ty, bits));
        }
    }
    kernel.substitute(&known);
}

/// The loads from the constant segment whose offsets are constant, each with its offset.
pub fn fixed_loads(kernel: &Function, parameters: &[Parameter]) -> Vec<(Value, usize)> {
    let segment = parameters.iter().position(|&it| it == Parameter::Segment(SegmentKind::Constant));
    let Some(segment) = segment.map(|index| kernel.params()[index]) else { return Vec::new() };
    let fixed = |load: Value| {
        let address = Address::of_fixed_load(kernel, load)?;
        (address.root == segment).then_some((load, address.offset.try_into().ok()?))
    };
    kernel.body().filter_map(fixed).collect()
}

/// Whether a kernel may store the address of a constant, or hand it to a function that does.
pub fn may_export(module: &Module, parameters: &[Parameter]) -> bool {
    let Some(segment) = parameters.iter().position(|&it| it == Parameter::Segment(SegmentKind::Constant)) else {
        return false;
    };
    let (kernel, origins) = (module.kernel(), Origins::new(module.kernel()));
    let to_integer = Op::Cast(Cast::PtrToInt);
    let callees_export = module.functions[1..].iter().any(|it| it.body().any(|value| it[value].op == to_integer));
    let exports = |inst: &&Inst| inst.op == to_integer || callees_export && matches!(inst.op, Op::Call(_));
    let mut pointers = kernel.body().map(|value| &kernel[value]).filter(exports).flat_map(|inst| &inst.args);
    pointers.any(|&pointer| origins.of(pointer).intersects(ParameterSet::of(segment)))
}
