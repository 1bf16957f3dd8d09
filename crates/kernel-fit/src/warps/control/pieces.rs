//! Pieces of code, and the variable that says which one a thread runs next.

use std::mem::take;
use std::ops::Range;

use kernel_ir::analysis::successors;
use kernel_ir::ssa::Variable;
use kernel_ir::{BlockId, Builder, Compare, Edge, Function, Type, Value};
use rustc_hash::FxHashMap;

use crate::warps::analysis::{Flow, blocks_in};
use crate::warps::sites::site_in;

/// Blocks that a thread runs by itself, with their own branches and loops. It enters at the first.
pub struct Piece {
    pub blocks: Vec<BlockId>,
}

impl Piece {
    pub fn head(&self) -> BlockId {
        self.blocks[0]
    }

    pub fn contains(&self, block: BlockId) -> bool {
        self.blocks.binary_search(&block).is_ok()
    }

    /// The blocks that it leads to, once for each edge.
    pub fn targets(&self, function: &Function) -> impl Iterator<Item = BlockId> {
        self.blocks.iter().flat_map(|&block| successors(function, block)).filter(|&target| !self.contains(target))
    }
}

pub fn has_site(function: &Function, blocks: &Range<BlockId>) -> bool {
    blocks_in(blocks).any(|block| site_in(function, block).is_some())
}

/// Cuts a range into the largest pieces that `cuts_before` and the loops with sites allow. A piece also takes the ways
/// out of the kernel that only it leads to, so that a thread has done its last writes before the others go on.
pub fn cut(
    function: &Function,
    flow: &Flow,
    range: &Range<BlockId>,
    cuts_before: impl Fn(BlockId) -> bool,
) -> Vec<Piece> {
    let mut pieces: Vec<Piece> = Vec::new();
    let mut owners: FxHashMap<BlockId, usize> = FxHashMap::default();
    for block in blocks_in(range).chain(blocks_in(&(flow.tail.max(range.end)..flow.exit))) {
        let heads_loop_with_site = flow.loops.iter().any(|blocks| blocks.start == block && has_site(function, blocks));
        let before = flow.cfg.predecessors(block).iter().filter(|&&from| from < block);
        let common = before.map(|from| owners.get(from).copied()).reduce(|x, y| x.filter(|_| x == y)).flatten();
        let owner = match common.filter(|_| !heads_loop_with_site && !cuts_before(block)) {
            Some(owner) => owner,
            None if range.contains(&block) => {
                pieces.push(Piece { blocks: Vec::new() });
                pieces.len() - 1
            }
            None => continue,
        };
        pieces[owner].blocks.push(block);
        owners.insert(block, owner);
    }
    pieces
}

/// Whether the only way into a block is from a site.
pub fn follows_site(function: &Function, flow: &Flow, block: BlockId) -> bool {
    flow.cfg.predecessors(block).first().is_some_and(|&from| site_in(function, from).is_some())
}

pub struct Walk {
    /// The label of the block that the thread runs next.
    pub next: Variable,
    /// The labels that are not simply their block's number.
    pub labels: FxHashMap<BlockId, u32>,
    /// One set of variables serves the parameters of all blocks, as a thread is bound for one block at a time.
    pub shares_arguments: bool,
    /// What the thread will pass to a block's parameters: by the block, a type, and the rank among those of that type.
    arguments: FxHashMap<(Option<BlockId>, Type, u32), Variable>,
}

impl Walk {
    pub fn new(function: &mut Function) -> Self {
        let (labels, arguments) = Default::default();
        Self { next: Variable::new(function, Type::I32), labels, shares_arguments: false, arguments }
    }

    pub fn label(&self, block: BlockId) -> u32 {
        self.labels.get(&block).copied().unwrap_or(block.0)
    }

    pub fn is_at(&self, b: &mut Builder, label: u32) -> Value {
        let next = self.next.get(b);
        b.compare_with(Compare::Eq, next, label.into())
    }

    /// Runs a piece in the threads that have this label, and leaves the builder where all threads go on.
    pub fn run_piece(&mut self, b: &mut Builder, piece: &Piece, label: u32) {
        let (is_due, edge, after) = (self.is_at(b, label), self.edge_to(b, piece.head()), b.function.add_block());
        b.branch(is_due, edge, after);
        for &block in &piece.blocks {
            self.divert(b.function, block, Some(label), after, |target| !piece.contains(target));
        }
        b.block = after;
    }

    /// An edge with the arguments that the threads bound for `target` have put aside.
    pub fn edge_to(&mut self, b: &mut Builder, target: BlockId) -> Edge {
        let variables = self.arguments(b.function, target);
        let take_argument = |variable: Variable| {
            let value = variable.get(b);
            // Threads that are bound elsewhere pass here too.
            if !self.shares_arguments {
                variable.clear(b);
            }
            value
        };
        Edge { target, args: variables.into_iter().map(take_argument).collect() }
    }

    /// Makes the chosen edges of a block note their target and go to `to` instead. Its threads have `label`.
    pub fn divert(
        &mut self,
        function: &mut Function,
        block: BlockId,
        label: Option<u32>,
        to: BlockId,
        is_chosen: impl Fn(BlockId) -> bool,
    ) {
        let mut terminator = take(&mut function[block].terminator);
        for edge in terminator.edges_mut().iter_mut().filter(|edge| is_chosen(edge.target)) {
            let detour = function.add_block();
            let b = &mut function.at(detour);
            for (variable, &arg) in self.arguments(b.function, edge.target).into_iter().zip(&edge.args) {
                variable.set(b, arg);
            }
            if label != Some(self.label(edge.target)) {
                let next = b.constant(Type::I32, self.label(edge.target).into());
                self.next.set(b, next);
            }
            b.jump(to, &[]);
            *edge = detour.into();
        }
        function[block].terminator = terminator;
    }

    fn arguments(&mut self, function: &mut Function, target: BlockId) -> Vec<Variable> {
        let (owner, mut counts) = ((!self.shares_arguments).then_some(target), FxHashMap::default());
        let params = function[target].params.clone();
        let variable = |param: Value| {
            let ty = function[param].ty;
            let rank = *counts.entry(ty).and_modify(|count| *count += 1).or_insert(0);
            *self.arguments.entry((owner, ty, rank)).or_insert_with(|| Variable::new(function, ty))
        };
        params.into_iter().map(variable).collect()
    }
}

/// Makes a site's value a read of `result`, at the start of the block that follows it.
pub fn deliver_after(function: &mut Function, site: Value, after: BlockId, result: Variable) {
    function[site] = result.read();
    function[after].body.insert(0, site);
}
