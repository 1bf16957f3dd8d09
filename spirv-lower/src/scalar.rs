//! Scalars in memory that the compiler lays out.

use kernel_ir::{Builder, Op, Space, Symbol, Type, Value};

/// The type of every pointer until spaces are inferred.
pub const FLAT: Type = Type::Ptr(Space::Flat);

/// Loads from the eight-byte slot with this index.
pub fn load_slot(b: &mut Builder, ty: Type, slots: Value, index: usize) -> Value {
    let pointer = b.offset_by(slots, 8 * index as i64);
    b.load_scalar(ty, pointer)
}

/// Stores to the eight-byte slot with this index.
pub fn store_slot(b: &mut Builder, slots: Value, index: usize, value: Value) {
    let pointer = b.offset_by(slots, 8 * index as i64);
    b.store_scalar(pointer, value);
}

/// A flat pointer, like every other before spaces are inferred.
pub fn address_of(b: &mut Builder, symbol: Symbol) -> Value {
    b.emit(Op::Symbol(symbol), FLAT, &[])
}
