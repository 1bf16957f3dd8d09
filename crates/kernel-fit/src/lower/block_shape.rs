//! Builds in the block's shape. Warps are worked out from it, and work-item loops give the work-group another.

use kernel_ir::{Module, Op, Query, simplify};

pub fn run(module: &mut Module, block: [u32; 3]) {
    for function in &mut module.functions {
        function.rewrite(|b, value| match b.function[value].op {
            Op::Query(Query::BlockSize, axis) => Some(b.constant(b.ty(value), block[axis as usize].into())),
            Op::Query(Query::ThreadIndex, axis) if block[axis as usize] == 1 => Some(b.constant(b.ty(value), 0)),
            _ => None,
        });
        simplify::run(function);
    }
}
