//! Cuts a kernel into the regions that a thread runs through without waiting for another.
//!
//! A branch *steers* if a barrier lies between it and the place where its paths join. All threads take it the same
//! way. A region starts at the entry, at a barrier, on either side of a steering branch, and where regions join. It is
//! left from one block, its end, by a jump, a steering branch or the return.

mod prepare;

use std::collections::BTreeSet;

use kernel_ir::analysis::{Cfg, Dominators, reachable, successors};
use kernel_ir::canonicalise::join_returns;
use kernel_ir::{BlockId, Edge, Function, Op, Value, simplify};
pub use prepare::prepare;

/// Each costs an analysis of the whole kernel, and may copy code.
const MOST_REPAIRS: usize = 64;

pub struct Region {
    /// In order.
    pub blocks: Vec<BlockId>,
    pub end: BlockId,
}

impl Region {
    pub fn start(&self) -> BlockId {
        self.blocks[0]
    }

    pub fn contains(&self, block: BlockId) -> bool {
        self.blocks.binary_search(&block).is_ok()
    }
}

/// Makes each barrier the first instruction of a block, and numbers the blocks in reverse postorder. Gives `None` for
/// control flow that is too tangled.
pub fn find(kernel: &mut Function) -> Option<Vec<Region>> {
    isolate_barriers_and_exit(kernel);
    (0..MOST_REPAIRS).find(|_| untangle_one(kernel).is_none())?;
    for (blocks, exits) in cut(kernel)? {
        if let [(from, next), ..] = exits[..]
            && exits.iter().all(|&(_, to)| to == next)
            && (exits.len() > 1 || successors(kernel, from).count() > 1)
        {
            funnel(kernel, &blocks, next);
        }
    }
    simplify::sort_blocks(kernel);
    let region = |(blocks, exits): (Vec<BlockId>, Vec<(BlockId, BlockId)>)| {
        let returns = blocks.iter().copied().filter(|&block| kernel[block].terminator.edges().is_empty());
        let mut ends: BTreeSet<BlockId> = exits.iter().map(|&(from, _)| from).chain(returns).collect();
        let end = ends.pop_first()?;
        (ends.is_empty() && exits.len() == kernel[end].terminator.edges().len()).then_some(Region { blocks, end })
    };
    cut(kernel)?.into_iter().map(region).collect()
}

pub fn is_boundary(op: Op) -> bool {
    matches!(op, Op::Barrier | Op::Cut)
}

fn starts_with_barrier(kernel: &Function, block: BlockId) -> bool {
    kernel[block].body.first().is_some_and(|&value| is_boundary(kernel[value].op))
}

pub fn isolate_barriers_and_exit(kernel: &mut Function) {
    kernel.rewrite(|b, value| {
        if is_boundary(b.function[value].op) {
            let after = b.function.add_block();
            b.jump(after, &[]);
            b.block = after;
        }
        None
    });
    join_returns(kernel);
    simplify::sort_blocks(kernel);
}

/// The blocks of a region, and the edges that leave it.
type Piece = (Vec<BlockId>, Vec<(BlockId, BlockId)>);

fn cut(kernel: &Function) -> Option<Vec<Piece>> {
    let cfg = Cfg::new(kernel);
    let steering = forks(kernel, &cfg)?.into_iter().filter(|fork| fork.steers);
    let barriers = kernel.block_ids().filter(|&block| block == BlockId::ENTRY || starts_with_barrier(kernel, block));
    let mut starts: BTreeSet<BlockId> = barriers.chain(steering.flat_map(|fork| fork.sides)).collect();
    // Blocks are in order, so a join is found late only if it heads a loop.
    let mut owners = vec![BlockId::ENTRY; kernel.blocks.len()];
    loop {
        let known = starts.len();
        for block in kernel.block_ids() {
            let mut earlier = cfg.predecessors(block).iter().filter(|&&from| from < block).map(|it| owners[it.index()]);
            let owner = earlier.next().filter(|&first| !starts.contains(&block) && earlier.all(|it| it == first));
            owners[block.index()] = owner.unwrap_or(block);
        }
        let is_entered =
            |&block: &BlockId| cfg.predecessors(block).iter().any(|it| owners[it.index()] != owners[block.index()]);
        starts.extend(kernel.block_ids().filter(is_entered).collect::<Vec<_>>());
        if starts.len() == known {
            break;
        }
    }
    let piece = |&start: &BlockId| {
        let blocks: Vec<BlockId> = kernel.block_ids().filter(|block| owners[block.index()] == start).collect();
        let edges = blocks.iter().flat_map(|&from| successors(kernel, from).map(move |to| (from, to)));
        let exits = edges.filter(|(_, to)| starts.contains(to)).collect();
        (blocks, exits)
    };
    Some(starts.iter().map(piece).collect())
}

pub struct Fork {
    pub block: BlockId,
    pub condition: Value,
    sides: Vec<BlockId>,
    /// The blocks before the one where its paths join.
    pub between: BTreeSet<BlockId>,
    pub steers: bool,
}

/// Assumes [`isolate_barriers_and_exit`]. Gives `None` if the kernel has a loop that never ends.
pub fn forks(kernel: &Function, cfg: &Cfg) -> Option<Vec<Fork>> {
    let exit = kernel.block_ids().find(|&block| kernel[block].terminator.edges().is_empty())?;
    let reversed = cfg.reversed(exit);
    let joins = (reversed.order().len() == kernel.blocks.len()).then(|| Dominators::new(&reversed))?;
    let fork = |block: BlockId| {
        let (condition, join, sides) =
            (kernel[block].terminator.operand()?, joins.parent(block)?, Vec::from_iter(successors(kernel, block)));
        let between = BTreeSet::from_iter(reachable(kernel, &sides, join));
        Some(Fork {
            block,
            condition,
            sides,
            steers: between.iter().any(|&it| starts_with_barrier(kernel, it)),
            between,
        })
    };
    Some(kernel.block_ids().filter_map(fork).collect())
}

/// Threads may diverge at a branch that does not steer, so its paths must stay in one region until they join. Mends one
/// whose paths are entered from another region too. `None` if there is no such branch.
fn untangle_one(kernel: &mut Function) -> Option<()> {
    let starts: BTreeSet<BlockId> = cut(kernel)?.iter().map(|(blocks, _)| blocks[0]).collect();
    let cfg = Cfg::new(kernel);
    let fork = forks(kernel, &cfg)?.into_iter().find(|fork| !fork.steers && !fork.between.is_disjoint(&starts))?;
    if fork.between.contains(&fork.block) {
        let &header = fork.between.intersection(&starts).next()?;
        let outside = cfg.predecessors(header).iter().copied().filter(|from| !fork.between.contains(from));
        funnel(kernel, &Vec::from_iter(outside), header);
    } else {
        let copies = kernel.copy_blocks(&Vec::from_iter(fork.between));
        for edge in kernel[fork.block].terminator.edges_mut() {
            edge.target = *copies.get(&edge.target).unwrap_or(&edge.target);
        }
    }
    simplify::sort_blocks(kernel);
    Some(())
}

/// Has these blocks lead to `next` through a new one.
fn funnel(kernel: &mut Function, blocks: &[BlockId], next: BlockId) {
    let edges = blocks.iter().flat_map(|&block| kernel[block].terminator.edges()).filter(|edge| edge.target == next);
    let passed: Vec<Vec<Value>> = edges.map(|edge| edge.args.clone()).collect();
    let differs = |index: usize| passed.iter().any(|args| args[index] != passed[0][index]);
    let end = kernel.add_block();
    let forward =
        |(index, &arg): (usize, &Value)| if differs(index) { kernel.add_param(end, kernel[arg].ty) } else { arg };
    let args: Vec<Value> = passed[0].iter().enumerate().map(forward).collect();
    kernel.at(end).jump(next, &args);
    for &block in blocks {
        for edge in kernel[block].terminator.edges_mut().iter_mut().filter(|edge| edge.target == next) {
            let own = edge.args.iter().enumerate().filter(|&(index, _)| differs(index));
            *edge = Edge { target: end, args: own.map(|(_, &arg)| arg).collect() };
        }
    }
}
