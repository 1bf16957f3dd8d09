//! An access's address as `root + Σ known value * factor + Σ term`, where the known values depend only on the thread
//! and on the counters of short loops.

use std::cell::OnceCell;

use kernel_ir::analysis::Sources;
use kernel_ir::{Binary, BlockId, Cast, Op, Value};

use super::counters::Counters;
use crate::Facts;
use crate::analysis::{Range, Ranges, trailing_zeros};
use crate::warps::analysis::Study;

/// How far the arithmetic behind an address is followed.
const DEPTH: u32 = 12;
/// Beyond any index that an access can have.
const UNBOUNDED: Range = Range { low: -(1 << 48), high: 1 << 48 };

/// Overflow is ignored: no address that a program uses has wrapped.
#[derive(Default)]
pub struct Footprint {
    pub known: Vec<(Value, i64)>,
    pub terms: Vec<Term>,
}

/// `value * factor`. For a loop's counter, the value is how far it has come from its start.
#[derive(Clone, Copy)]
pub struct Term {
    pub value: Value,
    pub factor: i64,
    /// The value is a multiple of this.
    pub step: u64,
    pub range: Range,
    /// If the lanes that are together have one value: how many loops lie around its definition.
    pub uniform_depth: Option<usize>,
}

pub struct Tracer<'a> {
    study: &'a Study<'a>,
    sources: Sources<'a>,
    ranges: OnceCell<Ranges>,
}

impl<'a> Tracer<'a> {
    pub fn new(study: &'a Study<'a>) -> Self {
        Self { study, sources: Sources::new(study.function), ranges: OnceCell::new() }
    }

    pub fn footprint(&self, counters: &Counters, access: Value) -> Footprint {
        let (mut footprint, block) = (Footprint::default(), self.study.defining_block(access));
        let mut pending = vec![(self.study.function[access].args[0], 1i64, DEPTH)];
        while let Some((value, factor, depth)) = pending.pop() {
            if counters.is_known(value, block) {
                footprint.known.push((value, factor));
            } else if let Some(parts) = self.linear_parts(value).filter(|_| depth > 0) {
                pending.extend(parts.into_iter().map(|(part, times)| (part, factor.wrapping_mul(times), depth - 1)));
            } else if let Some((start, progress)) = self.induction(value, block).filter(|_| depth > 0) {
                pending.push((start, factor, depth - 1));
                footprint.terms.push(Term { factor, ..progress });
            } else {
                footprint.terms.push(Term { factor, ..self.term(value, block) });
            }
        }
        footprint
    }

    /// A root has none.
    pub fn linear_parts(&self, value: Value) -> Option<Vec<(Value, i64)>> {
        let (function, inst) = (self.study.function, &self.study.function[value]);
        let constant = inst.args.get(1).and_then(|&operand| function.as_constant(operand));
        let factors = match (inst.op, constant) {
            (Op::SharedVariable(_), _) => vec![],
            (Op::Param, _) if inst.ty.space().is_some() && self.sources.of(value).is_empty() => vec![],
            (Op::Offset { scale }, _) => vec![1, scale.into()],
            (Op::Cast(Cast::Trunc | Cast::ZExt | Cast::SExt), _) => {
                (inst.ty.bits().min(function[inst.args[0]].ty.bits()) >= 32).then(|| vec![1])?
            }
            (Op::Binary(Binary::Add), _) => vec![1, 1],
            (Op::Binary(Binary::Sub), _) => vec![1, -1],
            (Op::Binary(Binary::Mul), Some(bits)) => vec![inst.ty.signed(bits)],
            (Op::Binary(Binary::Shl), Some(count @ 0..31)) => vec![1 << count],
            _ => return None,
        };
        Some(inst.args.iter().copied().zip(factors).collect())
    }

    fn term(&self, value: Value, block: BlockId) -> Term {
        let is_number = self.study.function[value].ty.is_int();
        Term {
            value,
            factor: 1,
            step: if is_number { self.step_of(value) } else { 1 },
            range: if is_number { self.range_of(value, block) } else { UNBOUNDED },
            uniform_depth: (!self.study.varies_by_lane(value, block)).then(|| self.study.depth_of(value)),
        }
    }

    /// For a counter that all lanes advance alike, in a loop around `block`: its start, and its progress.
    fn induction(&self, counter: Value, block: BlockId) -> Option<(Value, Term)> {
        let function = self.study.function;
        let &[start, mut next] = self.sources.of(counter).get(..).filter(|_| function[counter].op == Op::Param)? else {
            return None;
        };
        let blocks =
            self.study.flow.loops_around(block).find(|blocks| blocks.start == self.study.defining_block(counter))?;
        if let (Op::Param, &[only]) = (function[next].op, self.sources.of(next)) {
            next = only;
        }
        let (stride, scale) = match (function[next].op, &function[next].args[..]) {
            (Op::Binary(Binary::Add), &[x, y] | &[y, x]) if x == counter && function[counter].ty.bits() >= 32 => (y, 1),
            (Op::Offset { scale }, &[pointer, index]) if pointer == counter => (index, u64::from(scale)),
            _ => return None,
        };
        let mut range = UNBOUNDED;
        if function[counter].ty.is_int() {
            let (now, first) = (self.range_of(counter, block), self.range_of(start, blocks.start));
            range = range.within(Range::new(now.low - first.high, now.high - first.low));
        }
        let uniform_depth =
            (!self.study.varies_by_lane(stride, self.study.defining_block(next))).then(|| self.study.depth_of(counter));
        let step = self.step_of(stride).saturating_mul(scale);
        Some((start, Term { value: counter, factor: 1, step, range, uniform_depth }))
    }

    fn step_of(&self, value: Value) -> u64 {
        let function = self.study.function;
        let constant = function.as_constant(value).map(|bits| function[value].ty.signed(bits).unsigned_abs());
        constant.unwrap_or_else(|| 1 << trailing_zeros(function, value).min(32))
    }

    fn range_of(&self, value: Value, block: BlockId) -> Range {
        let (function, ty) = (self.study.function, self.study.function[value].ty);
        let ranges =
            self.ranges.get_or_init(|| Ranges::new(function, &Facts::default().with_block(self.study.shape.block)));
        let range = ranges.at(function, value, block);
        // The address may read a negative number as unsigned.
        if range == Range::of_type(ty) { UNBOUNDED } else { UNBOUNDED.within(range) }
    }
}
