//! Integers that depend on the thread index alone. The block's shape is known, so they are simply computed for every
//! thread, which sees through whatever arithmetic a program uses for its lane and its warp.

use kernel_ir::simplify::evaluate;
use kernel_ir::{Binary, Cast, Function, Inst, Op, Query, Value};
use rustc_hash::FxHashMap;

use super::Variation;
use crate::analysis::trailing_zeros;
use crate::warps::shape::Shape;

/// How far the structure of an index is followed.
const INDEX_DEPTH: u32 = 6;

pub struct ThreadValues {
    shape: Option<Shape>,
    /// The bits of a value in each thread, by rank.
    tables: FxHashMap<Value, Vec<u64>>,
    variations: FxHashMap<Value, Variation>,
}

/// An index such as `blockIdx.x * 256 + threadIdx.x`: a value of the thread, and whole warps.
struct Index<'t> {
    table: &'t [u64],
    whole_warps: Vec<Value>,
}

impl ThreadValues {
    /// Assumes that definitions come before their uses.
    pub fn new(function: &Function, shape: Option<Shape>) -> Self {
        let mut known = Self { shape, tables: Default::default(), variations: Default::default() };
        let Some(shape) = shape else { return known };
        for value in function.body() {
            let inst = &function[value];
            if let Some(table) = known.compute(function, inst, shape).or_else(|| known.low_bits(function, inst, shape))
            {
                known.variations.insert(value, variation_of(&table, shape));
                known.tables.insert(value, table);
            }
        }
        known
    }

    pub fn in_thread(&self, function: &Function, value: Value, rank: u32) -> Option<u64> {
        function.as_constant(value).or_else(|| Some(self.tables.get(&value)?[rank as usize]))
    }

    /// Whether the value is known, and each lane has the same in every warp.
    pub fn depends_on_lane_alone(&self, function: &Function, value: Value) -> bool {
        let repeats = |(table, shape): (&Vec<u64>, Shape)| {
            table.chunks(shape.warp_size as usize).all(|warp| table.starts_with(warp))
        };
        function.as_constant(value).is_some() || self.tables.get(&value).zip(self.shape).is_some_and(repeats)
    }

    pub(super) fn spans_warp(&self, function: &Function, width: Value) -> bool {
        function.as_constant(width).zip(self.shape).is_some_and(|(width, shape)| width >= shape.warp_size.into())
    }

    pub(super) fn variation(&self, value: Value) -> Option<Variation> {
        self.variations.get(&value).copied()
    }

    /// For an instruction that drops the lane from an index, as in `index / 32`: how the thread's part still varies,
    /// and the other values that it depends on.
    pub(super) fn without_lane(&self, function: &Function, inst: &Inst) -> Option<(Variation, Vec<Value>)> {
        let (shape, Op::Binary(op)) = (self.shape?, inst.op) else { return None };
        let (operand, warp_size) = (function.as_constant(inst.args[1])?, u64::from(shape.warp_size));
        let index = self.index(function, inst.args[0], shape, INDEX_DEPTH)?;
        let drops_lane = match op {
            Binary::LShr | Binary::AShr => operand >= warp_size.ilog2().into(),
            Binary::And | Binary::UDiv => operand % warp_size == 0,
            Binary::SDiv => operand % warp_size == 0 && index.is_not_negative(function, inst),
            _ => false,
        };
        let warps: Vec<u64> = index.table.iter().map(|bits| bits / warp_size).collect();
        drops_lane.then(|| (variation_of(&warps, shape), index.whole_warps))
    }

    fn compute(&self, function: &Function, inst: &Inst, shape: Shape) -> Option<Vec<u64>> {
        let ranks = 0..shape.threads();
        if let Op::Query(Query::ThreadIndex, axis) = inst.op {
            return Some(ranks.map(|rank| shape.index_of(rank)[axis as usize].into()).collect());
        }
        let operand_type = function[*inst.args.first()?].ty;
        let in_thread = |rank| {
            let mut args = [0; 3];
            for (bits, &arg) in args.iter_mut().zip(&inst.args) {
                *bits = self.in_thread(function, arg, rank)?;
            }
            evaluate(inst.op, operand_type, inst.ty, args.get(..inst.args.len())?)
        };
        ranks.map(in_thread).collect()
    }

    /// The result of an instruction that keeps only the lane of an index, as in `index % 32`.
    fn low_bits(&self, function: &Function, inst: &Inst, shape: Shape) -> Option<Vec<u64>> {
        let Op::Binary(op @ (Binary::And | Binary::URem | Binary::SRem)) = inst.op else { return None };
        let operand = function.as_constant(inst.args[1])?;
        let index = self.index(function, inst.args[0], shape, INDEX_DEPTH)?;
        let mask = if op == Binary::And { operand } else { operand.is_power_of_two().then(|| operand - 1)? };
        let keeps_lane = mask < shape.warp_size.into() && (op != Binary::SRem || index.is_not_negative(function, inst));
        keeps_lane.then(|| index.table.iter().map(|bits| bits & mask).collect())
    }

    fn index(&self, function: &Function, value: Value, shape: Shape, depth: u32) -> Option<Index<'_>> {
        if let Some(table) = self.tables.get(&value) {
            return Some(Index { table, whole_warps: Vec::new() });
        }
        let depth = depth.checked_sub(1)?;
        match (function[value].op, &function[value].args[..]) {
            (Op::Cast(Cast::Trunc | Cast::ZExt | Cast::SExt), &[x]) if function[value].ty.bits() >= 32 => {
                self.index(function, x, shape, depth).filter(|_| function[x].ty.bits() >= 32)
            }
            (Op::Binary(Binary::Add), &[x, y]) => [(x, y), (y, x)].into_iter().find_map(|(rest, addend)| {
                let mut index = self.index(function, rest, shape, depth)?;
                index.whole_warps.push(addend);
                (trailing_zeros(function, addend) >= shape.warp_size.ilog2()).then_some(index)
            }),
            _ => None,
        }
    }
}

impl Index<'_> {
    /// Short of overflow, which no working program lets an index do.
    fn is_not_negative(&self, function: &Function, user: &Inst) -> bool {
        self.table.iter().all(|&bits| user.ty.signed(bits) >= 0)
            && self.whole_warps.iter().all(|&addend| is_coordinate(function, addend, INDEX_DEPTH))
    }
}

/// Whether a value is made of launch coordinates and positive constants, by sums and products.
fn is_coordinate(function: &Function, value: Value, depth: u32) -> bool {
    let inst = &function[value];
    match inst.op {
        Op::Query(..) => true,
        Op::Const(bits) => inst.ty.signed(bits) >= 0,
        Op::Binary(Binary::Add | Binary::Mul | Binary::Shl) | Op::Cast(Cast::ZExt | Cast::SExt | Cast::Trunc) => {
            depth > 0 && inst.args.iter().all(|&arg| is_coordinate(function, arg, depth - 1))
        }
        _ => false,
    }
}

fn variation_of(table: &[u64], shape: Shape) -> Variation {
    let is_even = |values: &[u64]| values.iter().all(|&bits| bits == values[0]);
    if is_even(table) {
        Variation::None
    } else if table.chunks(shape.warp_size as usize).all(is_even) {
        Variation::ByWarp
    } else {
        Variation::ByLane
    }
}
