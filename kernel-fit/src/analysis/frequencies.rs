//! A guess at how often each block runs, from how deep it lies in loops.

use std::collections::BTreeSet;

use kernel_ir::cfg::Cfg;
use kernel_ir::{BlockId, Function, Inst};

const ROUNDS_PER_LOOP: u64 = 16;

pub struct Frequencies(Vec<u64>);

impl Frequencies {
    pub fn new(function: &Function) -> Self {
        let cfg = Cfg::new(function);
        let mut frequencies = vec![1u64; function.blocks.len()];
        for &header in cfg.order() {
            let is_latch = |from: &BlockId| cfg.position(*from) >= cfg.position(header);
            let latches = cfg.predecessors(header).iter().copied().filter(is_latch).collect();
            let earlier = |block| if block == header { Vec::new() } else { cfg.predecessors(block).to_vec() };
            for member in flood(latches, earlier) {
                frequencies[member.index()] = frequencies[member.index()].saturating_mul(ROUNDS_PER_LOOP);
            }
        }
        Self(frequencies)
    }

    pub fn has_loop(&self) -> bool {
        self.0.iter().any(|&frequency| frequency > 1)
    }

    /// How often a thread runs the instructions that `counts` picks.
    pub fn total(&self, function: &Function, counts: impl Fn(&Inst) -> bool) -> u64 {
        let counted =
            function.blocks.iter().map(|block| block.body.iter().filter(|&&it| counts(&function[it])).count());
        counted.zip(&self.0).fold(0, |sum: u64, (count, it)| sum.saturating_add(it.saturating_mul(count as u64)))
    }
}

/// These blocks, and all that steps lead to from them.
pub fn flood(mut pending: Vec<BlockId>, step: impl Fn(BlockId) -> Vec<BlockId>) -> BTreeSet<BlockId> {
    let mut found = BTreeSet::new();
    while let Some(block) = pending.pop() {
        if found.insert(block) {
            pending.extend(step(block));
        }
    }
    found
}
