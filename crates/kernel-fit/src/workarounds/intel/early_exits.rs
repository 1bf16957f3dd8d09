//! Intel's runtime turns a kernel's first tests into bounds of its loop over work-items. Those are wrong for many
//! forms, such as `a - (index + b) < c`: threads are skipped, or ones outside the grid are run. A branch that is never
//! taken ends its search. The bounds are right for `index < limit`, and save it a mask, so the branch goes after those.

use kernel_ir::analysis::{Cfg, Sources};
use kernel_ir::{Binary, BlockId, Cast, Compare, Function, Op, Query, Terminator, Value};

use crate::workarounds::decoy;

/// Of conjunctions within a condition, whose parts may be shared.
const MOST_DEPTH: u32 = 8;

pub fn run(kernel: &mut Function) {
    if let Some(place) = before_doubtful_tests(kernel).filter(|_| !decoy::comes_first(kernel)) {
        decoy::insert(kernel, place, |_, number| number);
    }
}

/// `None` if the kernel has no other branches than its first tests of `index < limit`.
fn before_doubtful_tests(kernel: &Function) -> Option<BlockId> {
    let (cfg, bounds) = (Cfg::new(kernel), Bounds::new(kernel));
    let only_returns = |block: BlockId| kernel[block].body.is_empty() && kernel[block].terminator.edges().is_empty();
    let (mut place, mut passed) = (BlockId::ENTRY, 0);
    while let Terminator::Branch(condition, [yes, no]) = &kernel[place].terminator
        && let (inside, outside, goes_on_if) = if only_returns(no.target) { (yes, no, true) } else { (no, yes, false) }
        && bounds.is_upper(*condition, goes_on_if, MOST_DEPTH)
        && only_returns(outside.target)
        && cfg.predecessors(inside.target).len() == 1
    {
        (place, passed) = (inside.target, passed + 1);
    }
    let branches = kernel.blocks.iter().filter(|block| matches!(block.terminator, Terminator::Branch(..))).count();
    (branches > passed).then_some(place)
}

struct Bounds<'f> {
    kernel: &'f Function,
    /// By value: whether it depends on the thread.
    varies: Vec<bool>,
}

impl<'f> Bounds<'f> {
    fn new(kernel: &'f Function) -> Self {
        Self { kernel, varies: Sources::new(kernel).thread_dependent(3) }
    }

    /// Whether the condition has this truth just where some indices are below their limits.
    fn is_upper(&self, condition: Value, truth: bool, depth: u32) -> bool {
        let both = |x, y| depth > 0 && self.is_upper(x, truth, depth - 1) && self.is_upper(y, truth, depth - 1);
        let is_constant = |value, bits| self.kernel.as_constant(value) == Some(bits);
        match (self.kernel[condition].op, &self.kernel[condition].args[..], truth) {
            (Op::Binary(Binary::And), &[x, y], true) | (Op::Binary(Binary::Or), &[x, y], false) => both(x, y),
            (Op::Select, &[x, y, no], true) => is_constant(no, 0) && both(x, y),
            (Op::Select, &[x, yes, y], false) => is_constant(yes, 1) && both(x, y),
            (Op::Compare(Compare::SLt | Compare::ULt), &[index, limit], true)
            | (Op::Compare(Compare::SLe | Compare::ULe), &[limit, index], false) => {
                self.is_index(index) && !self.varies[limit.index()]
            }
            _ => false,
        }
    }

    /// The thread's index in its block or in the grid.
    fn is_index(&self, value: Value) -> bool {
        let is_thread = |value: Value| matches!(self.kernel[value].op, Op::Query(..)) && self.varies[value.index()];
        let is_start = |value: Value| {
            let inst = &self.kernel[value];
            matches!(inst.op, Op::Binary(Binary::Mul | Binary::Shl))
                && !self.varies[value.index()]
                && inst.args.iter().any(|&arg| matches!(self.kernel[arg].op, Op::Query(Query::BlockIndex, _)))
        };
        match (self.kernel[value].op, &self.kernel[value].args[..]) {
            (Op::Cast(Cast::SExt | Cast::ZExt), &[narrow]) => self.is_index(narrow),
            (Op::Binary(Binary::Add), &[x, y]) => is_thread(x) && is_start(y) || is_start(x) && is_thread(y),
            _ => is_thread(value),
        }
    }
}
