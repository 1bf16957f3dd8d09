//! The control-flow graph: the order of blocks, and their predecessors.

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

    /// The same facts for any graph over blocks.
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

    /// The graph with every edge turned round, from the only block that returns.
    pub fn reversed(&self, exit: BlockId) -> Self {
        Self::from_graph(self.block_count(), exit, |block| self.predecessors(block).iter().copied())
    }

    pub fn block_count(&self) -> usize {
        self.positions.len()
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

    pub fn is_loop_header(&self, block: BlockId) -> bool {
        self.latches(block).next().is_some()
    }

    pub fn has_loop(&self) -> bool {
        self.order.iter().any(|&block| self.is_loop_header(block))
    }

    /// The blocks that jump back to this one.
    pub fn latches(&self, header: BlockId) -> impl Iterator<Item = BlockId> {
        self.predecessors(header).iter().copied().filter(move |&from| self.position(from) >= self.position(header))
    }
}
