//! Intel's CPU runtime moves a value that all threads share to the kernel's start, if it lives across a barrier. It does
//! so with loads through a read-only `restrict` parameter too, so `if (p) { x = p[block]; barrier; … }` faults on a null
//! pointer. Its own passes decide what lives across a barrier, so every such parameter with a guarded load loses the mark.

use kernel_ir::analysis::{Cfg, Dominators, Sources};
use kernel_ir::{Module, Op};

use crate::analysis::{Origins, ParameterSet};

pub fn run(module: &mut Module) {
    if !module.instructions().any(|inst| inst.op == Op::Barrier) {
        return;
    }
    let kernel = module.kernel();
    let (dominators, origins) = (Dominators::new(&Cfg::new(kernel)), Origins::new(kernel));
    let is_varying = Sources::new(kernel).thread_dependent(3);
    let exits = Vec::from_iter(kernel.block_ids().filter(|&block| kernel[block].terminator.edges().is_empty()));
    let guarded = kernel.block_ids().filter(|&block| !exits.iter().all(|&exit| dominators.dominates(block, exit)));
    let loads = guarded.flat_map(|block| &kernel[block].body).map(|&value| &kernel[value]);
    let pointers = loads.filter(|inst| matches!(inst.op, Op::Load { .. })).map(|inst| inst.args[0]);
    let exposed: ParameterSet = pointers.filter(|it| !is_varying[it.index()]).map(|it| origins.of(it)).collect();
    for (index, info) in module.parameters.iter_mut().enumerate() {
        info.no_alias &= !exposed.intersects(ParameterSet::of(index));
    }
}
