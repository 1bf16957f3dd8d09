//! Hides a value from a driver's optimiser.

use kernel_ir::{Binary, Builder, Cast, Op, Query, Type, Value};

/// A zero that no compiler can know.
pub fn hidden_zero(b: &mut Builder, ty: Type) -> Value {
    let depth = b.emit(Op::Query(Query::GridSize, 2), Type::I64, &[]);
    let zero = b.binary_with(Binary::LShr, depth, 31);
    b.resize(zero, ty)
}

/// The same integer, seen through such a zero.
pub fn opaque(b: &mut Builder, value: Value) -> Value {
    let zero = hidden_zero(b, b.ty(value));
    b.binary(Binary::Xor, value, zero)
}

/// Hides an instruction's operand, which may be a float.
pub fn hide_operand(b: &mut Builder, value: Value, place: usize) {
    let operand = b.function[value].args[place];
    let bits = b.cast(Cast::Bitcast, operand, Type::int(b.ty(operand).bits()));
    let hidden = opaque(b, bits);
    b.function[value].args[place] = b.cast(Cast::Bitcast, hidden, b.ty(operand));
}
