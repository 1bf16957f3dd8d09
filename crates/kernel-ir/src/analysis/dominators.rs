//! The dominator tree. That of [`Cfg::reversed`] gives post-dominators.

use super::Cfg;
use crate::BlockId;

pub struct Dominators {
    parents: Vec<Option<BlockId>>,
    /// For each block, its number in a preorder walk of the tree, and the size of its subtree.
    spans: Vec<(u32, u32)>,
}

impl Dominators {
    /// Cooper, Harvey and Kennedy's iteration.
    pub fn new(cfg: &Cfg) -> Self {
        let (&root, rest) = cfg.order().split_first().expect("the root is reachable");
        let mut parents: Vec<Option<BlockId>> = vec![None; cfg.block_count()];
        let mut changed = true;
        while std::mem::take(&mut changed) {
            for &block in rest {
                let known = cfg.predecessors(block).iter().filter(|&&it| it == root || parents[it.index()].is_some());
                let common = known.copied().reduce(|mut x, mut y| {
                    while x != y {
                        let later = if cfg.position(x) > cfg.position(y) { &mut x } else { &mut y };
                        *later = parents[later.index()].expect("only the root has no parent");
                    }
                    x
                });
                changed |= std::mem::replace(&mut parents[block.index()], common) != common;
            }
        }

        let parent_of = |block: BlockId| parents[block.index()].expect("only the root has no parent").index();
        let mut spans = vec![(0, 0); parents.len()];
        cfg.order().iter().for_each(|block| spans[block.index()].1 = 1);
        rest.iter().rev().for_each(|&block| spans[parent_of(block)].1 += spans[block.index()].1);
        let mut numbered = vec![1; parents.len()];
        for &block in rest {
            let parent = parent_of(block);
            spans[block.index()].0 = spans[parent].0 + numbered[parent];
            numbered[parent] += spans[block.index()].1;
        }
        Self { parents, spans }
    }

    /// The immediate dominator.
    pub fn parent(&self, block: BlockId) -> Option<BlockId> {
        self.parents[block.index()]
    }

    /// The reachable blocks, each followed by all that it dominates.
    pub fn preorder(&self, cfg: &Cfg) -> Vec<BlockId> {
        let mut order = cfg.order().to_vec();
        order.sort_unstable_by_key(|block| self.spans[block.index()].0);
        order
    }

    /// For each block, the joins at which its dominance ends.
    pub fn frontiers(&self, cfg: &Cfg) -> Vec<Vec<BlockId>> {
        let mut frontiers = vec![Vec::new(); self.parents.len()];
        for &join in cfg.order() {
            for &from in cfg.predecessors(join) {
                let above = std::iter::successors(Some(from), |&below| self.parent(below));
                for block in above.take_while(|&block| Some(block) != self.parent(join)) {
                    if frontiers[block.index()].last() == Some(&join) {
                        break;
                    }
                    frontiers[block.index()].push(join);
                }
            }
        }
        frontiers
    }

    /// For reachable blocks. A block dominates itself.
    pub fn dominates(&self, above: BlockId, below: BlockId) -> bool {
        let (first, size) = self.spans[above.index()];
        (first..first + size).contains(&self.spans[below.index()].0)
    }
}
