//! Finds which regions of memory each value may point into. Integers count too, since pointers travel as integers.

use kernel_ir::{Binary, Cast, Function, Inst, Module, Op, Space, Symbol, Terminator, Value};

use crate::scalar::FLAT;

bitflags::bitflags! {
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub struct Regions: u8 {
        const STATIC_SHARED = 1;
        const DYNAMIC_SHARED = 1 << 1;
        const LOCALS = 1 << 2;
        const STACK = 1 << 3;
        const GLOBAL = 1 << 4;
        const NULL = 1 << 5;
        /// Of an integer: it may be the 32-bit address of a place in that region.
        const STATIC_ADDRESS = 1 << 6;
        const DYNAMIC_ADDRESS = 1 << 7;
    }
}

const SHARED_POINTERS: [Regions; 2] = [Regions::STATIC_SHARED, Regions::DYNAMIC_SHARED];
const SHARED_ADDRESSES: [Regions; 2] = [Regions::STATIC_ADDRESS, Regions::DYNAMIC_ADDRESS];

impl Regions {
    pub fn of_space(space: Space) -> Self {
        match space {
            Space::Shared => Self::STATIC_SHARED | Self::DYNAMIC_SHARED,
            Space::Private => Self::LOCALS | Self::STACK,
            // Address 0 is valid in shared memory, so only a global pointer can be null.
            _ => Self::GLOBAL | Self::NULL,
        }
    }

    /// Turns each kind of pointer to shared memory into its kind of address, or the reverse.
    fn convert(self, from: [Self; 2], to: [Self; 2]) -> Self {
        from.into_iter().zip(to).filter(|&(from, _)| self.contains(from)).map(|(_, to)| to).collect()
    }

    /// The one space that holds all of these.
    pub fn space(self) -> Option<Space> {
        [Space::Global, Space::Shared, Space::Private].into_iter().find(|&space| Self::of_space(space).contains(self))
    }

    fn of_symbol(symbol: Symbol) -> Self {
        match (symbol, symbol.space()) {
            (Symbol::DynamicShared, _) => Self::DYNAMIC_SHARED,
            (Symbol::Stack, _) => Self::STACK,
            (_, Space::Shared) => Self::STATIC_SHARED,
            (_, Space::Private) => Self::LOCALS,
            _ => Self::GLOBAL,
        }
    }
}

pub struct Inferred {
    /// By function, then by value.
    pub values: Vec<Vec<Regions>>,
    /// By function.
    pub results: Vec<Regions>,
    /// Where the pointers in memory may lead.
    stored: Regions,
    changed: bool,
}

pub fn infer(module: &Module) -> Inferred {
    let initial =
        |inst: &Inst| if matches!(inst.op, Op::Const(_)) && inst.ty == FLAT { Regions::NULL } else { Regions::empty() };
    let values = module.functions.iter().map(|function| function.values.iter().map(initial).collect()).collect();
    let results = vec![Regions::empty(); module.functions.len()];
    let mut inferred = Inferred { values, results, stored: Regions::GLOBAL, changed: true };
    for (&param, info) in module.kernel().params().iter().zip(&module.parameters) {
        inferred.values[0][param.index()] = if info.by_value.is_some() { Regions::LOCALS } else { Regions::GLOBAL };
    }
    inferred.settle(module);
    // A pointer made of nothing but numbers is global.
    for (index, function) in module.functions.iter().enumerate() {
        for value in function.body().filter(|&value| function[value].op == Op::Cast(Cast::IntToPtr)) {
            if inferred.values[index][value.index()].is_empty() {
                inferred.add(index, value, Regions::GLOBAL);
            }
        }
    }
    inferred.settle(module);
    inferred
}

fn grow(set: &mut Regions, more: Regions, changed: &mut bool) {
    *changed |= !set.contains(more);
    *set |= more;
}

impl Inferred {
    fn add(&mut self, function: usize, value: Value, more: Regions) {
        grow(&mut self.values[function][value.index()], more, &mut self.changed);
    }

    fn settle(&mut self, module: &Module) {
        while std::mem::take(&mut self.changed) {
            (0..module.functions.len()).for_each(|index| self.visit(module, index));
        }
    }

    fn visit(&mut self, module: &Module, index: usize) {
        let function = &module.functions[index];
        for block in &function.blocks {
            for &value in &block.body {
                let regions = self.transfer(module, index, &function[value]);
                self.add(index, value, regions);
            }
            for edge in block.terminator.edges() {
                for (&param, arg) in function[edge.target].params.iter().zip(&edge.args) {
                    self.add(index, param, self.values[index][arg.index()]);
                }
            }
            if let Terminator::Return(Some(result)) = block.terminator {
                grow(&mut self.results[index], self.values[index][result.index()], &mut self.changed);
            }
        }
    }

    /// The regions of an instruction's result.
    fn transfer(&mut self, module: &Module, index: usize, inst: &Inst) -> Regions {
        let union = |args: &[Value]| args.iter().fold(Regions::empty(), |all, it| all | self.values[index][it.index()]);
        match inst.op {
            Op::Alloca(_) => Regions::LOCALS,
            Op::Symbol(symbol) => Regions::of_symbol(symbol),
            Op::Offset { .. } => union(&inst.args[..1]),
            Op::Cast(Cast::IntToPtr) => union(&inst.args) - Regions::from_iter(SHARED_ADDRESSES),
            Op::SharedAddress => union(&inst.args).convert(SHARED_POINTERS, SHARED_ADDRESSES),
            Op::SharedPointer => union(&inst.args).convert(SHARED_ADDRESSES, SHARED_POINTERS),
            Op::Compare(_) | Op::IsIn(_) | Op::Matrix(_) | Op::Copy(_) => Regions::empty(),
            Op::Binary(Binary::Sub) if is_distance(&module.functions[index], inst) => Regions::empty(),
            Op::Load { .. } | Op::Store { .. } | Op::Atomic(..) => {
                let written = union(&inst.args[1..]);
                grow(&mut self.stored, written, &mut self.changed);
                self.stored
            }
            Op::Call(callee) => {
                for (&param, arg) in module[callee].params().iter().zip(&inst.args) {
                    self.add(callee.index(), param, self.values[index][arg.index()]);
                }
                self.results[callee.index()]
            }
            _ => union(&inst.args),
        }
    }
}

fn is_distance(function: &Function, subtraction: &Inst) -> bool {
    subtraction.args.iter().all(|&arg| function[arg].op == Op::Cast(Cast::PtrToInt))
}
