//! The natural loops of a function, and how they nest.

use std::collections::BTreeSet;

use super::{Cfg, flood};
use crate::BlockId;

pub struct Loop {
    pub header: BlockId,
    /// With the header, and the blocks of inner loops.
    pub blocks: BTreeSet<BlockId>,
}

pub struct LoopForest {
    /// Outer loops come first.
    pub loops: Vec<Loop>,
    /// By block: the indices of the loops around it, outermost first.
    nests: Vec<Vec<u32>>,
}

impl LoopForest {
    pub fn new(cfg: &Cfg) -> Self {
        let mut forest = Self { loops: Vec::new(), nests: vec![Vec::new(); cfg.block_count()] };
        for &header in cfg.order().iter().filter(|&&block| cfg.is_loop_header(block)) {
            let earlier = |block| cfg.predecessors(block).iter().copied().filter(move |_| block != header);
            let blocks = flood(cfg.latches(header), earlier);
            blocks.iter().for_each(|block| forest.nests[block.index()].push(forest.loops.len() as u32));
            forest.loops.push(Loop { header, blocks });
        }
        forest
    }

    /// The loops around a block, outermost first.
    pub fn around(&self, block: BlockId) -> impl Iterator<Item = &Loop> {
        self.nests[block.index()].iter().map(|&index| &self.loops[index as usize])
    }

    pub fn depth(&self, block: BlockId) -> usize {
        self.nests[block.index()].len()
    }

    /// The loops that hold no other.
    pub fn innermost(&self) -> impl Iterator<Item = &Loop> {
        self.loops.iter().filter(|it| it.blocks.iter().all(|&block| self.depth(block) <= self.depth(it.header)))
    }
}
