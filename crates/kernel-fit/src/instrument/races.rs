//! Finds races on shared memory, and reads of what nothing has written there.
//!
//! Each granule has three cells, with the stamps of its last write and of two reads since. One read would not do, as
//! it may be the writer's own. Two accesses race if their stamps show different threads that have not synchronised.

use formats::check_log::Checks;
use kernel_ir::ssa::Variable;
use kernel_ir::{Atomic, Binary, Builder, Cast, Compare, Function, Op, Scope, Type, Value};

use super::bounds::Bounds;
use super::buffer::{Mistake, Offsets, RANK_BITS, WORD};
use super::helpers::{Helper, Runtime, load_word};
use super::slot::HEADER_BYTES;

pub const CELLS: u64 = 3;

/// Some bits of a stamp.
#[derive(Clone, Copy)]
struct Field {
    shift: u64,
    bits: u64,
}

const RANK: Field = Field { shift: 0, bits: RANK_BITS };
const IS_ATOMIC: Field = RANK.then(1);
/// Of the value that was written. Threads may all set one flag.
const DIGEST: Field = IS_ATOMIC.then(10);
const IS_SET: Field = DIGEST.then(1);
const SITE: Field = IS_SET.then(14);
/// See [`super::probes::Probe::WarpClock`].
const CLOCK: Field = SITE.then(12);
/// One more than the barriers that the thread has passed. The greatest is in order with everything.
const EPOCH: Field = CLOCK.then(16);
pub const LAST_EPOCH: u64 = EPOCH.most();

impl Field {
    const fn then(self, bits: u64) -> Self {
        Self { shift: self.shift + self.bits, bits }
    }

    const fn most(self) -> u64 {
        (1 << self.bits) - 1
    }

    const fn mask(self) -> u64 {
        self.most() << self.shift
    }
}

/// What a thread puts into each stamp: its rank, clock and epoch.
#[derive(Clone, Copy)]
pub struct Stamp(pub Variable);

impl Stamp {
    pub fn new(function: &mut Function) -> Self {
        Self(Variable::new(function, Type::I64))
    }

    pub fn site_of(stamp: u64) -> Option<usize> {
        Some(stamp >> SITE.shift & SITE.most()).filter(|&site| site != SITE.most()).map(|site| site as usize)
    }

    pub fn start_epoch(self, b: &mut Builder, runtime: Runtime, epoch: Value) {
        let (rank, epoch) =
            (b.binary_with(Binary::And, runtime.thread, RANK.mask()), b.binary_with(Binary::Shl, epoch, EPOCH.shift));
        let stamp = b.binary(Binary::Or, epoch, rank);
        self.0.set(b, stamp);
    }

    pub fn set_clock(self, b: &mut Builder, clock: Value) {
        let (stamp, clock) = (self.0.get(b), b.resize(clock, Type::I64));
        let (rest, clock) =
            (b.binary_with(Binary::And, stamp, !CLOCK.mask()), b.binary_with(Binary::UMin, clock, CLOCK.most()));
        let clock = b.binary_with(Binary::Shl, clock, CLOCK.shift);
        let stamp = b.binary(Binary::Or, rest, clock);
        self.0.set(b, stamp);
    }

    pub fn give_up(self, b: &mut Builder) {
        let stamp = self.0.get(b);
        let stamp = b.binary_with(Binary::Or, stamp, EPOCH.mask());
        self.0.set(b, stamp);
    }
}

/// An access to shared memory that is within its bounds.
pub struct Access {
    pub site: u64,
    pub bounds: Bounds,
    pub bytes: u64,
    pub reads: bool,
    pub writes: bool,
    pub is_atomic: bool,
    /// What a plain write stores.
    pub stored: Option<Value>,
    /// A warp runs it once at most, so its lanes have no order there.
    pub runs_once: bool,
}

pub struct Watcher {
    pub runtime: Runtime,
    pub offsets: Offsets,
    pub checks: Checks,
    pub granule: u64,
    pub warp_size: u32,
    /// Where the slot lies in the buffer.
    pub slot: Value,
    pub stamp: Stamp,
}

/// How bad two accesses are.
const IN_ORDER: u64 = 0;
const IN_STEP: u64 = 1;
const RACING: u64 = 2;

impl Watcher {
    pub fn watch(&self, b: &mut Builder, access: &Access) {
        let (own, zero) = (self.stamp_for(b, access), b.constant(Type::I64, 0));
        let place = b.binary(Binary::Add, access.bounds.shadow, access.bounds.offset);
        let granule = b.binary_with(Binary::LShr, place, self.granule.ilog2().into());
        let slot = b.offset(self.runtime.buffer, self.slot, 1);
        let slot = b.offset_by(slot, HEADER_BYTES as i64);
        let first = b.offset(slot, granule, (CELLS * WORD) as u32);
        // The state is the granule, the writes so far, and the worst rival with its gravity.
        let step = |b: &mut Builder, state: &[Value]| {
            let cells = b.offset(first, state[0], (CELLS * WORD) as u32);
            let (written, rivals) = self.visit(b, access, cells, own);
            let mut next = vec![
                b.binary_with(Binary::Add, state[0], 1),
                b.binary(Binary::Or, state[1], written),
                state[2],
                state[3],
            ];
            for rival in rivals {
                let gravity = self.gravity(b, access, own, rival);
                let is_worse = b.compare(Compare::ULt, next[3], gravity);
                (next[2], next[3]) = (b.select(is_worse, rival, next[2]), b.select(is_worse, gravity, next[3]));
            }
            (b.compare_with(Compare::ULt, next[0], access.bytes / self.granule), next)
        };
        let state = if access.bytes == self.granule { step(b, &[zero; 4]).1 } else { b.repeat(&[zero; 4], step) };

        let Bounds { offset, size, .. } = access.bounds;
        let record = |b: &mut Builder, mistake| b.constant(Type::I64, self.offsets.record(access.site, mistake));
        if self.checks.contains(Checks::UNWRITTEN) && access.reads {
            let is_unwritten = b.compare(Compare::Eq, state[1], zero);
            b.if_then(is_unwritten, |b| {
                let (record, cell) = (record(b, Mistake::Unwritten), b.cast(Cast::PtrToInt, first, Type::I64));
                // A write has seen the cell by an atomic, which no cache deceives.
                if access.writes {
                    return self.runtime.report(b, record, &[zero, offset, size]);
                }
                let mark = b.binary_with(Binary::Add, cell, IS_SET.shift / 8);
                self.runtime.call(b, Helper::ConfirmUnwritten, &[record, mark, zero, offset, size]);
            });
        }
        if self.checks.contains(Checks::RACES) {
            let is_wrong = b.compare_with(Compare::Ne, state[3], IN_ORDER);
            b.if_then(is_wrong, |b| {
                let (is_racing, records) = (
                    b.compare_with(Compare::Eq, state[3], RACING),
                    [Mistake::Race, Mistake::RaceInStep].map(|it| record(b, it)),
                );
                let record = b.select(is_racing, records[0], records[1]);
                self.runtime.report(b, record, &[state[2], offset, size]);
            });
        }
    }

    fn stamp_for(&self, b: &mut Builder, access: &Access) -> Value {
        let fixed =
            access.site.min(SITE.most()) << SITE.shift | u64::from(access.is_atomic) << IS_ATOMIC.shift | IS_SET.mask();
        let stamp = self.stamp.0.get(b);
        let stamp = b.binary_with(Binary::Or, stamp, fixed);
        let Some(stored) = access.stored.filter(|&it| b.ty(it).is_int() || b.ty(it).is_float()) else { return stamp };
        let bits = b.cast(Cast::Bitcast, stored, Type::int(b.ty(stored).bits()));
        let bits = b.resize(bits, Type::I64);
        // Fibonacci hashing, whose top bits depend on all of the value's.
        let mixed = b.binary_with(Binary::Mul, bits, 0x9e37_79b9_7f4a_7c15);
        let digest = b.binary_with(Binary::LShr, mixed, 64 - DIGEST.bits);
        let digest = b.binary_with(Binary::Shl, digest, DIGEST.shift);
        b.binary(Binary::Or, stamp, digest)
    }

    /// Leaves the stamp in a granule's cells. Gives the last write, and the accesses that this one may race with.
    fn visit(&self, b: &mut Builder, access: &Access, cells: Value, own: Value) -> (Value, Vec<Value>) {
        let finds_races = self.checks.contains(Checks::RACES);
        if access.writes {
            // The lanes of a CPU's vector would all load before any stores.
            let written = b.emit(Op::Atomic(Atomic::Exchange, Scope::Block), Type::I64, &[cells, own]);
            if !finds_races {
                return (written, Vec::new());
            }
            let difference = b.binary(Binary::Xor, written, own);
            let mut rival = written;
            if access.stored.is_some() {
                let (is_same, zero) =
                    (is_clear(b, difference, DIGEST.mask() | IS_ATOMIC.mask()), b.constant(Type::I64, 0));
                rival = b.select(is_same, zero, written);
            }
            return (written, vec![rival, load_word(b, cells, 1), load_word(b, cells, 2)]);
        }
        let written = load_word(b, cells, 0);
        if finds_races {
            let earlier = load_word(b, cells, 1);
            let (keeps_earlier, cell) =
                (self.are_unordered(b, own, earlier).0, [2, 1].map(|it| b.constant(Type::I64, it)));
            let cell = b.select(keeps_earlier, cell[0], cell[1]);
            let cell = b.offset(cells, cell, WORD as u32);
            b.store(cell, own);
        }
        (written, Vec::from_iter(finds_races.then_some(written)))
    }

    /// Also gives whether they are of one warp.
    fn are_unordered(&self, b: &mut Builder, own: Value, other: Value) -> (Value, Value) {
        let difference = b.binary(Binary::Xor, own, other);
        let warp = RANK.mask() & !u64::from(self.warp_size - 1);
        let [same_epoch, same_thread, same_warp, same_clock] =
            [EPOCH.mask(), RANK.mask(), warp, CLOCK.mask()].map(|mask| is_clear(b, difference, mask));
        let room = b.not(own);
        let [is_last_epoch, is_last_clock] = [EPOCH, CLOCK].map(|field| is_clear(b, room, field.mask()));
        let [other_epoch, other_clock] = [same_epoch, same_clock].map(|it| b.not(it));
        let clocks_order = b.binary(Binary::Or, other_clock, is_last_clock);
        let lanes_met = b.binary(Binary::And, same_warp, clocks_order);
        let is_ordered = [same_thread, is_last_epoch, lanes_met]
            .into_iter()
            .fold(other_epoch, |any, it| b.binary(Binary::Or, any, it));
        (b.not(is_ordered), same_warp)
    }

    fn gravity(&self, b: &mut Builder, access: &Access, own: Value, other: Value) -> Value {
        let (mut is_unordered, mut is_in_step) = self.are_unordered(b, own, other);
        if access.is_atomic {
            let is_plain = is_clear(b, other, IS_ATOMIC.mask());
            is_unordered = b.binary(Binary::And, is_unordered, is_plain);
        }
        if access.writes && access.runs_once {
            let difference = b.binary(Binary::Xor, own, other);
            let at_once = is_clear(b, difference, SITE.mask());
            let apart = b.not(at_once);
            is_in_step = b.binary(Binary::And, is_in_step, apart);
        }
        let [in_order, in_step, racing] = [IN_ORDER, IN_STEP, RACING].map(|it| b.constant(Type::I64, it));
        let gravity = b.select(is_in_step, in_step, racing);
        b.select(is_unordered, gravity, in_order)
    }
}

fn is_clear(b: &mut Builder, bits: Value, mask: u64) -> Value {
    let masked = b.binary_with(Binary::And, bits, mask);
    b.compare_with(Compare::Eq, masked, 0)
}
