//! Control-flow facts: block order, predecessors and dominators.

use crate::{BlockId, Function};

const UNREACHED: u32 = u32::MAX;

pub struct Cfg {
    order: Vec<BlockId>,
    positions: Vec<u32>,
    predecessors: Vec<Vec<BlockId>>,
}

impl Cfg {
    pub fn new(function: &Function) -> Self {
        let successors = |block: BlockId| function[block].terminator.edges().iter().map(|edge| edge.target);
        Self::from_graph(function.blocks.len(), BlockId::ENTRY, successors)
    }

    /// The same facts for any graph over blocks, such as the reversed one, whose dominators are post-dominators.
    pub fn from_graph<I>(size: usize, root: BlockId, successors: impl Fn(BlockId) -> I) -> Self
    where
        I: DoubleEndedIterator<Item = BlockId>,
    {
        let mut order = Vec::with_capacity(size);
        let mut seen = vec![false; size];
        seen[root.index()] = true;
        let mut path = vec![(root, successors(root))];
        while let Some((block, rest)) = path.last_mut() {
            // Last successor first, so that the first comes first in the reversed order.
            match rest.next_back() {
                Some(next) if !std::mem::replace(&mut seen[next.index()], true) => path.push((next, successors(next))),
                Some(_) => {}
                None => {
                    order.push(*block);
                    path.pop();
                }
            }
        }
        order.reverse();
        let mut positions = vec![UNREACHED; size];
        let mut predecessors = vec![Vec::new(); size];
        for (position, &block) in order.iter().enumerate() {
            positions[block.index()] = position as u32;
            successors(block).for_each(|next| predecessors[next.index()].push(block));
        }
        Self { order, positions, predecessors }
    }

    /// The reachable blocks in reverse postorder: each after its dominators.
    pub fn order(&self) -> &[BlockId] {
        &self.order
    }

    pub fn position(&self, block: BlockId) -> u32 {
        self.positions[block.index()]
    }

    pub fn is_reachable(&self, block: BlockId) -> bool {
        self.position(block) != UNREACHED
    }

    /// One entry for each edge from a reachable block.
    pub fn predecessors(&self, block: BlockId) -> &[BlockId] {
        &self.predecessors[block.index()]
    }

    /// The blocks that jump back to this one.
    pub fn latches(&self, header: BlockId) -> impl Iterator<Item = BlockId> {
        self.predecessors(header).iter().copied().filter(move |&from| self.position(from) >= self.position(header))
    }
}

pub struct Dominators {
    parents: Vec<Option<BlockId>>,
    /// For each block, its number in a preorder walk of the tree, and the size of its subtree.
    spans: Vec<(u32, u32)>,
}

impl Dominators {
    /// Cooper, Harvey and Kennedy's iteration.
    pub fn new(cfg: &Cfg) -> Self {
        let (&root, rest) = cfg.order.split_first().expect("the root is reachable");
        let mut parents: Vec<Option<BlockId>> = vec![None; cfg.positions.len()];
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
        cfg.order.iter().for_each(|block| spans[block.index()].1 = 1);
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

    /// For reachable blocks. A block dominates itself.
    pub fn dominates(&self, above: BlockId, below: BlockId) -> bool {
        let (first, size) = self.spans[above.index()];
        (first..first + size).contains(&self.spans[below.index()].0)
    }
}
