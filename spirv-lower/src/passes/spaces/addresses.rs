//! Gives shared memory the 32-bit addresses that PTX has, and turns those back into pointers.
//!
//! The variables whose address is taken move into the arena, which starts at address 0. Dynamic shared memory follows.
//! An address remembers its region as a pointer does, so that its way back is one offset from a known start.

use kernel_ir::{Binary, Builder, Cast, Compare, Function, Module, Op, Symbol, Type, Value};
use rustc_hash::{FxHashMap, FxHashSet};

use super::regions::{self, Regions};
use super::retype::{flat_base, reserve};
use crate::passes::Unit;
use crate::scalar::address_of;

/// Programs swizzle addresses by their low bits, so those must be the offset's.
const DYNAMIC_ALIGNMENT: u32 = 1024;
/// A constant term of an address up to this size cannot make the rest wrap.
const LARGEST_DISPLACEMENT: u64 = 1 << 24;

pub fn lower(unit: &mut Unit) {
    if !unit.module.instructions().any(|inst| matches!(inst.op, Op::SharedAddress | Op::SharedPointer)) {
        return;
    }
    let (inferred, exposed) = (regions::infer(&unit.module), exposed_variables(&unit.module));
    let mut offsets = FxHashMap::default();
    for symbol in unit.module.instructions().filter_map(|inst| inst.op.symbol()) {
        if let Symbol::SharedVariable(index) = symbol
            && exposed.as_ref().is_none_or(|exposed| exposed.contains(&index))
        {
            let layout = unit.program.variables.shared[index as usize];
            offsets.entry(index).or_insert_with(|| reserve(&mut unit.arenas.shared, layout));
        }
    }
    let window = Window { dynamic_start: unit.arenas.shared.size.next_multiple_of(DYNAMIC_ALIGNMENT).into() };
    for (function, regions) in unit.module.functions.iter_mut().zip(&inferred.values) {
        function.rewrite(|b, value| match b.function[value].op {
            Op::Symbol(Symbol::SharedVariable(index)) => offsets.get(&index).map(|&offset| {
                let arena = address_of(b, Symbol::SharedArena);
                b.offset_by(arena, offset.into())
            }),
            Op::SharedAddress => Some(window.address(b, b.function[value].args[0])),
            Op::SharedPointer => Some(window.pointer(b, b.function[value].args[0], regions[value.index()])),
            _ => None,
        });
    }
    unit.simplify();
}

/// The variables whose address is taken. `None` if that may be any.
fn exposed_variables(module: &Module) -> Option<FxHashSet<u32>> {
    let mut exposed = FxHashSet::default();
    for function in &module.functions {
        for value in function.body().filter(|&value| function[value].op == Op::SharedAddress) {
            match function[root(function, function[value].args[0])].op {
                Op::Symbol(Symbol::SharedVariable(index)) => _ = exposed.insert(index),
                Op::Symbol(_) | Op::SharedPointer => {}
                _ => return None,
            }
        }
    }
    Some(exposed)
}

fn root(function: &Function, mut pointer: Value) -> Value {
    while let Op::Offset { .. } = function[pointer].op {
        pointer = function[pointer].args[0];
    }
    pointer
}

struct Window {
    /// 0 if no variable has an address.
    dynamic_start: u64,
}

impl Window {
    fn address(&self, b: &mut Builder, mut pointer: Value) -> Value {
        let mut offset = b.constant(Type::I32, 0);
        while let Op::Offset { scale } = b.function[pointer].op {
            let index = b.resize(b.function[pointer].args[1], Type::I32);
            let bytes = b.binary_with(Binary::Mul, index, scale.into());
            (offset, pointer) = (b.binary(Binary::Add, bytes, offset), b.function[pointer].args[0]);
        }
        let [zero, dynamic_start] = [0, self.dynamic_start].map(|it| b.constant(Type::I32, it));
        let start = match b.function[pointer].op.symbol() {
            Some(Symbol::DynamicShared) => dynamic_start,
            Some(_) => zero,
            // This makes it flat: a region's tag, and an offset into that.
            None => {
                let flat = b.cast(Cast::PtrToInt, pointer, Type::I64);
                let (tag, within) = (b.binary_with(Binary::LShr, flat, 32), b.resize(flat, Type::I32));
                let is_dynamic = b.compare_with(Compare::Eq, tag, flat_base(Regions::DYNAMIC_SHARED) >> 32);
                let region = b.select(is_dynamic, dynamic_start, zero);
                b.binary(Binary::Add, within, region)
            }
        };
        b.binary(Binary::Add, offset, start)
    }

    fn pointer(&self, b: &mut Builder, address: Value, regions: Regions) -> Value {
        // Apart, a constant term can become the displacement of an access.
        let (variable, constant) = match (b.function[address].op, &b.function[address].args[..]) {
            (Op::Binary(Binary::Add), &[x, y]) if let Some(y @ ..LARGEST_DISPLACEMENT) = b.function.as_constant(y) => {
                (x, y)
            }
            _ => (address, 0),
        };
        let from = |b: &mut Builder, base, start: u64| {
            let base = address_of(b, base);
            let pointer = b.offset(base, variable, 1);
            b.offset_by(pointer, constant as i64 - start as i64)
        };
        if self.dynamic_start == 0 || regions == Regions::DYNAMIC_SHARED {
            return from(b, Symbol::DynamicShared, self.dynamic_start);
        }
        let in_arena = from(b, Symbol::SharedArena, 0);
        if regions == Regions::STATIC_SHARED {
            return in_arena;
        }
        let dynamic = from(b, Symbol::DynamicShared, self.dynamic_start);
        let is_static = b.compare_with(Compare::ULt, address, self.dynamic_start);
        b.select(is_static, in_arena, dynamic)
    }
}
