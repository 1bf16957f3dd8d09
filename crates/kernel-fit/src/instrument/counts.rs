//! Has each thread count its floating-point operations and the bytes that it moves in global memory, and add them up at
//! its end. The accesses through one parameter in one direction are a *stream*, whose lowest and highest addresses show
//! how many of those bytes are distinct.

use formats::profile_log::Work;
use indexmap::IndexSet;
use kernel_ir::canonicalise::join_returns;
use kernel_ir::{Atomic, Binary, BlockId, Builder, Cast, Compare, Element, Function, Inst, Layout, Math, Matrix, Op};
use kernel_ir::{Scope, Space, Terminator, Type, Value};
use serde::{Deserialize, Serialize};

use super::Instrumented;
use super::buffer::{RANK_BITS, WORD};
use super::checks::thread_number;
use super::helpers::{GLOBAL, load_word};
use crate::Extra;
use crate::analysis::Origins;
use crate::lower::block_shape;
use crate::pipeline::Unit;

/// The counters, as words. Each stream then has its bytes, its lowest address inverted, and the address past its last.
const SINGLE: usize = 0;
const DOUBLE: usize = 1;
/// The bytes of accesses that belong to no stream.
const OTHER_BYTES: usize = 2;
const STREAMS: usize = 3;
const STREAM_WORDS: usize = 3;

/// Blocks take turns at this many copies of the counters, so that few add to one word at once.
const STRIPES: usize = 64;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Counted {
    streams: usize,
}

impl Counted {
    /// Of the buffer, which starts as zeros.
    pub fn words(&self) -> usize {
        STRIPES * self.counters()
    }

    pub fn work(&self, buffer: &[u64]) -> Work {
        let all = |counter: usize| buffer.iter().copied().skip(counter).step_by(self.counters());
        let (sum, most) = (|counter| all(counter).sum::<u64>(), |counter| all(counter).max().unwrap_or(0));
        let streams = (STREAMS..self.counters()).step_by(STREAM_WORDS);
        Work {
            single: sum(SINGLE),
            double: sum(DOUBLE),
            accessed_bytes: sum(OTHER_BYTES) + streams.clone().map(sum).sum::<u64>(),
            distinct_bytes: sum(OTHER_BYTES)
                + streams.map(|it| sum(it).min(most(it + 2).saturating_sub(!most(it + 1)))).sum::<u64>(),
        }
    }

    fn counters(&self) -> usize {
        STREAMS + self.streams * STREAM_WORDS
    }
}

pub fn run(unit: &mut Unit) {
    let (origins, mut streams) = (Origins::new(unit.module.kernel()), IndexSet::new());
    let buffer = unit.add_parameter(Extra::Instruments);
    let (kernel, callees) = unit.module.functions.split_first_mut().expect("there is a kernel");
    let counters = kernel.add_to_entry(Op::Alloca(Layout::new(1, 1)), Type::Ptr(Space::Private));
    count(kernel, counters, |pointer, writes| {
        let origin = Some(origins.of(pointer)).filter(|it| !it.has_others() && it.indices().count() == 1)?;
        Some(streams.insert_full((origin, writes)).0)
    });
    for callee in callees {
        let counters = callee.add_param(BlockId::ENTRY, Type::Ptr(Space::Private));
        count(callee, counters, |_, _| None);
    }
    let counted = Counted { streams: streams.len() };
    kernel[counters].op = Op::Alloca(Layout::new((counted.counters() as u64 * WORD) as u32, WORD as u32));
    kernel.prepend(BlockId::ENTRY, |b| {
        for counter in 0..counted.counters() {
            let (place, zero) = (word(b, counters, counter), b.constant(Type::I64, 0));
            b.store(place, zero);
        }
    });
    let exit = join_returns(kernel);
    hand_in(&mut kernel.at(exit), counters, buffer, counted.counters());
    unit.facts.block.into_iter().for_each(|block| block_shape::run(&mut unit.module, block));
    unit.instrumented = Some(Instrumented::Counted(counted));
}

fn count(function: &mut Function, counters: Value, mut stream_of: impl FnMut(Value, bool) -> Option<usize>) {
    function.rewrite(|b, value| {
        let inst = b.function[value].clone();
        let update = |b: &mut Builder, counter: usize, op: Binary, operand: Value| {
            let place = word(b, counters, counter);
            let old = b.load(Type::I64, place);
            let new = b.binary(op, old, operand);
            b.store(place, new);
        };
        if let Some((counter, count)) = operations(&inst) {
            let count = b.constant(Type::I64, count);
            update(b, counter, Binary::Add, count);
        }
        if let Op::Call(_) = inst.op {
            b.function[value].args.push(counters);
        }
        let directions: &[bool] = match inst.op {
            _ if inst.args.first().is_none_or(|&pointer| b.ty(pointer) != GLOBAL) => &[],
            Op::Load { .. } | Op::Atomic(Atomic::Load, _) => &[false],
            Op::Store { .. } | Op::Atomic(Atomic::Store, _) => &[true],
            Op::Atomic(..) => &[false, true],
            _ => &[],
        };
        for &writes in directions {
            let first = stream_of(inst.args[0], writes).map(|stream| STREAMS + stream * STREAM_WORDS);
            let bytes = b.constant(Type::I64, b.function.accessed_bytes(&inst).into());
            update(b, first.unwrap_or(OTHER_BYTES), Binary::Add, bytes);
            if let Some(first) = first {
                let address = b.cast(Cast::PtrToInt, inst.args[0], Type::I64);
                let (inverted, end) = (b.not(address), b.binary(Binary::Add, address, bytes));
                update(b, first + 1, Binary::UMax, inverted);
                update(b, first + 2, Binary::UMax, end);
            }
        }
        None
    });
}

/// The counter, and what the instruction adds to it in one thread.
fn operations(inst: &Inst) -> Option<(usize, u64)> {
    let count = match inst.op {
        Op::Matrix(Matrix::MultiplyAdd(mma)) if mma.sum != Element::S32 => {
            // A lane's share of a product with eight columns.
            let count = 2 * u64::from(mma.rows) * 8 * u64::from(mma.depth) / 32;
            return Some((if mma.sum == Element::F64 { DOUBLE } else { SINGLE }, count));
        }
        Op::Math(Math::Fabs | Math::Copysign) => return None,
        Op::Math(Math::Fma | Math::Mad) => 2,
        Op::Binary(Binary::FAdd | Binary::FSub | Binary::FMul | Binary::FDiv) | Op::Math(_) => 1,
        Op::Atomic(Atomic::FAdd, _) => 1,
        _ => return None,
    };
    Some((if inst.ty == Type::F64 { DOUBLE } else { SINGLE }, count))
}

fn word(b: &mut Builder, start: Value, index: usize) -> Value {
    b.offset_by(start, index as i64 * WORD as i64)
}

fn hand_in(b: &mut Builder, counters: Value, buffer: Value, count: usize) {
    let thread = thread_number(b);
    let block = b.binary_with(Binary::LShr, thread, RANK_BITS);
    let stripe = b.binary_with(Binary::And, block, STRIPES as u64 - 1);
    let stripe = b.offset(buffer, stripe, (count as u64 * WORD) as u32);
    for counter in 0..count {
        let (own, place) = (load_word(b, counters, counter as u64), word(b, stripe, counter));
        let is_sum = counter < STREAMS || (counter - STREAMS).is_multiple_of(STREAM_WORDS);
        let least = if is_sum {
            b.constant(Type::I64, 0)
        } else {
            b.emit(Op::Atomic(Atomic::Load, Scope::Device), Type::I64, &[place])
        };
        let (matters, op) = (b.compare(Compare::ULt, least, own), if is_sum { Atomic::Add } else { Atomic::UMax });
        b.if_then(matters, |b| _ = b.emit(Op::Atomic(op, Scope::Device), Type::I64, &[place, own]));
    }
    b.terminate(Terminator::Return(None));
}
