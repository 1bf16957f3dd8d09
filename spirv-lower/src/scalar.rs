//! Any scalar in memory. kernel-ir loads and stores only numbers, so bools go as bytes and pointers as integers.

use kernel_ir::{Builder, Cast, Op, Space, Symbol, Type, Value};

/// The type of every pointer until spaces are inferred.
pub const FLAT: Type = Type::Ptr(Space::Flat);

pub fn load(b: &mut Builder, ty: Type, pointer: Value) -> Value {
    match ty {
        Type::Bool => {
            let byte = b.load(Type::I8, pointer);
            b.resize(byte, ty)
        }
        Type::Ptr(_) => {
            let address = b.load(Type::I64, pointer);
            b.cast(Cast::IntToPtr, address, ty)
        }
        _ => b.load(ty, pointer),
    }
}

pub fn store(b: &mut Builder, pointer: Value, value: Value) {
    let number = match b.ty(value) {
        Type::Bool => b.resize(value, Type::I8),
        Type::Ptr(_) => b.cast(Cast::PtrToInt, value, Type::I64),
        _ => value,
    };
    b.store(pointer, number);
}

/// Loads from the eight-byte slot with this index.
pub fn load_slot(b: &mut Builder, ty: Type, slots: Value, index: usize) -> Value {
    let pointer = b.offset_by(slots, 8 * index as i64);
    load(b, ty, pointer)
}

/// Stores to the eight-byte slot with this index.
pub fn store_slot(b: &mut Builder, slots: Value, index: usize, value: Value) {
    let pointer = b.offset_by(slots, 8 * index as i64);
    store(b, pointer, value);
}

/// A flat pointer, like every other before spaces are inferred.
pub fn address_of(b: &mut Builder, symbol: Symbol) -> Value {
    b.emit(Op::Symbol(symbol), FLAT, &[])
}
