//! `__syncthreads` orders global memory too, which costs some GPUs a trip to their outer cache. A barrier is let off
//! that if no access to global memory before it can conflict with one after it.

use kernel_ir::analysis::{Cfg, successors};
use kernel_ir::{BlockId, Flags, Function, Op, Value};

use crate::analysis::{Access, Origins, Overlaps};

pub fn run(kernel: &mut Function, overlaps: &Overlaps) {
    let (cfg, origins) = (Cfg::new(kernel), Origins::new(kernel));
    let accesses =
        |values: &[Value]| values.iter().fold(Access::default(), |all, &it| all | origins.access(&kernel[it]));
    let own: Vec<Access> = kernel.blocks.iter().map(|block| accesses(&block.body)).collect();
    let before = gather(&own, cfg.order().iter(), |block| cfg.predecessors(block).to_vec());
    let after = gather(&own, cfg.order().iter().rev(), |block| successors(kernel, block).collect());

    let mut let_off = Vec::new();
    for &block in cfg.order() {
        let body = &kernel[block].body;
        for (position, &barrier) in body.iter().enumerate().filter(|&(_, &value)| kernel[value].op == Op::Barrier) {
            let earlier = before[block.index()] | accesses(&body[..position]);
            if !overlaps.conflict(earlier, after[block.index()] | accesses(&body[position..])) {
                let_off.push(barrier);
            }
        }
    }
    let_off.into_iter().for_each(|barrier| kernel[barrier].flags |= Flags::SHARED_ONLY);
}

/// For each block, the accesses of all blocks that can be reached from it by one or more steps.
fn gather<'b>(
    own: &[Access],
    order: impl Iterator<Item = &'b BlockId> + Clone,
    step: impl Fn(BlockId) -> Vec<BlockId>,
) -> Vec<Access> {
    let mut reached = vec![Access::default(); own.len()];
    let mut changed = true;
    while std::mem::take(&mut changed) {
        for &block in order.clone() {
            let all = step(block).iter().fold(Access::default(), |all, it| all | own[it.index()] | reached[it.index()]);
            changed |= std::mem::replace(&mut reached[block.index()], all) != all;
        }
    }
    reached
}
