//! Gives every pointer its address space.
//!
//! Nearly always a pointer has one kind of origin, and simply takes that type. The rest would need generic pointers,
//! which some drivers lack and others miscompile, so they stay *flat*: an integer that is either a global address, or
//! a tag in the upper half and an offset into one region of shared or private memory in the lower. Variables that are
//! reached this way move into an arena. An access through a flat pointer tests only the tags that it can have.

mod addresses;
mod regions;
mod retype;
mod typing;

use kernel_ir::{BlockId, FunctionId, Layout, Op, Type};
use rustc_hash::FxHashMap;

use super::Unit;
use crate::error::Refusal;
use crate::import::{Access, Source, Transfer};
use crate::scalar::FLAT;

/// The memory for variables that flat pointers reach.
#[derive(Clone, Copy)]
pub struct Arenas {
    pub shared: Layout,
    pub private: Layout,
}

impl Default for Arenas {
    fn default() -> Self {
        let empty = Layout { size: 0, align: 16 };
        Self { shared: empty, private: empty }
    }
}

pub fn run(unit: &mut Unit) -> Result<(), Refusal> {
    addresses::lower(unit);
    loop {
        let regions = regions::infer(&unit.module);
        let types = typing::choose(&unit.module, &regions);
        if !copy_flat_arguments(unit, &types[FunctionId::KERNEL.index()]) {
            unit.arenas = retype::run(&mut unit.module, &unit.program.variables.shared, unit.arenas, &regions, &types);
            unit.simplify();
            return Ok(());
        }
    }
}

/// A by-value argument cannot move into the arena, but a copy of it can. Gives whether any was needed.
fn copy_flat_arguments(unit: &mut Unit, types: &[Type]) -> bool {
    let by_value: Vec<_> = unit.module.parameters.iter().map(|info| info.by_value).collect();
    let kernel = unit.module.kernel_mut();
    let mut copied = false;
    for (param, layout) in kernel.params().to_vec().into_iter().zip(by_value) {
        let Some(layout) = layout.filter(|_| types[param.index()] == Type::I64) else { continue };
        let mut copier = kernel_ir::Function::new("copy", Type::Void);
        let [target, source] = [(); 2].map(|()| Access::aligned(copier.add_param(BlockId::ENTRY, FLAT), layout.align));
        let mut b = copier.at(BlockId::ENTRY);
        let size = b.constant(Type::I64, layout.size.into());
        Transfer { target, source: Source::Memory(source) }.emit(&mut b, size, false);
        b.terminate(kernel_ir::Terminator::Return(None));

        let copy = kernel.add_to_entry(Op::Alloca(layout), FLAT);
        kernel.substitute(&FxHashMap::from_iter([(param, copy)]));
        kernel.prepend(BlockId::ENTRY, |b| _ = b.inline(&copier, &[copy, param]));
        copied = true;
    }
    copied
}
