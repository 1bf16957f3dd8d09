//! Textures are sampled in software, by code that asks the object's descriptor for its format and modes at each step.
//! This builds those in, so that the code for all others goes, and reads the rest of the descriptor only once.

use std::collections::BTreeSet;
use std::mem::take;

use formats::bundle::Parameter;
use kernel_ir::{BlockId, Builder, Cast, Function, Inst, Op, Space, Type, Value, simplify};
use rustc_hash::FxHashMap;

use crate::analysis::Address;
use crate::specialise::{Descriptor, Facts};

/// Even a surface's access reads this many of its descriptor's members.
const FEWEST_MEMBERS: usize = 4;

pub fn run(kernel: &mut Function, facts: &Facts) {
    if facts.descriptors.is_empty() {
        return;
    }
    let (loads, rest) = (fixed_loads(kernel), take(&mut kernel[BlockId::ENTRY].body));
    let (mut members, mut replacements) = (FxHashMap::default(), FxHashMap::default());
    for FixedLoad { load, parameter, offset } in loads {
        let (inst, b) = (kernel[load].clone(), &mut kernel.at(BlockId::ENTRY));
        let holds_it = |it: &Descriptor| offset.checked_add(inst.ty.bytes()).is_some_and(|end| end <= it.bytes);
        if let Some((_, descriptor)) = facts.descriptors.iter().find(|(at, it)| *at == parameter && holds_it(it)) {
            let member = members.entry((parameter, offset, inst.ty));
            replacements.insert(load, *member.or_insert_with(|| read(b, inst, parameter, offset, descriptor)));
        }
    }
    kernel[BlockId::ENTRY].body.extend(rest);
    kernel.substitute(&replacements);
    simplify::run(kernel);
}

fn read(b: &mut Builder, load: Inst, parameter: usize, offset: u32, descriptor: &Descriptor) -> Value {
    if let (Type::I32 | Type::F32, Some(&word)) = (load.ty, descriptor.words.get(&offset)) {
        return b.constant(load.ty, word.into());
    }
    let (handle, pointer) = (b.function.params()[parameter], Type::Ptr(Space::Global));
    let start = if b.ty(handle) == pointer { handle } else { b.emit(Op::Cast(Cast::IntToPtr), pointer, &[handle]) };
    let offset = b.constant(Type::I64, offset.into());
    let address = b.emit(Op::Offset { scale: 1 }, pointer, &[start, offset]);
    b.push(Inst { args: [address].into_iter().collect(), ..load })
}

/// The parameters that are used as a descriptor is: each one's index, and its argument's offset.
pub fn candidates(kernel: &Function, parameters: &[Parameter]) -> Vec<(usize, u32)> {
    let members = BTreeSet::from_iter(fixed_loads(kernel).into_iter().map(|it| (it.parameter, it.offset)));
    let candidate = |(index, parameter): (usize, &Parameter)| {
        let (Parameter::Pointer { offset } | Parameter::Value { offset, size: 8 }) = *parameter else { return None };
        (members.range((index, 0)..(index + 1, 0)).count() >= FEWEST_MEMBERS).then_some((index, offset))
    };
    parameters.iter().enumerate().filter_map(candidate).collect()
}

struct FixedLoad {
    load: Value,
    parameter: usize,
    offset: u32,
}

/// CUDA's objects are integers, and HIP's pointers.
fn fixed_loads(kernel: &Function) -> Vec<FixedLoad> {
    let indices = FxHashMap::from_iter(kernel.params().iter().copied().zip(0..));
    let fixed = |load: Value| {
        let address = Address::of_fixed_load(kernel, load)?;
        let root = Some(&kernel[address.root]).filter(|it| it.ty == Type::Ptr(Space::Global))?;
        let handle = if root.op == Op::Cast(Cast::IntToPtr) { root.args[0] } else { address.root };
        Some(FixedLoad { load, parameter: *indices.get(&handle)?, offset: address.offset.try_into().ok()? })
    };
    kernel.body().filter_map(fixed).collect()
}
