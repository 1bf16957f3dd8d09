//! Variables, and what the runtime provides, can be named anywhere in C++. In OpenCL only the kernel has them: as its
//! parameters, or as its own memory. So each function gets those that it needs as extra parameters.

use std::collections::{BTreeMap, BTreeSet};

use formats::bundle::{Parameter, SegmentKind};
use kernel_ir::{BlockId, Layout, Op, ParameterInfo, Symbol, Type, Value};

use super::Unit;
use crate::error::Refusal;
use crate::scalar;

pub fn run(unit: &mut Unit) -> Result<(), Refusal> {
    let mut needs: Vec<BTreeSet<Symbol>> = vec![BTreeSet::new(); unit.module.functions.len()];
    for index in (0..needs.len()).rev() {
        let function = &unit.module.functions[index];
        let mut own: BTreeSet<_> = function.body().filter_map(|value| function[value].op.symbol()).collect();
        crate::program::callees(function).for_each(|callee| own.extend(&needs[callee.index()]));

        let provide = |&symbol: &Symbol| {
            let ty = Type::Ptr(symbol.space());
            match index {
                0 => (symbol, create(unit, symbol, ty)),
                _ => (symbol, unit.module.functions[index].add_param(BlockId::ENTRY, ty)),
            }
        };
        let values: BTreeMap<Symbol, Value> = own.iter().map(provide).collect();
        unit.module.functions[index].rewrite(|b, value| {
            if let Op::Call(callee) = b.function[value].op {
                b.function[value].args.extend(needs[callee.index()].iter().map(|it| values[it]));
            }
            b.function[value].op.symbol().map(|symbol| values[&symbol])
        });
        needs[index] = own;
    }
    Ok(())
}

/// The value of a symbol in the entry point.
fn create(unit: &mut Unit, symbol: Symbol, ty: Type) -> Value {
    let mut shared = |layout: Layout| {
        unit.module.shared.push(layout);
        Op::SharedVariable(unit.module.shared.len() as u32 - 1)
    };
    let op = match symbol {
        Symbol::SharedVariable(index) => shared(unit.program.variables.shared[index as usize]),
        Symbol::SharedArena => shared(unit.arenas.shared),
        Symbol::NamedBarriers => {
            let op = shared(Layout::new(64, 8));
            unit.module.kernel_mut().prepend(BlockId::ENTRY, |b| {
                let (words, zero) = (b.emit(op, ty, &[]), b.constant(Type::I64, 0));
                (0..8).for_each(|index| scalar::store_slot(b, words, index, zero));
                b.emit(Op::Barrier, Type::Void, &[]);
            });
            op
        }
        Symbol::PrivateArena => Op::Alloca(unit.arenas.private),
        Symbol::Stack => Op::Stack,
        Symbol::StackTop | Symbol::StackTaken | Symbol::Exited | Symbol::LastError => {
            let kernel = unit.module.kernel_mut();
            let cell = kernel.add_to_entry(Op::Alloca(Layout::new(4, 4)), ty);
            let zero = kernel.constant(Type::I32, 0);
            kernel.prepend(BlockId::ENTRY, |b| _ = b.store(cell, zero));
            return cell;
        }
        _ => {
            let is_constant = symbol == Symbol::Segment(SegmentKind::Constant as u32);
            let info = ParameterInfo { no_alias: is_constant, read_only: is_constant, by_value: None };
            return unit.add_parameter(parameter(symbol), ty, info);
        }
    };
    unit.module.kernel_mut().add_to_entry(op, ty)
}

fn parameter(symbol: Symbol) -> Parameter {
    match symbol {
        Symbol::Segment(index) => Parameter::Segment(SegmentKind::ALL[index as usize]),
        Symbol::DynamicShared => Parameter::DynamicShared,
        Symbol::Report => Parameter::Report,
        Symbol::Heap => Parameter::Heap,
        Symbol::GridState => Parameter::GridState,
        Symbol::LaunchQueue => Parameter::LaunchQueue,
        other => unreachable!("an earlier pass replaces {other:?}"),
    }
}
