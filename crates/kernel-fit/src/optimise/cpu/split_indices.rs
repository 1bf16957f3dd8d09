//! Takes the thread's part out of a 32-bit index that may wrap, so that a CPU's driver sees neighbouring addresses.
//!
//! HIP's built-in indices are unsigned, so `row * width + threadIdx.x` may wrap between one thread and the next for all
//! that a compiler knows. The launch's sizes often show that the index lies within ±2^30.
//! If the thread's part does too, then the rest fits an `int`, and the two can be added in 64 bits.
//!
//! ```text
//! p[zext(row * width + thread)]   becomes   p[sext(row * width) + sext(thread)]
//! ```

use kernel_ir::analysis::Sources;
use kernel_ir::{Binary, BlockId, Builder, Flags, Function, Inst, Op, Type, Value};

use super::wide_indices::stepping_values;
use crate::analysis::{Origins, Ranges, small_index};
use crate::specialise::{Facts, SMALL};

/// How far the arithmetic behind an index is followed.
const DEPTH: u32 = 8;

pub fn run(function: &mut Function, facts: &Facts) {
    count_from_zero(function);
    let (ranges, origins) = (Ranges::new(function, facts), Origins::new(function));
    let splitter = Splitter {
        is_stepping: stepping_values(function),
        is_varying: Sources::new(function).thread_dependent(1),
        ranges,
    };
    function.rewrite(|b, value| {
        let narrow = small_index(b.function, value, &origins, facts)?;
        b.function[value].args[1] = splitter.wide_index(b, narrow);
        None
    });
}

/// A loop's index that starts at the thread's, and may wrap, becomes that start plus a counter which all threads share.
fn count_from_zero(function: &mut Function) {
    let sources = Sources::new(function);
    let is_varying = sources.thread_dependent(1);
    let is_step = |param: Value, next: Value| {
        let inst = &function[next];
        inst.op == Op::Binary(Binary::Add)
            && !inst.flags.contains(Flags::NO_SIGNED_WRAP)
            && (0..2).any(|side| inst.args[side] == param && !is_varying[inst.args[1 - side].index()])
    };
    let mut counters = Vec::new();
    for block in function.block_ids().skip(1) {
        for (index, &param) in function[block].params.iter().enumerate() {
            // Blocks are in order, so the edge that enters a loop comes before the one that leads back.
            if let &[start, next] = sources.of(param)
                && function[param].ty == Type::I32
                && is_varying[start.index()]
                && is_step(param, next)
            {
                counters.push((block, index, start, next));
            }
        }
    }
    counters.into_iter().for_each(|(block, index, start, next)| replace_counter(function, block, index, start, next));
}

fn replace_counter(function: &mut Function, header: BlockId, index: usize, start: Value, next: Value) {
    let (zero, counter) = (function.constant(Type::I32, 0), function.add_value(Inst::new(Op::Param, Type::I32, &[])));
    let old = std::mem::replace(&mut function[header].params[index], counter);
    let step = function[next].args[usize::from(function[next].args[0] == old)];
    function[old] = Inst::new(Op::Binary(Binary::Add), Type::I32, &[start, counter]);
    function[header].body.insert(0, old);
    for from in function.block_ids() {
        let mut terminator = std::mem::take(&mut function[from].terminator);
        for edge in terminator.edges_mut().iter_mut().filter(|edge| edge.target == header) {
            edge.args[index] =
                if edge.args[index] == next { function.at(from).binary(Binary::Add, counter, step) } else { zero };
        }
        function[from].terminator = terminator;
    }
}

struct Splitter {
    is_stepping: Vec<bool>,
    is_varying: Vec<bool>,
    ranges: Ranges,
}

/// The values that step with the thread, each with its factor.
type Steps = Vec<(Value, i64)>;

impl Splitter {
    fn wide_index(&self, b: &mut Builder, narrow: Value) -> Value {
        let mut steps = Steps::new();
        let rest = (!self.is_stepping[narrow.index()]).then(|| self.split(b, narrow, 1, DEPTH, &mut steps)).flatten();
        let reach = |&(value, factor): &(Value, i64)| self.magnitude(b, value) * i128::from(factor.abs());
        let Some(rest) = rest.filter(|_| steps.iter().map(reach).sum::<i128>() < SMALL.into()) else {
            return b.resize_signed(narrow, Type::I64);
        };
        steps.into_iter().fold(b.resize_signed(rest, Type::I64), |sum, (value, factor)| {
            let wide = b.resize_signed(value, Type::I64);
            let product = b.binary_with(Binary::Mul, wide, factor as u64);
            let sum = b.binary(Binary::Add, sum, product);
            [product, sum].into_iter().for_each(|value| b.function[value].flags = Flags::NO_SIGNED_WRAP);
            sum
        })
    }

    fn magnitude(&self, b: &Builder, value: Value) -> i128 {
        let range = self.ranges.at(b.function, value, b.block);
        range.high.max(-range.low)
    }

    /// Builds `value` without its steps, and lists those. Gives `None` if the rest would still differ along x.
    fn split(&self, b: &mut Builder, value: Value, factor: i64, depth: u32, steps: &mut Steps) -> Option<Value> {
        if !self.is_varying[value.index()] {
            return Some(value);
        }
        if self.is_stepping[value.index()] && self.magnitude(b, value) < SMALL.into() {
            steps.push((value, factor));
            return Some(b.constant(Type::I32, 0));
        }
        let (inst, depth) = (b.function[value].clone(), depth.checked_sub(1)?);
        let (Op::Binary(op), &[x, y]) = (inst.op, &inst.args[..]) else { return None };
        let factors = match (op, b.function.as_constant(y)) {
            (Binary::Add, _) => [1, 1],
            (Binary::Sub, _) => [1, -1],
            (Binary::Mul, Some(bits @ ..=64)) => [bits as i64, 0],
            (Binary::Shl, Some(count @ ..=6)) => [1 << count, 0],
            _ => return None,
        };
        let x = self.split(b, x, factor * factors[0], depth, steps)?;
        let y = self.split(b, y, factor * factors[1], depth, steps)?;
        Some(b.binary(op, x, y))
    }
}
