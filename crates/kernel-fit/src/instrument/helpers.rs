//! The functions that checked code calls. They stand apart so
//! that each access grows by only a few instructions.

use kernel_ir::{Atomic, Binary, BlockId, Builder, Cast, Compare, Function, FunctionId, Op, Scope, Space};
use kernel_ir::{Terminator, Type, Value};

use super::bounds::Bounds;
use super::buffer::{Extent, Header, Mistake, Offsets, RANK_BITS, ROW, WORD};
use super::races::Watcher;
use crate::lower::host_pointers::find_row;

pub const GLOBAL: Type = Type::Ptr(Space::Global);
/// What stands for the address of an access's mark, if it must not be carried out.
pub const REFUSED: u64 = 0;
/// Likewise, if it may be, and has none.
pub const UNMARKED: u64 = 1;

/// In the order in which they follow the module's own functions: callers first.
#[derive(Clone, Copy)]
pub enum Helper {
    /// See [`super::races::Access::watch`].
    WatchRead,
    WatchWrite,
    /// `[record, address, offset, size, bytes, alignment]`: the mark for a global access that failed its own bounds.
    Resolve,
    /// `[record, mark, address, offset, size]`: reports a read, unless its mark was only stale in a cache.
    ConfirmUnwritten,
    /// `[address]`: where the row of the table lies that starts at or below it.
    FindRow,
    /// `[record, details…]`
    Report,
}

/// What each function of a checked kernel has at hand.
#[derive(Clone, Copy)]
pub struct Runtime {
    pub buffer: Value,
    /// The thread's number in the grid.
    pub thread: Value,
    pub first_helper: u32,
}

impl Runtime {
    /// Takes the first two as parameters.
    pub fn passed_to(function: &mut Function, first_helper: u32) -> Self {
        let [buffer, thread] = [GLOBAL, Type::I64].map(|ty| function.add_param(BlockId::ENTRY, ty));
        Self { buffer, thread, first_helper }
    }

    pub fn call(self, b: &mut Builder, helper: Helper, args: &[Value]) -> Value {
        let ty = if matches!(helper, Helper::ConfirmUnwritten | Helper::Report) { Type::Void } else { Type::I64 };
        let callee = FunctionId(self.first_helper + helper as u32);
        b.emit(Op::Call(callee), ty, &[&[self.buffer, self.thread], args].concat())
    }

    /// The thread's, in its block.
    pub fn rank(self, b: &mut Builder) -> Value {
        b.binary_with(Binary::And, self.thread, (1 << RANK_BITS) - 1)
    }

    pub fn header(self, b: &mut Builder, field: Header) -> Value {
        load_word(b, self.buffer, field as u64)
    }

    /// The bounds of the allocation that an address lies in, or of one that it lies past.
    pub fn look_up(self, b: &mut Builder, address: Value) -> Bounds {
        let place = self.call(b, Helper::FindRow, &[address]);
        let row = b.offset(self.buffer, place, 1);
        let [start, size, shadow] = [0, 1, 2].map(|column| load_word(b, row, column));
        Bounds { offset: b.binary(Binary::Sub, address, start), size, shadow }
    }

    /// Missing details are zero.
    pub fn report(self, b: &mut Builder, record: Value, details: &[Value]) {
        let zero = b.constant(Type::I64, 0);
        let [x, y, z] = std::array::from_fn(|index| details.get(index).copied().unwrap_or(zero));
        self.call(b, Helper::Report, &[record, x, y, z]);
    }
}

pub fn load_word(b: &mut Builder, start: Value, index: u64) -> Value {
    let place = b.offset_by(start, (index * WORD) as i64);
    b.load(Type::I64, place)
}

/// The address of the mark for the start of these bounds, or [`UNMARKED`].
pub fn mark_of(b: &mut Builder, bounds: Bounds) -> Value {
    let index = b.binary_with(Binary::LShr, bounds.offset, Extent::MARKED_BYTES.ilog2().into());
    let (mark, unmarked) = (b.binary(Binary::Add, bounds.shadow, index), b.constant(Type::I64, UNMARKED));
    let has_none = b.compare_with(Compare::Eq, bounds.shadow, 0);
    b.select(has_none, unmarked, mark)
}

/// The record for an access that is refused, given the one for [`Mistake::OutOfBounds`].
pub fn refusal(b: &mut Builder, record: Value, is_inside: Value) -> Value {
    let misaligned = b.binary_with(Binary::Add, record, Offsets::within_site(Mistake::Misaligned));
    b.select(is_inside, misaligned, record)
}

/// Takes a helper's own parameters, and gives its result.
type Body<'a> = dyn Fn(&mut Builder, Runtime, &[Value]) -> Option<Value> + 'a;

/// One for each [`Helper`]. The first two are only called if there is a watcher, and are inlined if `are_few`.
pub fn build(first_helper: u32, watcher: Option<Watcher>, are_few: bool) -> [Function; 6] {
    let define = |name: &str, count: usize, body: &Body| {
        let mut function = Function::new(name, Type::Void);
        let runtime = Runtime::passed_to(&mut function, first_helper);
        let params = Vec::from_iter((0..count).map(|_| function.add_param(BlockId::ENTRY, Type::I64)));
        let mut b = function.at(BlockId::ENTRY);
        let result = body(&mut b, runtime, &params);
        b.terminate(Terminator::Return(result));
        (function.result, function.inline) = (result.map_or(Type::Void, |it| function[it].ty), Some(false));
        function
    };
    let watch = |name, writes| {
        let mut function =
            define(name, Watcher::PARAMETERS, &|b, runtime, params| Some(watcher?.build(b, runtime, params, writes)));
        function.inline = Some(are_few);
        function
    };
    [
        watch("watch_read", false),
        watch("watch_write", true),
        define("resolve", 6, &resolve),
        define("confirm_unwritten", 5, &confirm_unwritten),
        define("find_row", 1, &find_table_row),
        define("report", 4, &report),
    ]
}

/// A pointer may rightly lead into another allocation than it came from, as those do that count from 1.
fn resolve(b: &mut Builder, runtime: Runtime, params: &[Value]) -> Option<Value> {
    let &[record, address, offset, size, bytes, alignment] = params else { unreachable!() };
    let found = runtime.look_up(b, address);
    let is_inside = found.hold(b, bytes);
    let low_bits = b.binary_with(Binary::Sub, alignment, 1);
    let excess = b.binary(Binary::And, address, low_bits);
    let is_aligned = b.compare_with(Compare::Eq, excess, 0);
    let is_right = b.binary(Binary::And, is_inside, is_aligned);
    let refuse = |b: &mut Builder| {
        let record = refusal(b, record, is_inside);
        runtime.report(b, record, &[address, offset, size]);
        vec![b.constant(Type::I64, REFUSED)]
    };
    Some(b.if_else(is_right, |b| vec![mark_of(b, found)], refuse)[0])
}

fn confirm_unwritten(b: &mut Builder, runtime: Runtime, params: &[Value]) -> Option<Value> {
    let &[record, mark, ref details @ ..] = params else { unreachable!() };
    let (word, byte) = (b.binary_with(Binary::And, mark, !3), b.binary_with(Binary::And, mark, 3));
    let word = b.cast(Cast::IntToPtr, word, GLOBAL);
    let marks = b.emit(Op::Atomic(Atomic::Load, Scope::Device), Type::I32, &[word]);
    let (marks, shift) = (b.resize(marks, Type::I64), b.binary_with(Binary::Shl, byte, 3));
    let own = b.binary(Binary::LShr, marks, shift);
    let own = b.binary_with(Binary::And, own, 0xff);
    let is_unwritten = b.compare_with(Compare::Eq, own, 0);
    b.if_then(is_unwritten, |b| runtime.report(b, record, details));
    None
}

fn find_table_row(b: &mut Builder, runtime: Runtime, params: &[Value]) -> Option<Value> {
    let (start, rows) = (runtime.header(b, Header::Table), runtime.header(b, Header::Rows));
    let table = b.offset(runtime.buffer, start, 1);
    let index = find_row(b, table, rows, params[0]);
    let distance = b.binary_with(Binary::Mul, index, ROW * WORD);
    Some(b.binary(Binary::Add, start, distance))
}

fn report(b: &mut Builder, runtime: Runtime, params: &[Value]) -> Option<Value> {
    let (record, one) = (b.offset(runtime.buffer, params[0], 1), b.constant(Type::I32, 1));
    let count = b.offset_by(record, 4);
    let earlier = b.emit(Op::Atomic(Atomic::Add, Scope::Device), Type::I32, &[count, one]);
    let is_first = b.compare_with(Compare::Eq, earlier, 0);
    b.if_then(is_first, |b| {
        let has_findings = b.offset_by(runtime.buffer, (Header::HasFindings as u64 * WORD) as i64);
        [record, has_findings].into_iter().for_each(|flag| _ = b.store(flag, one));
        for (index, &word) in (1..).zip([runtime.thread].iter().chain(&params[1..])) {
            let place = b.offset_by(record, index * WORD as i64);
            b.store(place, word);
        }
    });
    None
}
