//! Where in shared memory an access goes in each thread, as far as the thread's index tells.

use std::ops::Index;

use kernel_ir::{Binary, Cast, Function, Op, Value};
use rustc_hash::FxHashMap;

use crate::warps::analysis::{Analysis, ThreadValues};
use crate::warps::shape::Shape;

/// How far the arithmetic behind an address is followed.
const DEPTH: u32 = 12;

pub struct Footprints(FxHashMap<Value, Footprint>);

/// The address `variable + offsets[rank] + Σ value * factor`. Overflow is ignored where there are such terms.
pub struct Footprint {
    /// `None` for dynamic shared memory, and for a pointer of unknown origin.
    variable: Option<u32>,
    offsets: Vec<i64>,
    terms: Vec<(Value, i64)>,
    bytes: u64,
    /// By rank.
    may_happen: Vec<bool>,
}

impl Footprints {
    pub fn new(function: &Function, analysis: &Analysis, shape: Shape) -> Self {
        let tracer = Tracer { function, thread_values: &analysis.thread_values, sources: function.param_sources() };
        let mut footprints = FxHashMap::default();
        for block in function.block_ids() {
            for &access in function[block].body.iter().filter(|&&value| function.shared_access(value).is_some()) {
                let inst = &function[access];
                let mut footprint = Footprint {
                    variable: None,
                    offsets: vec![0; shape.threads() as usize],
                    terms: Vec::new(),
                    bytes: inst.args.get(1).map_or(inst.ty, |&value| function[value].ty).bytes().into(),
                    may_happen: analysis.may_reach(function, shape, block),
                };
                tracer.add(&mut footprint, inst.args[0], 1, DEPTH);
                footprint.terms.sort_unstable();
                footprints.insert(access, footprint);
            }
        }
        Self(footprints)
    }
}

impl Index<Value> for Footprints {
    type Output = Footprint;

    fn index(&self, access: Value) -> &Footprint {
        &self.0[&access]
    }
}

impl Footprint {
    /// Whether the thread's index moves both addresses alike.
    pub fn is_like(&self, other: &Self) -> bool {
        let mut distances = self.offsets.iter().zip(&other.offsets).map(|(x, y)| x.wrapping_sub(*y));
        distances.next().is_none_or(|first| distances.all(|distance| distance == first))
    }

    /// Whether, by all that is known, a lane reads what another lane wrote here, and it did not.
    pub fn feeds_other_lane(&self, read: &Self, shape: Shape) -> bool {
        let is_fed = |reader| !self.overlaps(reader, read, reader) && self.has_rival(read, reader, shape);
        self.terms == read.terms && (0..self.offsets.len()).any(is_fed)
    }

    /// False only if no two lanes of a warp can touch the same byte.
    pub fn may_meet(&self, other: &Self, shape: Shape) -> bool {
        match (self.variable, other.variable) {
            (Some(x), Some(y)) if x != y => false,
            (Some(_), Some(_)) if self.terms.is_empty() && other.terms.is_empty() => {
                (0..self.offsets.len()).any(|rank| self.has_rival(other, rank, shape))
            }
            _ => true,
        }
    }

    /// Whether this access, in another lane of the warp, overlaps `other` in the thread of this rank.
    fn has_rival(&self, other: &Self, rank: usize, shape: Shape) -> bool {
        let first = rank - rank % shape.warp_size as usize;
        let mut warp = first..self.offsets.len().min(first + shape.warp_size as usize);
        other.may_happen[rank] && warp.any(|rival| rival != rank && self.overlaps(rival, other, rank))
    }

    fn overlaps(&self, rank: usize, other: &Self, other_rank: usize) -> bool {
        let (x, y) = (self.offsets[rank], other.offsets[other_rank]);
        self.may_happen[rank] && x.abs_diff(y) < if x < y { self.bytes } else { other.bytes }
    }
}

struct Tracer<'a> {
    function: &'a Function,
    thread_values: &'a ThreadValues,
    sources: FxHashMap<Value, Vec<Value>>,
}

impl Tracer<'_> {
    fn add(&self, to: &mut Footprint, value: Value, factor: i64, depth: u32) {
        let (function, inst) = (self.function, &self.function[value]);
        let in_thread = |rank| self.thread_values.in_thread(function, value, rank).map(|bits| inst.ty.signed(bits));
        if in_thread(0).is_some() {
            for (offset, number) in to.offsets.iter_mut().zip((0..).map_while(in_thread)) {
                *offset = offset.wrapping_add(number.wrapping_mul(factor));
            }
            return;
        }
        let constant = inst.args.get(1).and_then(|&operand| function.as_constant(operand));
        let parts = match (inst.op, constant) {
            (Op::SharedVariable(index), _) => return to.variable = Some(index),
            _ if depth == 0 => return to.terms.push((value, factor)),
            (Op::Offset { scale }, _) => vec![1, scale.into()],
            (Op::Cast(Cast::Trunc | Cast::ZExt | Cast::SExt), _) => vec![1],
            (Op::Binary(Binary::Add | Binary::Or), _) => vec![1, 1],
            (Op::Binary(Binary::Sub), _) => vec![1, -1],
            (Op::Binary(Binary::Mul), Some(bits)) => vec![inst.ty.signed(bits)],
            (Op::Binary(Binary::Shl), Some(count @ 0..31)) => vec![1 << count],
            _ => {
                // A loop's counter keeps the pattern that it starts with. A pointer may also change its variable.
                if let Some(&[start, _]) = self.sources.get(&value).map(Vec::as_slice) {
                    let variable = to.variable;
                    self.add(to, start, factor, depth - 1);
                    to.variable = variable;
                }
                return to.terms.push((value, factor));
            }
        };
        for (&operand, times) in inst.args.iter().zip(parts) {
            self.add(to, operand, factor.wrapping_mul(times), depth - 1);
        }
    }
}
