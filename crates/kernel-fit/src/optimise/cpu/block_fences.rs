//! A barrier is a fence for the block too, so such a fence is needless if no access lies between the two. Libraries put
//! one on each side of `__syncwarp`, and Intel's CPU runtime makes an `mfence` of each, for every thread.

use kernel_ir::analysis::{Cfg, successors};
use kernel_ir::{BlockId, Function, Op, Scope, Space, Type, Value};
use rustc_hash::FxHashSet;

pub fn run(kernel: &mut Function) {
    let cfg = Cfg::new(kernel);
    let mut needless = FxHashSet::default();
    if kernel.body().any(|value| kernel[value].op == Op::Fence(Scope::Block)) {
        let [forward, backward] = [false, true].map(|is_backward| beside_barriers(kernel, &cfg, is_backward));
        needless.extend(forward.into_iter().chain(backward));
    }
    kernel.blocks.iter_mut().for_each(|block| block.body.retain(|value| !needless.contains(value)));
}

/// The fences that all paths reach from a barrier without an access.
fn beside_barriers(kernel: &Function, cfg: &Cfg, is_backward: bool) -> Vec<Value> {
    let mut order = cfg.order().to_vec();
    if is_backward {
        order.reverse();
    }
    let earlier = |block: BlockId| match is_backward {
        true => successors(kernel, block).collect(),
        false => cfg.predecessors(block).to_vec(),
    };
    // One pass is enough, as what comes round a loop counts as an access.
    let (mut ends_clear, mut fences) = (vec![false; kernel.blocks.len()], Vec::new());
    for block in order {
        let mut is_clear = earlier(block).iter().map(|it| ends_clear[it.index()]).min().unwrap_or(false);
        let mut body = kernel[block].body.clone();
        if is_backward {
            body.reverse();
        }
        for value in body {
            let inst = &kernel[value];
            match inst.op {
                Op::Barrier => is_clear = true,
                Op::Fence(Scope::Block) => fences.extend(is_clear.then_some(value)),
                Op::Load { .. } | Op::Store { .. } if kernel[inst.args[0]].ty == Type::Ptr(Space::Private) => {}
                op => is_clear &= op.is_pure(),
            }
        }
        ends_clear[block.index()] = is_clear;
    }
    fences
}
