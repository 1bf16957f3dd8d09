//! Variables, and what the runtime provides, can be named anywhere in C++. In OpenCL only the kernel has them: as its
//! parameters, or as its own memory. So each function gets those that it needs as extra parameters.

use std::collections::{BTreeMap, BTreeSet};

use formats::bundle::{Parameter, SegmentKind};
use kernel_ir::{BlockId, Layout, Op, ParameterInfo, Type, Value};

use super::Unit;
use crate::error::Refusal;
use crate::placeholder::Placeholder;

pub fn run(unit: &mut Unit) -> Result<(), Refusal> {
    let mut needs: Vec<BTreeSet<Placeholder>> = vec![BTreeSet::new(); unit.module.functions.len()];
    for index in (0..needs.len()).rev() {
        let function = &unit.module.functions[index];
        let mut own: BTreeSet<_> = function.body().filter_map(|value| Placeholder::of(&function[value])).collect();
        crate::program::callees(function).for_each(|callee| own.extend(&needs[callee.index()]));

        let provide = |&placeholder: &Placeholder| {
            let ty = Type::Ptr(placeholder.space().expect("only addresses are left"));
            match index {
                0 => (placeholder, create(unit, placeholder, ty)),
                _ => (placeholder, unit.module.functions[index].add_param(BlockId::ENTRY, ty)),
            }
        };
        let values: BTreeMap<Placeholder, Value> = own.iter().map(provide).collect();
        unit.module.functions[index].rewrite(|b, value| {
            if let Op::Call(callee) = b.function[value].op {
                b.function[value].args.extend(needs[callee.index()].iter().map(|it| values[it]));
            }
            Placeholder::of(&b.function[value]).map(|placeholder| values[&placeholder])
        });
        needs[index] = own;
    }
    Ok(())
}

/// The value of a placeholder in the entry point.
fn create(unit: &mut Unit, placeholder: Placeholder, ty: Type) -> Value {
    let mut shared = |layout: Layout| {
        unit.module.shared.push(layout);
        Op::SharedVariable(unit.module.shared.len() as u32 - 1)
    };
    let op = match placeholder {
        Placeholder::SharedVariable(index) => shared(unit.program.variables.shared[index as usize]),
        Placeholder::SharedArena => shared(unit.arenas.shared),
        Placeholder::PrivateArena => Op::Alloca(unit.arenas.private),
        Placeholder::Stack => Op::Stack,
        Placeholder::StackTop | Placeholder::Exited => {
            let kernel = unit.module.kernel_mut();
            let cell = kernel.add_to_entry(Op::Alloca(Layout::new(4, 4)), ty);
            let zero = kernel.constant(Type::I32, 0);
            kernel.prepend(BlockId::ENTRY, |b| _ = b.store(cell, zero));
            return cell;
        }
        _ => {
            let is_constant = placeholder == Placeholder::Segment(SegmentKind::Constant);
            let info = ParameterInfo { no_alias: is_constant, read_only: is_constant, by_value: None };
            return unit.add_parameter(parameter(placeholder), ty, info);
        }
    };
    unit.module.kernel_mut().add_to_entry(op, ty)
}

fn parameter(placeholder: Placeholder) -> Parameter {
    match placeholder {
        Placeholder::Segment(kind) => Parameter::Segment(kind),
        Placeholder::DynamicShared => Parameter::DynamicShared,
        Placeholder::Report => Parameter::Report,
        Placeholder::Heap => Parameter::Heap,
        Placeholder::GridState => Parameter::GridState,
        other => unreachable!("an earlier pass replaces {other:?}"),
    }
}
