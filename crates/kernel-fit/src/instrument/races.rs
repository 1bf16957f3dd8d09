//! Finds races on shared memory, and reads of what nothing has written there.
//!
//! Each granule has three cells, with the stamps of its last write and of two reads since. One read would not do, as
//! it may be the writer's own. Likewise a kernel with atomics has a fourth, for the last atomic of another warp. Two
//! accesses race if their stamps show different threads that have not synchronised.

use formats::check_log::Checks;
use kernel_ir::ssa::Variable;
use kernel_ir::{Atomic, Binary, Builder, Cast, Compare, Function, Op, Scope, Type, Value};

use super::bounds::Bounds;
use super::buffer::{Header, Mistake, Offsets, RANK_BITS, WORD};
use super::helpers::{Helper, Runtime};
use super::slot::HEADER_BYTES;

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
/// See [`super::taint`].
const IS_TAINTED: Field = IS_SET.then(1);
const SITE: Field = IS_TAINTED.then(13);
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
        let (rank, epoch) = (runtime.rank(b), b.binary_with(Binary::Shl, epoch, EPOCH.shift));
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
    /// That of [`Mistake::OutOfBounds`], which is the site's first.
    pub record: Value,
    pub bounds: Bounds,
    pub bytes: u64,
    pub reads: bool,
    pub writes: bool,
    pub is_atomic: bool,
    /// What a plain write stores.
    pub stored: Option<Value>,
    /// Whether that is tainted.
    pub taint: Option<Value>,
    /// A warp runs it once at most, so its lanes have no order there.
    pub runs_once: bool,
}

impl Access {
    /// `slot` is where that lies in the buffer, or 0. Gives the taint of what was in memory.
    pub fn watch(&self, b: &mut Builder, runtime: Runtime, slot: Value, stamp: Stamp) -> Value {
        let own = self.stamp(b, stamp);
        let [bytes, reads, runs_once] =
            [self.bytes, self.reads.into(), self.runs_once.into()].map(|it| b.constant(Type::I64, it));
        let Bounds { offset, size, shadow } = self.bounds;
        let helper = if self.writes { Helper::WatchWrite } else { Helper::WatchRead };
        let taint = runtime.call(b, helper, &[slot, own, self.record, offset, size, shadow, bytes, reads, runs_once]);
        b.compare_with(Compare::Ne, taint, 0)
    }

    fn stamp(&self, b: &mut Builder, stamp: Stamp) -> Value {
        let fixed =
            self.site.min(SITE.most()) << SITE.shift | u64::from(self.is_atomic) << IS_ATOMIC.shift | IS_SET.mask();
        let stamp = stamp.0.get(b);
        let mut stamp = b.binary_with(Binary::Or, stamp, fixed);
        if let Some(taint) = self.taint {
            let tainted = b.binary_with(Binary::Or, stamp, IS_TAINTED.mask());
            stamp = b.select(taint, tainted, stamp);
        }
        let Some(stored) = self.stored.filter(|&it| b.ty(it).is_int() || b.ty(it).is_float()) else { return stamp };
        let bits = b.cast(Cast::Bitcast, stored, Type::int(b.ty(stored).bits()));
        let bits = b.resize(bits, Type::I64);
        // Fibonacci hashing, whose top bits depend on all of the value's.
        let mixed = b.binary_with(Binary::Mul, bits, 0x9e37_79b9_7f4a_7c15);
        let digest = b.binary_with(Binary::LShr, mixed, 64 - DIGEST.bits);
        let digest = b.binary_with(Binary::Shl, digest, DIGEST.shift);
        b.binary(Binary::Or, stamp, digest)
    }
}

/// Builds the helpers that [`Access::watch`] calls.
#[derive(Clone, Copy)]
pub struct Watcher {
    pub checks: Checks,
    pub granule: u64,
    pub warp_size: u32,
    pub has_atomics: bool,
    /// The warps of a block run at once, as on a GPU.
    pub is_concurrent: bool,
}

/// How bad two accesses are.
const IN_ORDER: u64 = 0;
const IN_STEP: u64 = 1;
const RACING: u64 = 2;

impl Watcher {
    pub const PARAMETERS: usize = 9;

    pub fn cells(self) -> u32 {
        3 + u32::from(self.has_atomics)
    }

    pub fn build(self, b: &mut Builder, runtime: Runtime, params: &[Value], writes: bool) -> Value {
        let &[slot, own, record, offset, size, shadow, bytes, reads, runs_once] = params else { unreachable!() };
        let [has_slot, reads, runs_once] = [slot, reads, runs_once].map(|it| b.compare_with(Compare::Ne, it, 0));
        let watch = |b: &mut Builder| {
            let (place, zero) = (b.binary(Binary::Add, shadow, offset), b.constant(Type::I64, 0));
            let [start, count] = [place, bytes].map(|it| b.binary_with(Binary::LShr, it, self.granule.ilog2().into()));
            let slot = b.offset(runtime.buffer, slot, 1);
            let slot = b.offset_by(slot, HEADER_BYTES as i64);
            let (first, granules) = (b.offset(slot, start, WORD as u32), runtime.header(b, Header::Granules));
            // The state is the granule, the writes so far, and the worst rival with its gravity.
            let state = b.repeat(&[zero; 4], |b, state| {
                let write = b.offset(first, state[0], WORD as u32);
                let others = (1..self.cells()).map(|cell| b.offset(write, granules, cell * WORD as u32));
                let cells = Vec::from_iter([write].into_iter().chain(others));
                let (written, rivals) = if writes { self.write(b, &cells, own) } else { self.read(b, &cells, own) };
                let (next, written) =
                    (b.binary_with(Binary::Add, state[0], 1), b.binary(Binary::Or, state[1], written));
                let (mut worst, mut worst_gravity) = (state[2], state[3]);
                for rival in rivals.into_iter().filter(|_| self.checks.contains(Checks::RACES)) {
                    let gravity = self.gravity(b, own, rival, runs_once);
                    let is_worse = b.compare(Compare::ULt, worst_gravity, gravity);
                    (worst, worst_gravity) =
                        (b.select(is_worse, rival, worst), b.select(is_worse, gravity, worst_gravity));
                }
                (b.compare(Compare::ULt, next, count), vec![next, written, worst, worst_gravity])
            });

            let record_of =
                |b: &mut Builder, mistake| b.binary_with(Binary::Add, record, Offsets::within_site(mistake));
            let is_unwritten = b.compare(Compare::Eq, state[1], zero);
            if self.checks.contains(Checks::UNWRITTEN) {
                let is_wrong = b.binary(Binary::And, is_unwritten, reads);
                b.if_then(is_wrong, |b| {
                    let (record, cell) = (record_of(b, Mistake::Unwritten), b.cast(Cast::PtrToInt, first, Type::I64));
                    // A write has seen the cell by an atomic, which no cache deceives.
                    if writes {
                        return runtime.report(b, record, &[zero, offset, size]);
                    }
                    let mark = b.binary_with(Binary::Add, cell, IS_SET.shift / 8);
                    runtime.call(b, Helper::ConfirmUnwritten, &[record, mark, zero, offset, size]);
                });
            }
            let is_wrong = b.compare_with(Compare::Ne, state[3], IN_ORDER);
            b.if_then(is_wrong, |b| {
                let is_racing = b.compare_with(Compare::Eq, state[3], RACING);
                let [racing, in_step] = [Mistake::Race, Mistake::RaceInStep].map(|it| record_of(b, it));
                let record = b.select(is_racing, racing, in_step);
                runtime.report(b, record, &[state[2], offset, size]);
            });
            let (tainted, kept) = (b.constant(Type::I64, 1), b.binary_with(Binary::And, state[1], IS_TAINTED.mask()));
            vec![b.select(is_unwritten, tainted, kept)]
        };
        b.if_else(has_slot, watch, |b| vec![b.constant(Type::I64, 0)])[0]
    }

    /// Leaves the stamp in a granule's cells. Gives the last write, and the accesses that this one may race with.
    fn write(self, b: &mut Builder, cells: &[Value], own: Value) -> (Value, Vec<Value>) {
        // The lanes of a CPU's vector would all load before any stores.
        let written = exchange(b, cells[0], own);
        let (difference, zero) = (b.binary(Binary::Xor, written, own), b.constant(Type::I64, 0));
        let is_same = is_clear(b, difference, DIGEST.mask() | IS_ATOMIC.mask());
        let mut rivals = vec![b.select(is_same, zero, written)];
        rivals.extend(cells[1..].iter().map(|&cell| b.load(Type::I64, cell)));
        if let Some(&displaced) = cells.get(3) {
            let (is_foreign, is_plain) = (self.is_foreign(b, own, written), is_clear(b, written, IS_ATOMIC.mask()));
            let is_atomic = b.not(is_plain);
            let is_kept = b.binary(Binary::And, is_foreign, is_atomic);
            b.if_then(is_kept, |b| _ = b.store(displaced, written));
        }
        (written, rivals)
    }

    /// Likewise. It leaves its stamp before it looks, as a write does, so that of two at once one sees the other.
    fn read(self, b: &mut Builder, cells: &[Value], own: Value) -> (Value, Vec<Value>) {
        if self.checks.contains(Checks::RACES) {
            let earlier = b.load(Type::I64, cells[1]);
            let (keeps_earlier, _) = self.are_unordered(b, own, earlier);
            let store = |b: &mut Builder, cell| {
                b.store(cell, own);
                Vec::new()
            };
            if self.is_concurrent {
                let replace = |b: &mut Builder| vec![exchange(b, cells[1], own); 2];
                let stamps = b.if_else(keeps_earlier, |_| vec![earlier, own], replace);
                self.keep_second_read(b, cells[2], own, stamps[0], stamps[1]);
            } else {
                b.if_else(keeps_earlier, |b| store(b, cells[2]), |b| store(b, cells[1]));
            }
        }
        let writes = Vec::from_iter(cells[..1].iter().chain(&cells[3..]).map(|&cell| b.load(Type::I64, cell)));
        (writes[0], writes)
    }

    /// `left_over` is `own` or `other`, whichever the first cell does not hold. The two cells are to show two warps.
    fn keep_second_read(self, b: &mut Builder, cell: Value, own: Value, other: Value, left_over: Value) {
        let (is_unordered, same_warp) = self.are_unordered(b, own, other);
        b.if_then(is_unordered, |b| {
            let second = b.load(Type::I64, cell);
            let is_foreign = self.is_foreign(b, own, second);
            let stays = b.binary(Binary::And, same_warp, is_foreign);
            let goes = b.not(stays);
            b.if_then(goes, |b| _ = b.store(cell, left_over));
        });
    }

    /// Whether `other` is from another warp, since the last barrier.
    fn is_foreign(self, b: &mut Builder, own: Value, other: Value) -> Value {
        let (is_unordered, same_warp) = self.are_unordered(b, own, other);
        let other_warp = b.not(same_warp);
        b.binary(Binary::And, is_unordered, other_warp)
    }

    /// Also gives whether they are of one warp.
    fn are_unordered(self, b: &mut Builder, own: Value, other: Value) -> (Value, Value) {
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

    fn gravity(self, b: &mut Builder, own: Value, other: Value, runs_once: Value) -> Value {
        let (is_unordered, same_warp) = self.are_unordered(b, own, other);
        let (both, difference) = (b.binary(Binary::And, own, other), b.binary(Binary::Xor, own, other));
        let (one_is_plain, same_site) = (is_clear(b, both, IS_ATOMIC.mask()), is_clear(b, difference, SITE.mask()));
        let (conflicts, at_once) =
            (b.binary(Binary::And, is_unordered, one_is_plain), b.binary(Binary::And, same_site, runs_once));
        let [in_order, in_step, racing] = [IN_ORDER, IN_STEP, RACING].map(|it| b.constant(Type::I64, it));
        let within_warp = b.select(at_once, racing, in_step);
        let gravity = b.select(same_warp, within_warp, racing);
        b.select(conflicts, gravity, in_order)
    }
}

fn exchange(b: &mut Builder, cell: Value, stamp: Value) -> Value {
    b.emit(Op::Atomic(Atomic::Exchange, Scope::Block), Type::I64, &[cell, stamp])
}

fn is_clear(b: &mut Builder, bits: Value, mask: u64) -> Value {
    let masked = b.binary_with(Binary::And, bits, mask);
    b.compare_with(Compare::Eq, masked, 0)
}
