//! NVIDIA's driver spends time on each argument of each launch, so the numbers among them go as one struct.

use std::cmp::Reverse;

use kernel_ir::{Module, Type};

use crate::Packing;

const FEWEST_MEMBERS: usize = 3;

pub fn run(module: &mut Module) {
    let is_number = |&index: &usize| {
        matches!(parameter_type(module, index), Type::I8 | Type::I16 | Type::I32 | Type::I64 | Type::F32 | Type::F64)
    };
    let mut members = Vec::from_iter((0..module.parameters.len()).filter(is_number));
    // The largest first, which needs no padding between them.
    members.sort_by_key(|&index| Reverse(parameter_type(module, index).bytes()));
    if members.len() >= FEWEST_MEMBERS {
        module.packed = members;
    }
}

pub fn packing(module: &Module) -> Packing {
    let mut packing = Packing::default();
    let Some(&largest) = module.packed.first() else { return packing };
    packing.offsets.resize(module.parameters.len(), None);
    for &index in &module.packed {
        packing.offsets[index] = Some(packing.bytes);
        packing.bytes += parameter_type(module, index).bytes();
    }
    packing.bytes = packing.bytes.next_multiple_of(parameter_type(module, largest).bytes());
    packing
}

fn parameter_type(module: &Module, index: usize) -> Type {
    module.kernel()[module.kernel().params()[index]].ty
}
