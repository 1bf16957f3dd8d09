//! The memory in which the threads of a block compare what they do. A grid may have any number of blocks, so each
//! borrows a slot while it runs. One that finds none free goes without, since a wait could hold up a grid's barrier.
//!
//! A slot has three words for [`barriers`](super::barriers), and then an array for each of the cells of [`races`](super::races).

use kernel_ir::{Atomic, Binary, Builder, Compare, Op, Query, Scope, Space, Type, Value};
use serde::{Deserialize, Serialize};

use super::buffer::{Header, RANK_BITS, WORD};
use super::helpers::Runtime;
use crate::lower::shared_overflow::{if_last_to_end, over_axes};

pub const HEADER_BYTES: u64 = 3 * WORD;
const MOST_TRIES: u64 = 64;

/// What the variable in shared memory holds: one more than the slot's index, or 0, and how many threads have ended.
const NUMBER: i64 = 0;
const ENDED_COUNT: i64 = 4;
pub const VARIABLE_BYTES: u32 = 8;

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Plan {
    /// The bytes of shared memory that have cells in common: those of the smallest access. 0 if none has any.
    pub granule: u64,
    /// For each granule.
    pub cells: u64,
    /// Of the static variables, after which dynamic shared memory has its place.
    pub static_bytes: u64,
}

impl Plan {
    pub fn granules(self, dynamic_bytes: u64) -> u64 {
        (self.static_bytes + dynamic_bytes).checked_div(self.granule).unwrap_or(0)
    }
}

fn field(b: &mut Builder, variable: u32, offset: i64) -> Value {
    let start = b.emit(Op::SharedVariable(variable), Type::Ptr(Space::Shared), &[]);
    b.offset_by(start, offset)
}

fn lock(b: &mut Builder, runtime: Runtime, index: Value) -> Value {
    let locks = runtime.header(b, Header::Locks);
    let locks = b.offset(runtime.buffer, locks, 1);
    b.offset(locks, index, WORD as u32)
}

/// Gives where the slot lies in the buffer, or 0.
pub fn borrow(b: &mut Builder, runtime: Runtime, variable: u32) -> Value {
    let rank = runtime.rank(b);
    let is_first = is_first(b, runtime);
    b.if_then(is_first, |b| {
        let (number, zero) = (find_free(b, runtime), b.constant(Type::I32, 0));
        for (offset, value) in [(NUMBER, number), (ENDED_COUNT, zero)] {
            let place = field(b, variable, offset);
            b.store(place, value);
        }
    });
    b.emit(Op::Barrier, Type::Void, &[]);

    let number = field(b, variable, NUMBER);
    let number = b.load(Type::I32, number);
    let (has_one, index) = (b.compare_with(Compare::Ne, number, 0), b.binary_with(Binary::Sub, number, 1));
    let (first, bytes) = (runtime.header(b, Header::FirstSlot), runtime.header(b, Header::SlotBytes));
    let index = b.resize(index, Type::I64);
    let distance = b.binary(Binary::Mul, index, bytes);
    let (start, zero) = (b.binary(Binary::Add, first, distance), b.constant(Type::I64, 0));
    let words = b.binary_with(Binary::LShr, bytes, WORD.ilog2().into());
    let (has_share, threads) = (b.compare(Compare::ULt, rank, words), over_axes(b, Query::BlockSize, Binary::Mul));
    let (clears, threads) = (b.binary(Binary::And, has_one, has_share), b.resize(threads, Type::I64));
    b.if_then(clears, |b| {
        let slot = b.offset(runtime.buffer, start, 1);
        b.repeat(&[rank], |b, word| {
            let (place, next) = (b.offset(slot, word[0], WORD as u32), b.binary(Binary::Add, word[0], threads));
            b.store(place, zero);
            (b.compare(Compare::ULt, next, words), vec![next])
        });
    });
    b.emit(Op::Barrier, Type::Void, &[]);
    b.select(has_one, start, zero)
}

fn find_free(b: &mut Builder, runtime: Runtime) -> Value {
    let [zero, one] = [0, 1].map(|it| b.constant(Type::I32, it));
    let (slots, block) = (runtime.header(b, Header::Slots), b.binary_with(Binary::LShr, runtime.thread, RANK_BITS));
    let [slots, block] = [slots, block].map(|it| b.resize(it, Type::I32));
    b.repeat(&[zero, zero], |b, tried| {
        let index = b.binary(Binary::Add, block, tried[0]);
        let index = b.binary(Binary::URem, index, slots);
        let lock = lock(b, runtime, index);
        let holder = b.emit(Op::Atomic(Atomic::CompareExchange, Scope::Device), Type::I32, &[lock, zero, one]);
        let (is_taken, tries) = (b.compare(Compare::Ne, holder, zero), b.binary(Binary::Add, tried[0], one));
        let (may_try, number) = (b.compare_with(Compare::ULt, tries, MOST_TRIES), b.binary(Binary::Add, index, one));
        (b.binary(Binary::And, is_taken, may_try), vec![tries, b.select(is_taken, zero, number)])
    })[1]
}

/// One thread of a block that has a slot runs `conclude` first.
pub fn give_back(b: &mut Builder, runtime: Runtime, variable: u32, is_cpu: bool, conclude: impl FnOnce(&mut Builder)) {
    let release = |b: &mut Builder| {
        let number = field(b, variable, NUMBER);
        let number = b.load(Type::I32, number);
        let has_one = b.compare_with(Compare::Ne, number, 0);
        b.if_then(has_one, |b| {
            conclude(b);
            let (index, zero) = (b.binary_with(Binary::Sub, number, 1), b.constant(Type::I32, 0));
            let lock = lock(b, runtime, index);
            b.emit(Op::Atomic(Atomic::Exchange, Scope::Device), Type::I32, &[lock, zero]);
        });
    };
    if !is_cpu {
        let count = field(b, variable, ENDED_COUNT);
        return if_last_to_end(b, count, release);
    }
    // On a CPU all threads come here, and a fence for each would cost more than most kernels.
    b.emit(Op::Barrier, Type::Void, &[]);
    let is_first = is_first(b, runtime);
    b.if_then(is_first, |b| {
        b.emit(Op::Fence(Scope::Device), Type::Void, &[]);
        release(b);
    });
}

fn is_first(b: &mut Builder, runtime: Runtime) -> Value {
    let rank = runtime.rank(b);
    b.compare_with(Compare::Eq, rank, 0)
}
