//! Hides a value from a driver's optimiser.

use kernel_ir::{Binary, Builder, Op, Query, Type, Value};

/// The same integer, seen through a zero that no compiler can know.
pub fn opaque(b: &mut Builder, value: Value) -> Value {
    let depth = b.emit(Op::Query(Query::GridSize, 2), Type::I64, &[]);
    let zero = b.binary_with(Binary::LShr, depth, 31);
    let zero = b.resize(zero, b.ty(value));
    b.binary(Binary::Xor, value, zero)
}
