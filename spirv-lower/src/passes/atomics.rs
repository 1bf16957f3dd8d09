//! OpenCL has atomics only on words, and only in global and shared memory. On private memory, which no other thread
//! sees, they become plain accesses; on bytes and shorts, loops on the word around them.

use kernel_ir::{Atomic, Binary, Builder, Cast, Op, Scope, Space, Type, Value};

use super::Unit;
use crate::error::Refusal;

/// The target of atomic operations.
#[derive(Clone, Copy)]
pub struct AtomicObject {
    pub pointer: Value,
    pub ty: Type,
    pub scope: Scope,
}

impl AtomicObject {
    pub fn emit(self, b: &mut Builder, op: Atomic, operands: &[Value]) -> Value {
        let ty = if op == Atomic::Store { Type::Void } else { self.ty };
        b.emit(Op::Atomic(op, self.scope), ty, &[&[self.pointer], operands].concat())
    }

    /// Replaces the value with what `update` makes of it, and gives the old one.
    pub fn update_in_loop(self, b: &mut Builder, update: impl FnOnce(&mut Builder, Value) -> Value) -> Value {
        b.atomic_update((self.pointer, self.ty, self.scope), update)
    }
}

pub(super) fn run(unit: &mut Unit) -> Result<(), Refusal> {
    for function in &mut unit.module.functions {
        function.rewrite(|b, value| {
            let Op::Atomic(op, scope) = b.function[value].op else { return None };
            let args = b.function[value].args.clone();
            let (pointer, operands) = (args[0], &args[1..]);
            let ty = b.ty(operands.first().copied().unwrap_or(value));
            if b.ty(pointer) != Type::Ptr(Space::Private) {
                return (ty.bits() < 32).then(|| within_word(b, AtomicObject { pointer, ty, scope }, op, operands));
            }
            let old = b.load(ty, pointer);
            let new = b.atomic_effect(op, old, operands);
            b.store(pointer, new);
            Some(old)
        });
    }
    Ok(())
}

fn within_word(b: &mut Builder, narrow: AtomicObject, op: Atomic, operands: &[Value]) -> Value {
    let address = b.cast(Cast::PtrToInt, narrow.pointer, Type::I64);
    let (byte, zero) = (b.binary_with(Binary::And, address, 3), b.constant(Type::I64, 0));
    let back = b.binary(Binary::Sub, zero, byte);
    let word = AtomicObject { pointer: b.offset(narrow.pointer, back, 1), ty: Type::I32, ..narrow };
    let byte = b.resize(byte, Type::I32);
    let shift = b.binary_with(Binary::Shl, byte, 3);
    let field = |b: &mut Builder, whole: Value| {
        let lowered = b.binary(Binary::LShr, whole, shift);
        b.resize(lowered, narrow.ty)
    };
    let old = match op {
        Atomic::Load => word.emit(b, op, &[]),
        _ => word.update_in_loop(b, |b, whole| {
            let old = field(b, whole);
            let new = b.atomic_effect(op, old, operands);
            let flipped = b.binary(Binary::Xor, old, new);
            let flipped = b.resize(flipped, Type::I32);
            let placed = b.binary(Binary::Shl, flipped, shift);
            b.binary(Binary::Xor, whole, placed)
        }),
    };
    field(b, old)
}
