//! Predication: between a branch that parts a team's threads and its join, the whole team passes every site in order,
//! as the lanes of a GPU do, and repeats each loop for as long as any thread has to.
//!
//! ```text
//! if (t < 32) {            if (t < 32) x = f();
//!     x = shuffle(f());    x = shuffle(t < 32 ? x : 0);
//!     g(x);                if (t < 32) g(x);
//! }
//! ```
//!
//! Code outside such stretches stays as it is, and so do the branches and loops without a site inside them.

use std::collections::BTreeSet;
use std::iter::Peekable;
use std::ops::Range;
use std::slice;

use kernel_ir::analysis::successors;
use kernel_ir::ssa::{self, Variable};
use kernel_ir::{Binary, BlockId, Builder, Compare, Function, Inst, Op, Type, Value, Warp};

use super::pieces::{Piece, Walk, cut, deliver_after, follows_site, has_site};
use crate::warps::analysis::{Divergence, Flow};
use crate::warps::sites::{self, emit_together, lanes_of, site_in};

/// The threads that walk together.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Team {
    Warp,
    Block,
}

/// The ranges of blocks that the team must walk together, so that none of `divergences` divides it there. Only those
/// around a divergence that `matters` are given.
pub fn stretches<'a>(
    flow: &Flow,
    divergences: impl Iterator<Item = &'a Divergence>,
    matters: impl Fn(&Divergence) -> bool,
) -> Vec<Range<BlockId>> {
    let extent = |divergence: &Divergence| {
        let before_sites = divergence.region.blocks.iter().copied().filter(|&block| flow.reaches_site(block));
        let (first, last) =
            before_sites.fold((divergence.block, divergence.block), |(x, y), block| (x.min(block), y.max(block)));
        first..if flow.reaches_site(divergence.region.join) { divergence.region.join } else { BlockId(last.0 + 1) }
    };
    let mut extents: Vec<(Range<BlockId>, bool)> =
        divergences.map(|divergence| (extent(divergence), matters(divergence))).collect();
    extents.sort_by_key(|(range, _)| range.start);
    extents.dedup_by(|(later, later_matters), (range, matters)| {
        let overlaps = later.start < range.end;
        if overlaps {
            range.end = range.end.max(later.end);
            *matters |= *later_matters;
        }
        overlaps
    });
    extents.into_iter().filter_map(|(range, matters)| matters.then_some(range)).collect()
}

/// Afterwards every site of the stretches is reached by the whole team at once.
pub fn run(function: &mut Function, flow: &Flow, stretches: &[Range<BlockId>], team: Team) {
    let is_cut = |block| site_in(function, block).is_some() || follows_site(function, flow, block);
    let pieces: Vec<Vec<Piece>> = stretches.iter().map(|range| cut(function, flow, range, is_cut)).collect();
    let loops: Vec<Range<BlockId>> = flow.loops.iter().filter(|blocks| has_site(function, blocks)).cloned().collect();
    let mut iterations = Vec::new();
    for (range, pieces) in stretches.iter().zip(&pieces) {
        let loops = loops.iter().filter(|blocks| range.start <= blocks.start && blocks.end <= range.end).collect();
        Walker { walk: Walk::new(function), team, loops, iterations: &mut iterations }.stretch(function, flow, pieces);
    }
    ssa::repair(function, &|_, definition, user| {
        let common = iterations.iter().find(|it: &&Iteration| it.contains(definition) && it.contains(user));
        ssa::Carrier::Own(common.map(|iteration| iteration.start))
    });
}

/// One pass of the team through a loop.
struct Iteration {
    start: BlockId,
    /// The blocks of the loop, and those that were added inside it.
    blocks: [Range<BlockId>; 2],
}

impl Iteration {
    fn contains(&self, block: BlockId) -> bool {
        self.blocks.iter().any(|blocks| blocks.contains(&block))
    }
}

struct Walker<'a> {
    walk: Walk,
    team: Team,
    /// The loops that the team repeats together.
    loops: Vec<&'a Range<BlockId>>,
    /// Inner ones first.
    iterations: &'a mut Vec<Iteration>,
}

impl Walker<'_> {
    fn stretch(&mut self, function: &mut Function, flow: &Flow, pieces: &[Piece]) {
        let inside: BTreeSet<BlockId> = pieces.iter().flat_map(|piece| piece.blocks.iter().copied()).collect();
        let targets = pieces.iter().flat_map(|piece| piece.targets(function));
        let exits: BTreeSet<BlockId> = targets.filter(|target| !inside.contains(target)).collect();
        pieces.iter().for_each(|piece| self.share_label(function, flow, piece));

        let (outside, start) = (function.block_ids().filter(|block| !inside.contains(block)), function.add_block());
        for block in outside {
            self.walk.divert(function, block, None, start, |target| inside.contains(&target));
        }
        let b = &mut function.at(start);
        self.sequence(b, &mut pieces.iter().peekable(), flow.exit);
        self.leave(b, exits);
    }

    /// A piece that can only follow this one has the same threads, so it needs no label of its own.
    fn share_label(&mut self, function: &Function, flow: &Flow, piece: &Piece) {
        let targets: BTreeSet<BlockId> = piece.targets(function).collect();
        if let (1, Some(&target)) = (targets.len(), targets.first())
            && flow.cfg.predecessors(target).iter().all(|&from| piece.contains(from))
        {
            self.walk.labels.insert(target, self.walk.label(piece.head()));
        }
    }

    fn sequence(&mut self, b: &mut Builder, pieces: &mut Peekable<slice::Iter<Piece>>, end: BlockId) {
        while let Some(piece) = pieces.next_if(|piece| piece.head() < end) {
            let label = self.walk.label(piece.head());
            if let Some(&blocks) = self.loops.iter().find(|blocks| blocks.start == piece.head()) {
                b.repeat(&[], |b, _| {
                    let start = b.block;
                    self.walk.run_piece(b, piece, label);
                    self.sequence(b, pieces, blocks.end);
                    let added = start..BlockId(b.function.blocks.len() as u32);
                    self.iterations.push(Iteration { start, blocks: [blocks.clone(), added] });
                    let goes_round = self.walk.is_at(b, label);
                    (self.any(b, goes_round), Vec::new())
                });
            } else if let Some((site, _)) = site_in(b.function, piece.head()) {
                self.site(b, piece.head(), site, label);
            } else {
                self.walk.run_piece(b, piece, label);
            }
        }
    }

    /// Either all threads are bound for the same block here, or no site follows.
    fn leave(&mut self, b: &mut Builder, mut exits: BTreeSet<BlockId>) {
        while let Some(exit) = exits.pop_first() {
            let edge = self.walk.edge_to(b, exit);
            if exits.is_empty() {
                return b.terminate(kernel_ir::Terminator::Jump(edge));
            }
            let (is_due, rest) = (self.walk.is_at(b, self.walk.label(exit)), b.function.add_block());
            b.branch(is_due, edge, rest);
            b.block = rest;
        }
    }

    fn any(&self, b: &mut Builder, predicate: Value) -> Value {
        if self.team == Team::Block {
            return sites::emit(b, Warp::BlockAny, &[predicate]);
        }
        let votes = emit_together(b, Warp::Ballot, &[predicate]);
        b.compare_with(Compare::Ne, votes, 0)
    }

    fn site(&mut self, b: &mut Builder, block: BlockId, site: Value, label: u32) {
        let after = successors(b.function, block).next().expect("a site's block ends in a jump");
        b.function[block] = Default::default();
        let (inst, active) = (b.function[site].clone(), self.walk.is_at(b, label));
        let result = match inst.op {
            Op::Warp(Warp::Sync) => {
                // The same instruction, by which a fused chain knows its place.
                b.function[site].args[0] = b.constant(Type::I64, u64::MAX);
                return b.function[b.block].body.push(site);
            }
            Op::Barrier | Op::Warp(Warp::BlockAny | Warp::BlockCount) => self.barrier(b, &inst, active),
            Op::Warp(op) => lane_operation(b, op, &inst.args, active),
            _ => unreachable!("not a site"),
        };
        if inst.ty != Type::Void {
            let variable = Variable::new(b.function, inst.ty);
            variable.set(b, result);
            deliver_after(b.function, site, after, variable);
        }
    }

    /// A warp that walks by itself joins a barrier only if one of its lanes does.
    fn barrier(&self, b: &mut Builder, inst: &Inst, active: Value) -> Value {
        let args: Vec<Value> = inst.args.iter().map(|&predicate| b.binary(Binary::And, predicate, active)).collect();
        if self.team == Team::Block {
            return b.emit(inst.op, inst.ty, &args);
        }
        let takes_part = self.any(b, active);
        let nothing = if inst.ty == Type::Void { active } else { b.constant(inst.ty, 0) };
        let join = |b: &mut Builder| {
            let result = b.emit(inst.op, inst.ty, &args);
            vec![if inst.ty == Type::Void { nothing } else { result }]
        };
        b.if_else(takes_part, join, |_| vec![nothing])[0]
    }
}

/// The same operation, done by all lanes, of which only the `active` ones count.
fn lane_operation(b: &mut Builder, op: Warp, args: &[Value], active: Value) -> Value {
    let (named, value) = (lanes_of(b, args[0]), args[1]);
    if let Warp::Shuffle(_) = op {
        // AMD's GPUs read 0 from a lane that is not active, and programs have come to rely on it.
        let zero = b.constant(Type::I32, 0);
        let offered = b.select(active, value, zero);
        return emit_together(b, op, &[offered, args[2], args[3]]);
    }
    let vote = if op == Warp::Ballot { b.binary(Binary::And, value, active) } else { active };
    let votes = emit_together(b, Warp::Ballot, &[vote]);
    let members = b.binary(Binary::And, votes, named);
    match op {
        Warp::Match => {
            let same = emit_together(b, op, &[value]);
            b.binary(Binary::And, same, members)
        }
        Warp::Reduce(_) => {
            let bystanders = b.not(votes);
            let group = b.select(active, members, bystanders);
            sites::emit(b, op, &[group, value])
        }
        _ => members,
    }
}
