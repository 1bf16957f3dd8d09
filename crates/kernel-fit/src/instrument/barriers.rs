//! Finds barriers that the threads of a block reach inconsistently.
//!
//! A slot's first two words hold the latest even and odd barrier, as its epoch and site. The third holds the earliest
//! end of a thread that may have passed one by, as its epoch, that site and its rank, inverted so that zero is none.

use kernel_ir::ssa::Variable;
use kernel_ir::{Atomic, Binary, Builder, Compare, Function, Op, Scope, Type, Value};

use super::buffer::{Mistake, Offsets, RANK_BITS, WORD};
use super::helpers::Runtime;
use super::races::LAST_EPOCH;

const SITE_BITS: u64 = 24;
const SITE_MASK: u64 = (1 << SITE_BITS) - 1;

/// What a thread knows of its own way.
pub struct Progress {
    pub epoch: Variable,
    /// One more than the site of the last [`super::probes::Probe::Bypassed`] since a barrier, or 0.
    pub bypassed: Variable,
    pub runtime: Runtime,
    pub offsets: Offsets,
    /// Where the slot lies in the buffer, or 0.
    pub slot: Value,
}

impl Progress {
    pub fn new(kernel: &mut Function, runtime: Runtime, offsets: Offsets, slot: Value) -> Self {
        let [epoch, bypassed] = [(); 2].map(|()| Variable::new(kernel, Type::I64));
        Self { epoch, bypassed, runtime, offsets, slot }
    }

    /// Gives the new epoch.
    pub fn advance(&self, b: &mut Builder) -> Value {
        let epoch = self.epoch.get(b);
        let next = b.binary_with(Binary::Add, epoch, 1);
        let next = b.binary_with(Binary::UMin, next, LAST_EPOCH);
        self.epoch.set(b, next);
        self.bypassed.clear(b);
        next
    }

    pub fn arrive(&self, b: &mut Builder, site: u64) {
        self.if_counting(b, |b, start, words| {
            let own = b.binary_with(Binary::Or, start, site);
            let epoch = self.epoch.get(b);
            let parity = b.binary_with(Binary::And, epoch, 1);
            let word = b.offset(words, parity, WORD as u32);
            let known = b.load(Type::I64, word);
            let is_news = b.compare(Compare::Ne, known, own);
            b.if_then(is_news, |b| {
                let seen = b.emit(Op::Atomic(Atomic::Exchange, Scope::Block), Type::I64, &[word, own]);
                let (differs, is_current) = (b.compare(Compare::Ne, seen, own), b.compare(Compare::ULe, start, seen));
                let is_wrong = b.binary(Binary::And, differs, is_current);
                b.if_then(is_wrong, |b| {
                    let record = b.constant(Type::I64, self.offsets.record(site, Mistake::OtherBarrier));
                    let other = b.binary_with(Binary::And, seen, SITE_MASK);
                    self.runtime.report(b, record, &[other]);
                });
            });
        });
    }

    pub fn end(&self, b: &mut Builder) {
        let bypassed = self.bypassed.get(b);
        let may_have = b.compare_with(Compare::Ne, bypassed, 0);
        b.if_then(may_have, |b| {
            self.if_counting(b, |b, start, words| {
                let (end, rank) = (b.binary(Binary::Or, start, bypassed), self.runtime.rank(b));
                let end = b.binary_with(Binary::Shl, end, RANK_BITS);
                let end = b.binary(Binary::Or, end, rank);
                let (earliest, inverted) = (b.offset_by(words, 2 * WORD as i64), b.not(end));
                b.emit(Op::Atomic(Atomic::UMax, Scope::Block), Type::I64, &[earliest, inverted]);
            })
        });
    }

    /// For the last thread: others have waited at a barrier after one had ended, which had gone past it.
    pub fn conclude(&self, b: &mut Builder) {
        let slot = b.offset(self.runtime.buffer, self.slot, 1);
        let [even, odd, inverted] = [0, 1, 2].map(|index| {
            let word = b.offset_by(slot, index * WORD as i64);
            b.emit(Op::Atomic(Atomic::Load, Scope::Block), Type::I64, &[word])
        });
        let (latest, ending) = (b.binary(Binary::UMax, even, odd), b.not(inverted));
        let end = b.binary_with(Binary::LShr, ending, RANK_BITS);
        let [end_epoch, epoch] = [end, latest].map(|it| b.binary_with(Binary::LShr, it, SITE_BITS));
        let [bypassed, site] = [end, latest].map(|it| b.binary_with(Binary::And, it, SITE_MASK));
        let (is_later, was_passed) =
            (b.compare(Compare::ULe, end_epoch, epoch), b.compare(Compare::ULt, site, bypassed));
        let is_wrong = b.binary(Binary::And, is_later, was_passed);
        b.if_then(is_wrong, |b| {
            let distance = b.binary_with(Binary::Mul, site, Offsets::SITE_BYTES);
            let record = b.binary_with(Binary::Add, distance, self.offsets.record(0, Mistake::MissedBarrier));
            let block = b.binary_with(Binary::And, self.runtime.thread, !0 << RANK_BITS);
            let rank = b.binary_with(Binary::And, ending, (1 << RANK_BITS) - 1);
            Runtime { thread: b.binary(Binary::Or, block, rank), ..self.runtime }.report(b, record, &[]);
        });
    }

    /// `act` gets the epoch above a site of 0, and the slot.
    fn if_counting(&self, b: &mut Builder, act: impl FnOnce(&mut Builder, Value, Value)) {
        let epoch = self.epoch.get(b);
        let (has_slot, counts) =
            (b.compare_with(Compare::Ne, self.slot, 0), b.compare_with(Compare::Ne, epoch, LAST_EPOCH));
        let is_counting = b.binary(Binary::And, has_slot, counts);
        b.if_then(is_counting, |b| {
            let (start, slot) =
                (b.binary_with(Binary::Shl, epoch, SITE_BITS), b.offset(self.runtime.buffer, self.slot, 1));
            act(b, start, slot);
        });
    }
}
