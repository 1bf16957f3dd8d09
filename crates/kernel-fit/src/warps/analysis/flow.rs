//! Control flow in the regular form that the other passes rely on:
//!
//! - Each site is alone in a block, between two blocks that lead only to it and from it.
//! - The entry block ends in a jump, and the last block is the only one that returns.
//! - Each loop has one latch, which does nothing but jump back.
//! - Blocks are numbered so that all other edges lead forward, each loop is a range, and the blocks from which no site
//!   can be reached come last. A site and the block after it stay neighbours.

use std::mem::take;
use std::ops::Range;

use kernel_ir::analysis::{Cfg, Dominators, LoopForest, flood, reachable, successors};
use kernel_ir::canonicalise::{add_latches, join_returns};
use kernel_ir::{BlockId, Function, Op};
use smallvec::SmallVec;

use crate::warps::sites::{participants, site_in};

pub struct Flow {
    pub cfg: Cfg,
    pub dominators: Dominators,
    reversed: Cfg,
    post_dominators: Dominators,
    /// From the header to just past the latch. Outer loops come first.
    pub loops: Vec<Range<BlockId>>,
    /// By block, as indices into `loops`.
    loops_around: Vec<SmallVec<[usize; 2]>>,
    /// The first block from which no site can be reached.
    pub tail: BlockId,
    pub exit: BlockId,
}

/// The blocks that threads pass apart after a branch, and the block where they reconverge.
pub struct Region {
    /// In order.
    pub blocks: Vec<BlockId>,
    pub join: BlockId,
}

impl Region {
    pub fn contains(&self, block: BlockId) -> bool {
        self.blocks.binary_search(&block).is_ok()
    }
}

impl Flow {
    pub fn new(function: &mut Function) -> Self {
        isolate_sites(function);
        let exit = join_returns(function);
        add_latches(function);
        let tail = renumber(function, exit);

        let cfg = Cfg::new(function);
        let exit = BlockId(function.blocks.len() as u32 - 1);
        let reversed = cfg.reversed(exit);
        let loop_at = |header: BlockId| {
            let latch = cfg.predecessors(header).iter().find(|&&from| from > header)?;
            Some(header..BlockId(latch.0 + 1))
        };
        let loops = Vec::from_iter(function.block_ids().filter_map(loop_at));
        let mut loops_around = vec![SmallVec::new(); function.blocks.len()];
        for (index, blocks) in loops.iter().enumerate() {
            blocks_in(blocks).for_each(|block| loops_around[block.index()].push(index));
        }
        let (dominators, post_dominators) = (Dominators::new(&cfg), Dominators::new(&reversed));
        Self { cfg, dominators, reversed, post_dominators, loops, loops_around, tail, exit }
    }

    pub fn reaches_site(&self, block: BlockId) -> bool {
        block < self.tail
    }

    /// The loops around a block, outermost first.
    pub fn loops_around(&self, block: BlockId) -> impl Iterator<Item = &Range<BlockId>> {
        self.loops_around.get(block.index()).into_iter().flatten().map(|&index| &self.loops[index])
    }

    /// Whether every thread that passes one of the blocks passes the other too, in at least one direction.
    pub fn one_implies_other(&self, x: BlockId, y: BlockId) -> bool {
        let both_end = self.reversed.is_reachable(x) && self.reversed.is_reachable(y);
        let implies = |x, y| self.dominators.dominates(x, y) || both_end && self.post_dominators.dominates(x, y);
        implies(x, y) || implies(y, x)
    }

    pub fn region(&self, function: &Function, branch: BlockId) -> Region {
        let sides: Vec<BlockId> = successors(function, branch).collect();
        let mut join = branch;
        loop {
            join = self.post_dominators.parent(join).unwrap_or(self.exit);
            let region = Region { blocks: reachable(function, &sides, join), join };
            // Threads that reach a block in different iterations of a loop have not reconverged there.
            if !self.loops_around(join).any(|blocks| blocks.contains(&branch) && region.contains(blocks.start)) {
                return region;
            }
        }
    }
}

pub fn blocks_in(range: &Range<BlockId>) -> impl Iterator<Item = BlockId> + use<> {
    (range.start.0..range.end.0).map(BlockId)
}

fn isolate_sites(function: &mut Function) {
    let entry = take(&mut function[BlockId::ENTRY].body);
    let (memory, rest) = entry.into_iter().partition(|&value| matches!(function[value].op, Op::Alloca(_) | Op::Stack));
    let start = function.add_block();
    function[start].terminator = take(&mut function[BlockId::ENTRY].terminator);
    (function[BlockId::ENTRY].body, function[start].body) = (memory, rest);
    function.at(BlockId::ENTRY).jump(start, &[]);

    function.rewrite(|b, value| {
        participants(b.function, value)?;
        let (own, after) = (b.function.add_block(), b.function.add_block());
        b.jump(own, &[]);
        b.function[own].body.push(value);
        b.function.at(own).jump(after, &[]);
        b.block = after;
        Some(value)
    });
}

/// Drops unreachable blocks, but for the exit. Gives the first block from which no site can be reached.
fn renumber(function: &mut Function, exit: BlockId) -> BlockId {
    let cfg = Cfg::new(function);
    let predecessors = |block| cfg.predecessors(block).iter().copied();
    // A block is sorted by the positions of the headers around it, and then by its own.
    let loops = LoopForest::new(&cfg);
    let path = |block: BlockId| {
        let headers = loops.around(block).map(|it| it.header).filter(|&header| header != block);
        Vec::from_iter(headers.chain([block]).map(|it| cfg.position(it)))
    };
    let sites = cfg.order().iter().filter(|&&block| site_in(function, block).is_some());
    let before_sites = flood(sites.flat_map(|&block| successors(function, block)), predecessors);

    let mut order: Vec<BlockId> = cfg.order().iter().copied().filter(|&block| block != exit).collect();
    order.sort_by_cached_key(|&block| (!before_sites.contains(&block), path(block)));
    order.push(exit);
    let mut numbers = vec![BlockId::ENTRY; function.blocks.len()];
    order.iter().enumerate().for_each(|(number, block)| numbers[block.index()] = BlockId(number as u32));
    function.blocks = order.iter().map(|&block| take(&mut function[block])).collect();
    for edge in function.blocks.iter_mut().flat_map(|block| block.terminator.edges_mut()) {
        edge.target = numbers[edge.target.index()];
    }
    BlockId(before_sites.len() as u32)
}
