//! An opaque predicate: a branch that no compiler can know is never taken.

use kernel_ir::{BlockId, Builder, Cast, Compare, Function, Op, Query, Space, Type, Value};

const IMPOSSIBLE_DEPTH: u64 = 1 << 31;

/// Starts a block with a branch that would store what `stored` makes of some number.
pub fn insert(kernel: &mut Function, block: BlockId, stored: impl FnOnce(&mut Builder, Value) -> Value) {
    kernel.prepend(block, |b| {
        let depth = b.emit(Op::Query(Query::GridSize, 2), Type::I64, &[]);
        let is_impossible = b.compare_with(Compare::Eq, depth, IMPOSSIBLE_DEPTH);
        let store = |b: &mut Builder| {
            let (anywhere, number) = (b.cast(Cast::IntToPtr, depth, Type::Ptr(Space::Global)), stored(b, depth));
            b.store(anywhere, number);
            Vec::new()
        };
        b.if_else(is_impossible, store, |_| Vec::new());
    });
}

pub fn comes_first(kernel: &Function) -> bool {
    kernel[BlockId::ENTRY].terminator.operand().is_some_and(|condition| {
        matches!((kernel[condition].op, &kernel[condition].args[..]), (Op::Compare(Compare::Eq), &[depth, bound])
            if kernel[depth].op == Op::Query(Query::GridSize, 2) && kernel.as_constant(bound) == Some(IMPOSSIBLE_DEPTH))
    })
}
