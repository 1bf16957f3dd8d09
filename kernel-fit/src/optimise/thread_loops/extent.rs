//! Finds the regions in which only the first threads of a row have anything to do, as in each step of a reduction.

use kernel_ir::{Binary, BlockId, Cast, Compare, Flags, Function, Op, Query, Terminator, Value};

use super::crossing::{Crossing, Crossings};
use super::regions::{Region, is_boundary};
use crate::analysis::flood;

#[derive(Clone, Copy)]
pub enum Extent {
    Nobody,
    FirstThread,
    /// The threads whose x is below this common value, read as unsigned.
    Below(Value),
    Everybody,
}

pub fn of(kernel: &Function, region: &Region, crossings: &Crossings) -> Extent {
    let is_common = |value: Value| crossings.way(value) == Crossing::Common;
    let is_saved = |value: &Value| crossings.saved.contains(value);
    let is_idle = |block: BlockId| {
        let has_no_effect = |&value: &Value| match kernel[value].op {
            Op::Load { .. } => !kernel[value].flags.contains(Flags::VOLATILE),
            op => op.is_pure() || is_boundary(op),
        };
        let received = kernel[block].params.iter().filter(|_| block != region.start());
        kernel[block].body.iter().all(has_no_effect) && !received.chain(&kernel[block].body).any(is_saved)
    };
    let end = &kernel[region.end].terminator;
    let passes_nothing = !end.edges().iter().flat_map(|edge| &kernel[edge.target].params).any(is_saved);
    if !(is_idle(region.start()) && is_idle(region.end) && passes_nothing && end.operand().is_none_or(is_common)) {
        return Extent::Everybody;
    }
    let is_idle_from = |first: BlockId| {
        let onward = |block: BlockId| kernel[block].terminator.edges().iter().map(|edge| edge.target).collect();
        flood(vec![first], |block| if block == region.end { Vec::new() } else { onward(block) })
            .into_iter()
            .all(is_idle)
    };
    match &kernel[region.start()].terminator {
        _ if region.blocks.iter().all(|&block| is_idle(block)) => Extent::Nobody,
        Terminator::Branch(condition, [_, skip]) if is_idle_from(skip.target) => {
            guarded(kernel, *condition, &is_common)
        }
        _ => Extent::Everybody,
    }
}

fn guarded(kernel: &Function, condition: Value, is_common: &impl Fn(Value) -> bool) -> Extent {
    let is_x = |value: Value| {
        let is_extended = matches!(kernel[value].op, Op::Cast(Cast::ZExt | Cast::SExt));
        kernel[if is_extended { kernel[value].args[0] } else { value }].op == Op::Query(Query::ThreadIndex, 0)
    };
    let either = |x, y| match guarded(kernel, x, is_common) {
        Extent::Everybody => guarded(kernel, y, is_common),
        extent => extent,
    };
    match (kernel[condition].op, &kernel[condition].args[..]) {
        (Op::Compare(Compare::Eq), &[x, y]) if is_x(x) && kernel.as_constant(y) == Some(0) => Extent::FirstThread,
        // A negative bound lets no thread in, so any number of turns is right for it.
        (Op::Compare(Compare::ULt | Compare::SLt), &[x, y]) if is_x(x) && is_common(y) => Extent::Below(y),
        (Op::Binary(Binary::And), &[x, y]) => either(x, y),
        (Op::Select, &[x, y, z]) if kernel.as_constant(z) == Some(0) => either(x, y),
        _ => Extent::Everybody,
    }
}
