//! Keeps a function's variables in private memory, as a real call would save its caller's registers. Mesa's compiler for
//! AMD's GPUs takes memory for each value that is live in each block, which around a long callee comes to many gigabytes.

use kernel_ir::{BlockId, Function, Layout, Op, Space, Type};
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
        let stored = Some(ty.stored()).filter(|it| it.is_int() || it.is_float())?;
        let offset = *offsets.entry(variable).or_insert_with(|| {
            size = size.next_multiple_of(stored.bytes()) + stored.bytes();
            size - stored.bytes()
        });
        let place = b.offset_by(start, offset.into());
        Some(match written {
            Some(written) => b.store_scalar(place, written),
            None => b.load_scalar(ty, place),
        })
    });
    function[frame].op = Op::Alloca(Layout::new(size.next_multiple_of(8).max(8), 8));
}
