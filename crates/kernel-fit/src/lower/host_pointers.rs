//! Lets a kernel follow the host's pointers to pinned and managed memory, where the device has that at other addresses.
//! The runtime translates arguments, but cannot find the pointers that lie in memory.
//!
//! Pointers keep the program's addresses, so that they can be compared and stored. Each access looks its address up in
//! an [`AddressTable`], unless one test shows that it lies outside all of that.

use std::ops::Range;

use kernel_ir::{AsyncCopy, Binary, BlockId, Builder, Cast, Compare, Function, Module, Op, Space, Type, Value};

use crate::Extra;
use crate::analysis::Origins;
use crate::pipeline::Unit;

const GLOBAL: Type = Type::Ptr(Space::Global);
const WORD: u32 = 8;
/// The words of the header, and of each entry.
const ROW: u32 = 3;

/// Rows of three words. The first has the lowest address, the distance to the highest, and the number of entries. Each
/// entry has a range's start, its size, and what to add.
pub struct AddressTable(pub Vec<u64>);

impl AddressTable {
    /// Of ranges that do not overlap, each with the address at which the device has it. `None` if there are none.
    pub fn new(mut entries: Vec<(Range<u64>, u64)>) -> Option<Self> {
        entries.sort_by_key(|(range, _)| range.start);
        let (low, high) = (entries.first()?.0.start, entries.last()?.0.end);
        let rows = entries.iter().flat_map(|(it, place)| [it.start, it.end - it.start, place.wrapping_sub(it.start)]);
        Some(Self([low, high - low, entries.len() as u64].into_iter().chain(rows).collect()))
    }
}

/// Whether the program could tell at which address the kernel has an argument. Comparing pointers with each other, or
/// with null, does not show it.
pub fn shows_addresses(module: &Module) -> bool {
    module.functions.iter().any(|function| {
        let is_address = |value: Value| {
            function[value].op == Op::Cast(Cast::PtrToInt) && function[function[value].args[0]].ty == GLOBAL
        };
        let is_harmless = |value: Value| {
            matches!(function[value].op, Op::Compare(_) | Op::Binary(Binary::Sub))
                && function[value].args.iter().all(|&arg| is_address(arg) || function.as_constant(arg) == Some(0))
        };
        let operands = function.body().filter(|&it| !is_harmless(it)).flat_map(|it| function[it].args.iter().copied());
        operands.chain(function.blocks.iter().flat_map(|block| block.terminator.uses())).any(is_address)
    })
}

pub fn run(unit: &mut Unit) {
    // Arguments that are passed as integers have the program's addresses too.
    let origins = (!unit.facts.integer_pointers).then(|| Origins::new(unit.module.kernel()));
    let table = unit.add_parameter(Extra::AddressTable);
    let (kernel, callees) = unit.module.functions.split_first_mut().expect("there is a kernel");
    translate(kernel, table, |pointer| origins.as_ref().is_none_or(|origins| origins.of(pointer).has_others()));
    for callee in callees {
        let table = callee.add_param(BlockId::ENTRY, GLOBAL);
        translate(callee, table, |_| true);
    }
}

fn translate(function: &mut Function, table: Value, may_be_foreign: impl Fn(Value) -> bool) {
    let mut bounds = [table; 2];
    function.prepend(BlockId::ENTRY, |b| bounds = [0, 1].map(|column| word(b, table, column)));
    function.rewrite(|b, value| {
        match b.function[value].op {
            Op::Call(_) => b.function[value].args.push(table),
            Op::Load { .. } | Op::Store { .. } | Op::Atomic(..) | Op::Copy(AsyncCopy::Start { .. })
                if !bounds.contains(&value) =>
            {
                let pointer = b.function[value].args[0];
                if b.ty(pointer) == GLOBAL && may_be_foreign(pointer) {
                    let (address, zero) = (b.cast(Cast::PtrToInt, pointer, Type::I64), b.constant(Type::I64, 0));
                    let is_near = is_within(b, address, bounds);
                    let distance = b.if_else(is_near, |b| vec![look_up(b, table, address)], |_| vec![zero])[0];
                    b.function[value].args[0] = b.offset(pointer, distance, 1);
                }
            }
            _ => {}
        }
        None
    });
}

fn word(b: &mut Builder, row: Value, column: u32) -> Value {
    let field = b.offset_by(row, (column * WORD).into());
    b.load(Type::I64, field)
}

fn is_within(b: &mut Builder, address: Value, [start, size]: [Value; 2]) -> Value {
    let offset = b.binary(Binary::Sub, address, start);
    b.compare(Compare::ULt, offset, size)
}

/// The index of the last of `count` rows that starts at or below an address, or else 0, by a binary search.
pub fn find_row(b: &mut Builder, rows: Value, count: Value, address: Value) -> Value {
    let first = b.constant(Type::I64, 0);
    b.repeat(&[first, count], |b, state| {
        let half = b.binary_with(Binary::LShr, state[1], 1);
        let (middle, left) = (b.binary(Binary::Add, state[0], half), b.binary(Binary::Sub, state[1], half));
        let row = b.offset(rows, middle, ROW * WORD);
        let start = word(b, row, 0);
        let is_reached = b.compare(Compare::ULe, start, address);
        (b.compare_with(Compare::Ne, left, 1), vec![b.select(is_reached, middle, state[0]), left])
    })[0]
}

/// What to add.
fn look_up(b: &mut Builder, table: Value, address: Value) -> Value {
    let (rows, count) = (b.offset_by(table, (ROW * WORD).into()), word(b, table, 2));
    let index = find_row(b, rows, count, address);
    let row = b.offset(rows, index, ROW * WORD);
    let [start, size, distance] = [0, 1, 2].map(|column| word(b, row, column));
    let (is_inside, zero) = (is_within(b, address, [start, size]), b.constant(Type::I64, 0));
    b.select(is_inside, distance, zero)
}
