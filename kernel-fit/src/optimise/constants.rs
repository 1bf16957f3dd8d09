//! Builds in the block's shape, and the arguments whose values are known.

use kernel_ir::{Module, Op, Query, simplify};

use crate::specialise::{Fact, Facts};

pub fn run(module: &mut Module, facts: &Facts) {
    let kernel = module.kernel_mut();
    let known = kernel.params().to_vec().into_iter().enumerate().filter_map(|(index, param)| {
        let Fact::Exactly(bits) = facts.parameter(index) else { return None };
        Some((param, kernel.constant(kernel[param].ty, bits)))
    });
    let known = known.collect();
    kernel.substitute(&known);

    let Some(block) = facts.block else { return };
    module.block_size = Some(block);
    for function in &mut module.functions {
        function.rewrite(|b, value| match b.function[value].op {
            Op::Query(Query::BlockSize, axis) => Some(b.constant(b.ty(value), block[axis as usize].into())),
            Op::Query(Query::ThreadIndex, axis) if block[axis as usize] == 1 => Some(b.constant(b.ty(value), 0)),
            _ => None,
        });
        simplify::run(function);
    }
}
