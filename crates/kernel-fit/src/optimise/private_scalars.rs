//! Makes values of the private memory that is only accessed at fixed places.
//!
//! LLVM has done so, but not for a struct that a large function with barriers took by reference, which we inline later.
//! What is loaded from private memory may differ between threads for all that we know. A loop with a barrier whose bound
//! lies there would then need the state machine.

use std::collections::{BTreeMap, BTreeSet};

use kernel_ir::ssa::{self, Variable};
use kernel_ir::{Flags, Function, Op, Type, Value, simplify};
use rustc_hash::{FxHashMap, FxHashSet};

/// An `Alloca`, and an offset into it.
type Place = (Value, i64);

pub fn run(kernel: &mut Function) {
    let places = places(kernel);
    let (accesses, mut kept) = uses(kernel, &places);
    let mut last = None;
    for &((memory, offset), ty) in &accesses {
        let Op::Alloca(layout) = kernel[memory].op else { unreachable!("a place lies in one") };
        let end = offset.saturating_add(ty.bytes().into());
        let overlaps = last.replace((memory, end)).is_some_and(|before| before.0 == memory && before.1 > offset);
        if overlaps || offset < 0 || end > layout.size.into() || !(ty.is_int() || ty.is_float()) {
            kept.insert(memory);
        }
    }
    let promoted = accesses.into_iter().filter(|((memory, _), _)| !kept.contains(memory));
    let variables: BTreeMap<Place, Variable> = promoted.map(|(place, ty)| (place, Variable::new(kernel, ty))).collect();
    if variables.is_empty() {
        return;
    }
    kernel.rewrite(|b, value| {
        let inst = b.function[value].clone();
        let (Op::Load { .. } | Op::Store { .. }) = inst.op else { return None };
        let variable = variables.get(places.get(&inst.args[0])?)?;
        let Some(&stored) = inst.args.get(1) else { return Some(variable.get(b)) };
        variable.set(b, stored);
        Some(value)
    });
    ssa::promote(kernel);
    simplify::run(kernel);
}

/// By pointer. One that is met before its base is left out, and so keeps the memory.
fn places(kernel: &Function) -> FxHashMap<Value, Place> {
    let mut places = FxHashMap::default();
    for value in kernel.body() {
        let inst = &kernel[value];
        let further = |scale: u32| {
            let (&(memory, offset), index): (&Place, _) =
                places.get(&inst.args[0]).zip(kernel.as_constant(inst.args[1]))?;
            Some((memory, (index as i64).checked_mul(scale.into())?.checked_add(offset)?))
        };
        let place = match inst.op {
            Op::Alloca(_) => Some((value, 0)),
            Op::Offset { scale } => further(scale),
            _ => None,
        };
        places.extend(place.map(|place| (value, place)));
    }
    places
}

/// The plain accesses, and the memory that has any other use.
fn uses(kernel: &Function, places: &FxHashMap<Value, Place>) -> (BTreeSet<(Place, Type)>, FxHashSet<Value>) {
    let (mut accesses, mut others) = (BTreeSet::new(), Vec::new());
    for value in kernel.body().filter(|value| !places.contains_key(value)) {
        let inst = &kernel[value];
        match inst.op {
            Op::Load { .. } | Op::Store { .. } if !inst.flags.contains(Flags::VOLATILE) => {
                let ty = inst.args.get(1).map_or(inst.ty, |&stored| kernel[stored].ty);
                accesses.extend(places.get(&inst.args[0]).map(|&place| (place, ty)));
            }
            _ => others.extend(&inst.args),
        }
    }
    others.extend(kernel.blocks.iter().flat_map(|block| block.terminator.uses()));
    (accesses, others.iter().filter_map(|pointer| Some(places.get(pointer)?.0)).collect())
}
