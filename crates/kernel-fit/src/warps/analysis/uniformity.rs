//! Which values and branches can differ among the threads that pass them together.
//!
//! A value varies if an operand does, if it merges paths that a varying branch separates, or if it comes out of a loop
//! that threads leave in different iterations.

use kernel_ir::analysis::{Definitions, successors};
use kernel_ir::{BlockId, Function, Op, Query, Shuffle, Value, Warp};

use super::stable_loads::StableLoads;
use super::{Divergence, Flow, Region, ThreadValues};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Variation {
    None,
    ByWarp,
    ByLane,
}

/// How each value varies.
pub struct Uniformity {
    definitions: Definitions,
    values: Vec<Variation>,
    /// By loop header: how the iteration in which threads leave varies.
    loop_exits: Vec<Variation>,
}

impl Uniformity {
    /// For all blocks, and not only those before a site.
    pub fn everywhere(function: &Function, flow: &Flow, thread_values: &ThreadValues) -> Self {
        solve(function, flow, thread_values, flow.exit).0
    }

    pub fn at(&self, flow: &Flow, value: Value, user: BlockId) -> Variation {
        let own = self.values[value.index()];
        let Some(defining) = self.definitions.block(value).filter(|&defining| defining != user) else { return own };
        let left = flow.loops_around(defining).filter(|blocks| !blocks.contains(&user));
        left.map(|blocks| self.loop_exits[blocks.start.index()]).fold(own, Ord::max)
    }
}

pub fn find_divergences(function: &Function, flow: &Flow, thread_values: &ThreadValues) -> Vec<Divergence> {
    solve(function, flow, thread_values, flow.tail).1
}

/// Looks at the blocks before `end`.
fn solve(
    function: &Function,
    flow: &Flow,
    thread_values: &ThreadValues,
    end: BlockId,
) -> (Uniformity, Vec<Divergence>) {
    let by_block = vec![Variation::None; function.blocks.len()];
    let values = vec![Variation::None; function.values.len()];
    let mut solver = Solver {
        function,
        flow,
        thread_values,
        end,
        stable_loads: StableLoads::new(function),
        known: Uniformity { definitions: Definitions::new(function), values, loop_exits: by_block.clone() },
        joins: by_block,
        divergences: function.block_ids().map(|_| None).collect(),
        changed: true,
    };
    while std::mem::take(&mut solver.changed) {
        function.block_ids().take_while(|&block| block < end).for_each(|block| solver.visit(block));
    }
    (solver.known, solver.divergences.into_iter().flatten().collect())
}

struct Solver<'a> {
    function: &'a Function,
    flow: &'a Flow,
    thread_values: &'a ThreadValues,
    end: BlockId,
    stable_loads: StableLoads,
    known: Uniformity,
    /// By block: how the edge by which threads enter it varies.
    joins: Vec<Variation>,
    divergences: Vec<Option<Divergence>>,
    changed: bool,
}

impl Solver<'_> {
    fn visit(&mut self, block: BlockId) {
        let function = self.function;
        for &value in &function[block].body {
            let variation = self.thread_values.variation(value).unwrap_or_else(|| self.of_result(value, block));
            self.raise(value, variation);
        }
        if let Some(condition) = function[block].terminator.operand() {
            self.divergence(block, self.known.at(self.flow, condition, block));
        }
        for edge in function[block].terminator.edges() {
            for (&param, &arg) in function[edge.target].params.iter().zip(&edge.args) {
                self.raise(param, self.known.at(self.flow, arg, edge.target).max(self.joins[edge.target.index()]));
            }
        }
    }

    fn raise(&mut self, value: Value, variation: Variation) {
        if variation > self.known.values[value.index()] {
            self.known.values[value.index()] = variation;
            self.changed = true;
        }
    }

    fn of_result(&self, value: Value, block: BlockId) -> Variation {
        let (function, inst) = (self.function, &self.function[value]);
        let most = |least, values: &[Value]| {
            values.iter().map(|&it| self.known.at(self.flow, it, block)).fold(least, Ord::max)
        };
        match inst.op {
            Op::Query(Query::ThreadIndex, _) => Variation::ByLane,
            Op::Load { .. } if self.stable_loads.contains(function, value) => most(Variation::None, &inst.args),
            Op::Warp(Warp::BlockAny | Warp::BlockCount) => Variation::None,
            Op::Warp(Warp::Ballot | Warp::Reduce(_)) => most(Variation::ByWarp, &inst.args[..1]),
            Op::Warp(Warp::Shuffle(Shuffle::Index)) if self.thread_values.spans_warp(function, inst.args[3]) => {
                most(Variation::ByWarp, &[inst.args[0], inst.args[2]])
            }
            op if op.is_pure() => {
                let plain = most(Variation::None, &inst.args);
                let of_warp = || self.thread_values.without_lane(function, inst);
                let refined = (plain == Variation::ByLane).then(of_warp).flatten();
                refined.map_or(plain, |(of_thread, others)| most(of_thread, &others))
            }
            _ => Variation::ByLane,
        }
    }

    fn divergence(&mut self, block: BlockId, variation: Variation) {
        if variation
            <= self.divergences[block.index()].as_ref().map_or(Variation::None, |divergence| divergence.variation)
        {
            return;
        }
        let region = self.flow.region(self.function, block);
        // Those that leave reconverge with the others only where no site follows, so nothing there matters.
        let is_leaving = successors(self.function, block).any(|side| side >= self.end);
        if !is_leaving {
            self.spread(block, &region, variation);
        }
        self.divergences[block.index()] = Some(Divergence { block, variation, is_leaving, region });
        self.changed = true;
    }

    fn spread(&mut self, branch: BlockId, region: &Region, variation: Variation) {
        let flow = self.flow;
        let left_apart: Vec<_> = flow.loops_around(branch).filter(|blocks| region.contains(blocks.start)).collect();
        for blocks in &left_apart {
            let exits = &mut self.known.loop_exits[blocks.start.index()];
            *exits = variation.max(*exits);
        }
        for &block in region.blocks.iter().chain([&region.join]).filter(|&&block| block > branch) {
            let Some(dominator) = flow.dominators.parent(block) else { continue };
            let is_merge = flow.cfg.predecessors(block).iter().filter(|&&from| from < block).count() > 1;
            // Paths that all lead through one later block reconverged there, unless they did so in different
            // iterations.
            let after_loop = left_apart.iter().any(|blocks| blocks.contains(&dominator) && !blocks.contains(&block));
            if is_merge && (dominator <= branch || after_loop) {
                self.joins[block.index()] = variation.max(self.joins[block.index()]);
            }
        }
    }
}
