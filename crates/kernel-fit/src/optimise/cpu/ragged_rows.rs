//! Finds the kernels that a CPU runs faster as scalar code: those whose threads each walk a row of their own.
//!
//! In `for (k = starts[row]; k < starts[row + 1]; k++)` every access of a vector is a masked gather, and its lanes idle
//! until the longest row ends. One thread at a time reads memory in order. Loops that all threads take equally often
//! are faster as vectors even where they gather, and so is heavy arithmetic.

use std::collections::BTreeSet;

use kernel_ir::analysis::{Cfg, LoopForest, Sources};
use kernel_ir::{Binary, BlockId, Flags, Function, Inst, Math, Module, Op, Value};

const MOST_INSTRUCTIONS_PER_LOAD: usize = 10;
/// A larger kernel does more than walk rows.
const MOST_BLOCKS: usize = 200;

pub fn prevail(module: &Module) -> bool {
    let kernel = module.kernel();
    if kernel.blocks.len() > MOST_BLOCKS || !module.instructions().all(is_light) {
        return false;
    }
    let forest = LoopForest::new(&Cfg::new(kernel));
    let sources = Sources::new(kernel);
    let is_own_data = loaded_per_thread(kernel, &sources);
    let is_ragged = |&counter: &Value| {
        let is_next = |&value: &Value| match (kernel[value].op, &kernel[value].args[..]) {
            (Op::Binary(Binary::Add), &[last, step]) => last == counter && kernel.as_constant(step) == Some(1),
            _ => false,
        };
        is_own_data[counter.index()] && sources.of(counter).iter().any(is_next)
    };
    !forest.loops.is_empty()
        && forest
            .innermost()
            .all(|it| kernel[it.header].params.iter().any(is_ragged) && is_mostly_loads(kernel, &it.blocks))
}

/// Whether it waits for no other thread, and takes few cycles by itself.
fn is_light(inst: &Inst) -> bool {
    match inst.op {
        Op::Math(function) => matches!(function, Math::Fma | Math::Mad | Math::Fabs | Math::Fmin | Math::Fmax),
        Op::Barrier | Op::SubGroup { .. } | Op::Call(_) => false,
        _ => !inst.flags.contains(Flags::VOLATILE),
    }
}

fn is_load(inst: &Inst) -> bool {
    matches!(inst.op, Op::Load { .. })
}

/// By value: whether it comes from memory at an address that differs between neighbouring threads.
fn loaded_per_thread(kernel: &Function, sources: &Sources) -> Vec<bool> {
    let varies = sources.thread_dependent(1);
    let mut is_loaded: Vec<bool> = kernel.values.iter().zip(varies).map(|(inst, it)| it && is_load(inst)).collect();
    sources.spread(&mut is_loaded, |_| true);
    is_loaded
}

fn is_mostly_loads(kernel: &Function, blocks: &BTreeSet<BlockId>) -> bool {
    let body = || blocks.iter().flat_map(|&block| &kernel[block].body).map(|&value| &kernel[value]);
    body().count() <= MOST_INSTRUCTIONS_PER_LOAD * body().filter(|inst| is_load(inst)).count()
}
