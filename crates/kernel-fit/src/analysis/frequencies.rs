//! A guess at how often each block runs, from how deep it lies in loops.

use kernel_ir::analysis::{Cfg, LoopForest};
use kernel_ir::{Function, Inst};

const ITERATIONS_PER_LOOP: u64 = 16;

pub struct Frequencies(Vec<u64>);

impl Frequencies {
    pub fn new(function: &Function) -> Self {
        let loops = LoopForest::new(&Cfg::new(function));
        Self(function.block_ids().map(|block| ITERATIONS_PER_LOOP.saturating_pow(loops.depth(block) as u32)).collect())
    }

    /// How often a thread runs the instructions that `counts` picks.
    pub fn total(&self, function: &Function, counts: impl Fn(&Inst) -> bool) -> u64 {
        let counted =
            function.blocks.iter().map(|block| block.body.iter().filter(|&&it| counts(&function[it])).count());
        counted.zip(&self.0).fold(0, |sum: u64, (count, it)| sum.saturating_add(it.saturating_mul(count as u64)))
    }
}
