//! Gives the entry point its parameters.
//!
//! Each scalar that the kernel reads at a fixed place in its arguments becomes a parameter of its own. Drivers then
//! keep it in a register, and the runtime sees the pointers inside structs. A struct that is indexed at run time is
//! also passed whole: by value if it fits in what every device takes, and otherwise in a buffer.

use std::collections::BTreeMap;

use formats::bundle::Parameter;
use kernel_ir::{Cast, Function, Op, ParameterInfo, Symbol, Type, Value};
use rustc_hash::{FxHashMap, FxHashSet};

use super::Unit;
use crate::error::Refusal;
use crate::scalar::FLAT;

/// OpenCL's least limit, less room for every ambient parameter.
const BUDGET: u32 = 1024 - 64;
/// What a scalar may cost, with padding.
const SLOT: u32 = 8;

/// A scalar in the packed arguments: its offset and its type, which is `FLAT` for a pointer.
type Slice = (u32, Type);

pub fn run(unit: &mut Unit) -> Result<(), Refusal> {
    pass_scalars(unit);
    unit.simplify();
    pass_structs(unit);
    Ok(())
}

fn pass_scalars(unit: &mut Unit) {
    let loads = fixed_loads(unit);
    let mut slices: Vec<Slice> = loads.values().copied().collect();
    // Pointers matter most, should there be too many.
    slices.sort_by_key(|&(offset, ty)| (ty != FLAT, offset, ty));
    slices.dedup();
    slices.truncate((BUDGET / SLOT) as usize);
    slices.sort();

    let mut params = BTreeMap::new();
    for (offset, ty) in slices {
        let no_alias = unit.kernel.arguments.iter().any(|argument| argument.offset == offset && argument.no_alias);
        let (parameter, param_type) = match ty {
            FLAT => (Parameter::Pointer { offset }, FLAT),
            // Not every driver takes a half parameter.
            Type::F16 => (Parameter::Value { offset, size: 2 }, Type::I16),
            _ => (Parameter::Value { offset, size: ty.bytes() }, ty),
        };
        let info = ParameterInfo { no_alias: no_alias && ty == FLAT, ..Default::default() };
        params.insert((offset, ty), unit.add_parameter(parameter, param_type, info));
    }
    unit.module.kernel_mut().rewrite(|b, value| {
        let &param = params.get(loads.get(&value)?)?;
        Some(b.cast(if b.ty(param) == FLAT { Cast::PtrToInt } else { Cast::Bitcast }, param, b.ty(value)))
    });
}

fn fixed_loads(unit: &Unit) -> FxHashMap<Value, Slice> {
    let kernel = unit.module.kernel();
    let is_conversion = |&value: &Value| kernel[value].op == Op::Cast(Cast::IntToPtr);
    let addresses: FxHashSet<Value> = kernel.body().filter(is_conversion).map(|it| kernel[it].args[0]).collect();
    let slice_of = |value: Value| {
        let Op::Load { .. } = kernel[value].op else { return None };
        let (index, offset) = fixed_place(kernel, kernel[value].args[0])?;
        let (argument, ty) = (unit.kernel.arguments[index as usize], kernel[value].ty);
        let offset = u32::try_from(offset).ok().filter(|it| it.saturating_add(ty.bytes()) <= argument.size)?;
        Some((value, (argument.offset + offset, if addresses.contains(&value) { FLAT } else { ty })))
    };
    kernel.body().filter_map(slice_of).collect()
}

/// The argument that a pointer leads into, and how far.
fn fixed_place(kernel: &Function, pointer: Value) -> Option<(u32, i64)> {
    let inst = &kernel[pointer];
    match (inst.op, inst.op.symbol()) {
        (_, Some(Symbol::Argument(index))) => Some((index, 0)),
        (Op::Offset { scale }, _) => {
            let step = (kernel.as_constant(inst.args[1])? as i64).checked_mul(scale.into())?;
            let (index, offset) = fixed_place(kernel, inst.args[0])?;
            Some((index, offset.checked_add(step)?))
        }
        _ => None,
    }
}

fn pass_structs(unit: &mut Unit) {
    let kernel = unit.module.kernel();
    let argument_at = |value: Value| match kernel[value].op.symbol() {
        Some(Symbol::Argument(index)) => Some((value, unit.kernel.arguments[index as usize])),
        _ => None,
    };
    let wanted: Vec<_> = kernel.body().filter_map(argument_at).collect();
    let cost: u32 = wanted.iter().map(|(_, argument)| argument.size + argument.align.max(SLOT)).sum();
    let fits = SLOT * unit.parameters.len() as u32 + cost <= BUDGET;
    let block = (!fits && cost > 0).then(|| {
        let info = ParameterInfo { no_alias: true, read_only: true, by_value: None };
        unit.add_parameter(Parameter::ArgumentBlock, FLAT, info)
    });

    let mut places = FxHashMap::default();
    for (value, argument) in wanted {
        let by_value = ParameterInfo { by_value: Some(argument.layout()), ..Default::default() };
        let whole = Parameter::Value { offset: argument.offset, size: argument.size };
        let place = block.map(|block| (block, argument.offset));
        places.insert(value, place.unwrap_or_else(|| (unit.add_parameter(whole, FLAT, by_value), 0)));
    }
    unit.module.kernel_mut().rewrite(|b, value| places.get(&value).map(|&(base, at)| b.offset_by(base, at.into())));
}
