//! A guess at how often each block runs, from how deep it lies in loops.

use kernel_ir::cfg::Cfg;
use kernel_ir::{Function, Inst};

use crate::graph::loop_blocks;

const ROUNDS_PER_LOOP: u64 = 16;

pub struct Frequencies(Vec<u64>);

impl Frequencies {
    pub fn new(function: &Function) -> Self {
        let cfg = Cfg::new(function);
        let mut frequencies = vec![1u64; function.blocks.len()];
        for &header in cfg.order() {
            for member in loop_blocks(&cfg, header) {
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
