//! The range of each integer in a function, from the launch's facts and from the comparisons that guard each block.

use kernel_ir::analysis::{Cfg, Dominators};
use kernel_ir::{BlockId, Compare, Flags, Function, Op, Query, Terminator, Value};
use rustc_hash::FxHashMap;

use super::{Range, implied_by};
use crate::specialise::{Fact, Facts, SMALL, SMALL_GRID_HEIGHT};

const MAX_THREADS: u32 = 1024;

/// How often the ranges are recomputed after they have settled, which takes back what widening gave away.
const NARROWING_ROUNDS: usize = 2;
/// How far the arithmetic behind a value is worked out again under the guards of its use.
const REFINING_DEPTH: u32 = 6;

pub struct Ranges {
    cfg: Cfg,
    dominators: Dominators,
    /// By value; `None` while no way to its definition is known.
    ranges: Vec<Option<Range>>,
    bounds: FxHashMap<Value, Vec<Bound>>,
    facts: Facts,
    /// For one launch alone: its grid, and the bits of some parameters by their index.
    launch: Option<([u32; 3], FxHashMap<usize, u64>)>,
}

/// What is known of a value along an edge: how it compares with another.
struct Bound {
    edge: (BlockId, BlockId),
    other: Value,
    relation: Relation,
}

#[derive(Clone, Copy)]
enum Relation {
    Ordered { is_upper: bool, is_strict: bool, is_signed: bool },
    Equal,
    Unequal,
}

impl Ranges {
    pub fn new(function: &Function, facts: &Facts) -> Self {
        Self::solve(function, facts.clone(), None)
    }

    pub fn of_launch(kernel: &Function, grid: [u32; 3], block: [u32; 3], values: FxHashMap<usize, u64>) -> Self {
        Self::solve(kernel, Facts::default().with_block(block), Some((grid, values)))
    }

    fn solve(function: &Function, facts: Facts, launch: Option<([u32; 3], FxHashMap<usize, u64>)>) -> Self {
        let cfg = Cfg::new(function);
        let (dominators, ranges) = (Dominators::new(&cfg), vec![None; function.values.len()]);
        let mut known = Self { cfg, dominators, ranges, bounds: Default::default(), facts, launch };
        for block in known.cfg.order().to_vec() {
            if let Terminator::Branch(condition, [if_true, if_false]) = &function[block].terminator
                && if_true.target != if_false.target
            {
                for (target, holds) in [(if_true.target, true), (if_false.target, false)] {
                    for (part, holds) in implied_by(function, *condition, holds) {
                        known.add_bounds(function, (block, target), part, holds);
                    }
                }
            }
        }
        while known.sweep(function, true) {}
        (0..NARROWING_ROUNDS).for_each(|_| _ = known.sweep(function, false));
        known
    }

    /// The range of an integer within a block. Nothing is known of values that were made since the analysis.
    pub fn at(&self, function: &Function, value: Value, block: BlockId) -> Range {
        self.along(function, value, (block, None)).unwrap_or(Range::of_type(function[value].ty))
    }

    /// Also uses what the block's guards say of the values that this one was computed from.
    pub fn refined_at(&self, function: &Function, value: Value, block: BlockId) -> Range {
        self.refine(function, value, block, REFINING_DEPTH)
    }

    fn refine(&self, function: &Function, value: Value, block: BlockId, depth: u32) -> Range {
        let known = self.at(function, value, block);
        let operand = |operand| self.refine(function, operand, block, depth - 1);
        let computed = (depth > 0 && known.low != known.high).then(|| self.compute(function, value, operand));
        computed.flatten().map_or(known, |range| known.within(range))
    }

    fn add_bounds(&mut self, function: &Function, edge: (BlockId, BlockId), condition: Value, holds: bool) {
        let inst = &function[condition];
        match (inst.op, &inst.args[..]) {
            (Op::Compare(op @ (Compare::ULt | Compare::ULe | Compare::SLt | Compare::SLe)), &[x, y]) => {
                let is_strict = matches!(op, Compare::ULt | Compare::SLt) == holds;
                let is_signed = matches!(op, Compare::SLt | Compare::SLe);
                for (value, other, is_upper) in [(x, y, holds), (y, x, !holds)] {
                    let relation = Relation::Ordered { is_upper, is_strict, is_signed };
                    self.bounds.entry(value).or_default().push(Bound { edge, other, relation });
                }
            }
            (Op::Compare(op @ (Compare::Eq | Compare::Ne)), &[x, other]) => {
                let relation = if (op == Compare::Eq) == holds { Relation::Equal } else { Relation::Unequal };
                self.bounds.entry(x).or_default().push(Bound { edge, other, relation });
            }
            _ => {}
        }
    }

    /// Recomputes every range once, and tells whether a block parameter's changed.
    fn sweep(&mut self, function: &Function, is_widening: bool) -> bool {
        let mut changed = false;
        for block in self.cfg.order().to_vec() {
            for (index, &param) in function[block].params.iter().enumerate().filter(|it| function[*it.1].ty.is_int()) {
                let (old, all) = (self.ranges[param.index()], Range::of_type(function[param].ty));
                let new = match (old, self.passed(function, block, index)) {
                    (Some(old), Some(new)) if is_widening => Some(widened(old, new, all)),
                    (_, new) => new.map(|range| range.within(all)),
                };
                changed |= new != old;
                self.ranges[param.index()] = new;
            }
            for &value in function[block].body.iter().filter(|&&value| function[value].ty.is_int()) {
                let computed = self.compute(function, value, |operand| self.at(function, operand, block));
                self.ranges[value.index()] = Some(computed.unwrap_or(Range::of_type(function[value].ty)));
            }
        }
        changed
    }

    fn passed(&self, function: &Function, block: BlockId, index: usize) -> Option<Range> {
        if block == BlockId::ENTRY {
            let ty = function[function.params()[index]].ty;
            if let Some(&bits) = self.launch.as_ref().and_then(|(_, values)| values.get(&index)) {
                return Some(Range::exactly(ty.signed(bits)));
            }
            let is_small = matches!(self.facts.parameter(index), Fact::Small | Fact::Round) && ty.bits() >= 32;
            return Some(if is_small { Range::new(0, SMALL - 1) } else { Range::of_type(ty) });
        }
        let edges = self.cfg.predecessors(block).iter().flat_map(|&from| {
            function[from].terminator.edges().iter().filter(|edge| edge.target == block).map(move |edge| (from, edge))
        });
        edges
            .filter_map(|(from, edge)| self.along(function, edge.args[index], (from, Some(block))))
            .reduce(Range::union)
    }

    fn everywhere(&self, function: &Function, value: Value) -> Option<Range> {
        let constant = function.as_constant(value).map(|bits| Range::exactly(function[value].ty.signed(bits)));
        constant.or_else(|| *self.ranges.get(value.index())?)
    }

    /// The range within a block, or on its edge to another.
    fn along(&self, function: &Function, value: Value, (block, next): (BlockId, Option<BlockId>)) -> Option<Range> {
        let holds = |bound: &&Bound| {
            let (from, to) = bound.edge;
            (from, Some(to)) == (block, next)
                || self.cfg.predecessors(to).len() == 1 && self.dominators.dominates(to, block)
        };
        let bounds = self.bounds.get(&value).into_iter().flatten().filter(holds);
        Some(bounds.fold(self.everywhere(function, value)?, |range, bound| {
            let Some(other) = self.everywhere(function, bound.other) else { return range };
            let Relation::Ordered { is_upper, is_strict, is_signed } = bound.relation else {
                let is_end = |end| i128::from(other == Range::exactly(end));
                return range.within(match bound.relation {
                    Relation::Equal => other,
                    _ => Range::new(range.low + is_end(range.low), range.high - is_end(range.high)),
                });
            };
            let margin = i128::from(is_strict);
            match (is_upper, is_signed) {
                (true, true) => range.within(Range::new(range.low, other.high - margin)),
                (true, false) if other.is_non_negative() => range.within(Range::new(0, other.high - margin)),
                (false, _) if is_signed || range.is_non_negative() && other.is_non_negative() => {
                    range.within(Range::new(other.low + margin, range.high))
                }
                _ => range,
            }
        }))
    }

    fn compute(&self, function: &Function, value: Value, range_of: impl Fn(Value) -> Range) -> Option<Range> {
        let inst = &function[value];
        let operand = |index: usize| range_of(inst.args[index]);
        match inst.op {
            Op::Binary(op) => match Range::exact(op, operand(0), operand(1)) {
                Some(exact) if inst.flags.contains(Flags::NO_SIGNED_WRAP) => {
                    Some(Range::of_type(inst.ty).within(exact))
                }
                Some(exact) => exact.fits(inst.ty).then_some(exact),
                None => Range::bounded(op, inst.ty, operand(0), operand(1)),
            },
            Op::Cast(op) if function[inst.args[0]].ty.is_int() => {
                operand(0).cast(op, function[inst.args[0]].ty, inst.ty)
            }
            Op::Select => Some(operand(1).union(operand(2))),
            Op::Query(query, axis) => Some(self.query(query, axis as usize)).filter(|range| range.fits(inst.ty)),
            _ => None,
        }
    }

    fn query(&self, query: Query, axis: usize) -> Range {
        let threads = self.facts.block.map_or(MAX_THREADS, |size| size[axis]);
        let grid = self.launch.as_ref().map(|(grid, _)| grid[axis]);
        let blocks = match (self.facts.is_small_grid, axis) {
            _ if let Some(blocks) = grid => blocks,
            (false, _) => u32::MAX,
            (true, 0) => SMALL as u32 / self.facts.block.map_or(1, |size| size[0]),
            (true, _) => SMALL_GRID_HEIGHT,
        };
        match query {
            Query::ThreadIndex => Range::new(0, threads - 1),
            Query::BlockSize if grid.is_some() => Range::exactly(threads),
            Query::GridSize if grid.is_some() => Range::exactly(blocks),
            Query::BlockSize => Range::new(1, threads),
            Query::BlockIndex => Range::new(0, blocks - 1),
            Query::GridSize => Range::new(1, blocks),
            Query::GlobalIndex => Range::new(0, u64::from(blocks) * u64::from(threads) - 1),
        }
    }
}

/// An end that still moves is given up, so that a loop's ranges settle in a few sweeps. The low one stops at zero on the
/// way, and the high one where a step that may wrap cannot do so yet.
fn widened(old: Range, new: Range, all: Range) -> Range {
    let floor = if new.is_non_negative() { 0 } else { all.low };
    let ceiling = if new.high < SMALL.into() { all.high.min(i128::from(SMALL) - 1) } else { all.high };
    Range::new(if new.low < old.low { floor } else { old.low }, if new.high > old.high { ceiling } else { old.high })
}
