//! Finds the regions in which only some threads of a row have anything to do: the first ones in each step of a
//! reduction, or one of each warp.

use kernel_ir::analysis::flood;
use kernel_ir::{Binary, BlockId, Cast, Compare, Flags, Function, Op, Query, Terminator, Value, simplify};

use super::Schedule;
use super::crossing::{Crossing, Crossings};
use crate::analysis::implied_by;
use crate::regions::{Region, is_boundary};

/// Each thread's way through a region is tried out, so larger ones are taken as they are.
const MOST_BLOCKS: usize = 32;
/// How far the arithmetic behind a condition is followed.
const DEPTH: u32 = 6;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Extent {
    Nobody,
    /// The first lane alone, in `count` iterations that are `step` apart.
    FirstLane {
        step: u32,
        count: u32,
    },
    /// This many iterations, from the first.
    Leading(u32),
    /// The threads whose x is below this common value, read as unsigned.
    Below(Value),
}

pub struct Finder<'a> {
    pub kernel: &'a Function,
    pub region: &'a Region,
    pub crossings: &'a Crossings,
}

impl Finder<'_> {
    pub fn extent(&self, schedule: Schedule) -> Extent {
        let (kernel, end) = (self.kernel, &self.kernel[self.region.end].terminator);
        let passes_nothing =
            !end.edges().iter().flat_map(|edge| &kernel[edge.target].params).any(|it| self.is_saved(it));
        if !passes_nothing
            || !end.operand().is_none_or(|it| self.is_common(it))
            || self.region.blocks.len() > MOST_BLOCKS
        {
            return Extent::Leading(schedule.per_row());
        }
        let busy: Vec<BlockId> = self.region.blocks.iter().copied().filter(|&block| !self.is_idle(block)).collect();
        let has_work = |first, x| self.reached(first, x).iter().any(|block| busy.contains(block));
        let active: Vec<u32> = (0..schedule.block[0]).filter(|&x| has_work(self.region.start(), Some(x))).collect();
        let Some(&last) = active.last() else { return Extent::Nobody };
        let spacing = 1 << active.iter().fold(1 << 16, |bits, x| bits | x).trailing_zeros();
        if spacing >= schedule.lanes.max(2) {
            return Extent::FirstLane { step: spacing / schedule.lanes, count: last / spacing + 1 };
        }
        let bound = match &kernel[self.region.start()].terminator {
            Terminator::Branch(condition, [_, skip])
                if !busy.contains(&self.region.start()) && !has_work(skip.target, None) =>
            {
                self.bound(*condition)
            }
            _ => None,
        };
        bound.map_or(Extent::Leading(last / schedule.lanes + 1), Extent::Below)
    }

    fn is_common(&self, value: Value) -> bool {
        self.crossings.way(value) == Crossing::Common
    }

    fn is_saved(&self, value: &Value) -> bool {
        self.crossings.saved.contains(value) || self.crossings.way(*value) == Crossing::Uniform
    }

    fn is_idle(&self, block: BlockId) -> bool {
        let kernel = self.kernel;
        let has_no_effect = |&value: &Value| match kernel[value].op {
            Op::Load { .. } => !kernel[value].flags.contains(Flags::VOLATILE),
            op => op.is_pure() || is_boundary(op),
        };
        let received = kernel[block].params.iter().filter(|_| block != self.region.start());
        kernel[block].body.iter().all(has_no_effect) && !received.chain(&kernel[block].body).any(|it| self.is_saved(it))
    }

    /// The blocks that the thread with this x, or any thread, may pass from `first` on.
    fn reached(&self, first: BlockId, x: Option<u32>) -> Vec<BlockId> {
        let onward = |block: BlockId| {
            let terminator = &self.kernel[block].terminator;
            let decided = terminator.operand().zip(x).and_then(|(condition, x)| self.in_thread(condition, x, DEPTH));
            let taken = terminator.edges().iter().zip([1, 0]).filter(|&(_, bit)| decided.is_none_or(|it| it == bit));
            taken.filter(|_| block != self.region.end).map(|(edge, _)| edge.target).collect::<Vec<_>>()
        };
        flood([first], onward).into_iter().collect()
    }

    fn in_thread(&self, value: Value, x: u32, depth: u32) -> Option<u64> {
        let inst = &self.kernel[value];
        let operand = |index: usize| self.in_thread(inst.args[index], x, depth.checked_sub(1)?);
        match inst.op {
            Op::Const(bits) => Some(bits),
            Op::Query(Query::ThreadIndex, 0) => Some(x.into()),
            Op::Binary(Binary::And) => match (operand(0), operand(1)) {
                (Some(0), _) | (_, Some(0)) => Some(0),
                (first, second) => Some(first? & second?),
            },
            Op::Select => match operand(0) {
                Some(condition) => operand(if condition == 0 { 2 } else { 1 }),
                None => operand(2).filter(|&it| operand(1) == Some(it)),
            },
            Op::Binary(_) | Op::Compare(_) | Op::Cast(_) => {
                let args: Vec<u64> = (0..inst.args.len()).map(operand).collect::<Option<_>>()?;
                simplify::evaluate(inst.op, self.kernel[inst.args[0]].ty, inst.ty, &args)
            }
            _ => None,
        }
    }

    /// A common value that x is below if the condition holds. A negative one lets no thread in, so any iterations will
    /// do.
    fn bound(&self, condition: Value) -> Option<Value> {
        let kernel = self.kernel;
        let is_x = |value: Value| {
            let is_extended = matches!(kernel[value].op, Op::Cast(Cast::ZExt | Cast::SExt));
            kernel[if is_extended { kernel[value].args[0] } else { value }].op == Op::Query(Query::ThreadIndex, 0)
        };
        implied_by(kernel, condition, true).into_iter().find_map(|(part, holds)| {
            let (Op::Compare(Compare::ULt | Compare::SLt), &[x, y]) = (kernel[part].op, &kernel[part].args[..]) else {
                return None;
            };
            (holds && is_x(x) && self.is_common(y)).then_some(y)
        })
    }
}
