//! Keeps a function's variables in private memory, as a real call would save its caller's registers. Mesa's compiler for
//! AMD's GPUs takes memory for each value that is live in each block, which around a long callee comes to many gigabytes.

use kernel_ir::{BlockId, Cast, Function, Layout, Op, Space, Type};
use rustc_hash::FxHashMap;

use crate::opaque::hidden_zero;

/// Leaves the few vectors and tuples to be promoted.
pub fn demote(function: &mut Function) {
    let frame = function.add_to_entry(Op::Alloca(Layout::new(8, 8)), Type::Ptr(Space::Private));
    let mut start = frame;
    // At known places, the driver would promote them again.
    function.prepend(BlockId::ENTRY, |b| {
        let zero = hidden_zero(b, Type::I64);
        start = b.offset(frame, zero, 8);
    });
    let (mut offsets, mut size) = (FxHashMap::default(), 0u32);
    function.rewrite(|b, value| {
        let (variable, written) = match b.function[value].op {
            Op::GetVariable(id) => (id, None),
            Op::SetVariable(id) => (id, Some(b.function[value].args[0])),
            _ => return None,
        };
        let ty = b.ty(written.unwrap_or(value));
        let stored = stored_type(ty)?;
        let offset = *offsets.entry(variable).or_insert_with(|| {
            size = size.next_multiple_of(stored.bytes()) + stored.bytes();
            size - stored.bytes()
        });
        let place = b.offset_by(start, offset.into());
        let Some(written) = written else {
            let bits = b.load(stored, place);
            return Some(if ty == Type::Bool { b.resize(bits, ty) } else { b.cast(Cast::IntToPtr, bits, ty) });
        };
        let bits = if ty == Type::Bool { b.resize(written, stored) } else { b.cast(Cast::PtrToInt, written, stored) };
        Some(b.store(place, bits))
    });
    function[frame].op = Op::Alloca(Layout::new(size.next_multiple_of(8).max(8), 8));
}

fn stored_type(ty: Type) -> Option<Type> {
    match ty {
        Type::Bool => Some(Type::I8),
        Type::Ptr(_) => Some(Type::I64),
        _ => (ty.is_int() || ty.is_float()).then_some(ty),
    }
}
