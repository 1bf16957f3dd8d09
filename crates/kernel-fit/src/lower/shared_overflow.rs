//! Moves shared memory to global memory where the device has too little: HIP promises 64 KB, llvmpipe has 32, and our
//! emulation of warps needs some too.
//!
//! A grid may have any number of blocks, so each borrows a slot of a [`Pool`] while it runs. Its first work-item takes a
//! free one, and the last to end gives it back. Whoever holds a slot is running, so a wait for one ends.

use kernel_ir::canonicalise::join_returns;
use kernel_ir::{Atomic, Binary, BlockId, Builder, Cast, Compare, Flags, Layout, Module, Op, Query, Scope, Space};
use kernel_ir::{Terminator, Type, Value};
use opencl_devices::Target;

use crate::analysis::shared_bytes;
use crate::pipeline::Unit;
use crate::{Error, Extra};

const GLOBAL: Type = Type::Ptr(Space::Global);
/// What our own passes may add to a block's shared memory.
const ADDED_BYTES: u32 = 32 << 10;
/// Before each slot's contents. Its first word is zero while the slot is free.
const HEADER_BYTES: u32 = 256;

/// What stays in shared memory, in one variable.
const SLOT_ADDRESS: i64 = 0;
const ENDED_COUNT: i64 = 8;

/// Global memory that all kernels of a device share. It starts as zeros.
#[derive(Clone, Copy)]
pub struct Pool {
    slots: u32,
    slot_bytes: u32,
}

impl Pool {
    pub fn of(target: &Target) -> Self {
        let slot_bytes = target.shared.promised.saturating_add(ADDED_BYTES + HEADER_BYTES);
        Self { slots: (2 * target.compute_units).clamp(64, 512), slot_bytes }
    }

    pub fn bytes(self) -> usize {
        self.slots as usize * self.slot_bytes as usize
    }
}

/// A kernel that still takes dynamic shared memory is built again once a launch turns out not to fit.
pub fn is_needed(Unit { module, target, .. }: &Unit) -> bool {
    let kernel = module.kernel();
    let takes_argument = kernel.params().iter().any(|&param| kernel[param].ty == Type::Ptr(Space::Shared));
    !takes_argument && shared_bytes(module) > target.shared.fixed
}

pub fn run(unit: &mut Unit) -> Result<(), Error> {
    let (pool, needed) = (Pool::of(unit.target), shared_bytes(&unit.module));
    if needed > pool.slot_bytes - HEADER_BYTES {
        return Err(Error::SharedMemory { needed, available: pool.slot_bytes - HEADER_BYTES });
    }
    let memory = unit.add_parameter(Extra::OverflowPool);
    relocate(&mut unit.module);
    let kernel = unit.module.kernel_mut();
    let exit = join_returns(kernel);
    give_back(&mut kernel.at(exit));
    kernel.prepend(BlockId::ENTRY, |b| borrow(b, memory, pool));
    Ok(())
}

fn relocate(module: &mut Module) {
    let mut end = HEADER_BYTES;
    let place = |layout: &Layout| {
        end = end.next_multiple_of(layout.align) + layout.size;
        end - layout.size
    };
    let offsets = Vec::from_iter(module.shared.iter().map(place));
    module.shared = vec![Layout::new(16, 8)];
    for function in &mut module.functions {
        for inst in &mut function.values {
            inst.flags.remove(Flags::SHARED_ONLY);
            inst.ty = if inst.ty == Type::Ptr(Space::Shared) { GLOBAL } else { inst.ty };
        }
        function.result = if function.result == Type::Ptr(Space::Shared) { GLOBAL } else { function.result };
        function.rewrite(|b, value| {
            let Op::SharedVariable(index) = b.function[value].op else { return None };
            let slot = own_slot(b);
            Some(b.offset_by(slot, offsets[index as usize].into()))
        });
    }
}

fn state(b: &mut Builder, field: i64) -> Value {
    let start = b.emit(Op::SharedVariable(0), Type::Ptr(Space::Shared), &[]);
    b.offset_by(start, field)
}

fn own_slot(b: &mut Builder) -> Value {
    let field = state(b, SLOT_ADDRESS);
    let address = b.load(Type::I64, field);
    b.cast(Cast::IntToPtr, address, GLOBAL)
}

pub fn over_axes(b: &mut Builder, query: Query, op: Binary) -> Value {
    let [x, y, z] = [0, 1, 2].map(|axis| b.emit(Op::Query(query, axis), Type::I32, &[]));
    [y, z].into_iter().fold(x, |all, next| b.binary(op, all, next))
}

fn borrow(b: &mut Builder, memory: Value, pool: Pool) {
    let [zero, one] = [0, 1].map(|it| b.constant(Type::I32, it));
    let work_item = over_axes(b, Query::ThreadIndex, Binary::Or);
    let is_first = b.compare(Compare::Eq, work_item, zero);
    let take = |b: &mut Builder| {
        let (first_try, nowhere) = (over_axes(b, Query::BlockIndex, Binary::Add), b.constant(Type::I64, 0));
        let found = b.repeat(&[first_try, nowhere], |b, tried| {
            let index = b.binary_with(Binary::URem, tried[0], pool.slots.into());
            let bytes = b.binary_with(Binary::Mul, index, pool.slot_bytes.into());
            let slot = b.offset(memory, bytes, 1);
            let holder = b.emit(Op::Atomic(Atomic::CompareExchange, Scope::Device), Type::I32, &[slot, zero, one]);
            let next = vec![b.binary(Binary::Add, index, one), b.cast(Cast::PtrToInt, slot, Type::I64)];
            (b.compare(Compare::Ne, holder, zero), next)
        });
        for (field, value) in [(SLOT_ADDRESS, found[1]), (ENDED_COUNT, zero)] {
            let field = state(b, field);
            b.store(field, value);
        }
        Vec::new()
    };
    b.if_else(is_first, take, |_| Vec::new());
    b.emit(Op::Barrier, Type::Void, &[]);
}

fn give_back(b: &mut Builder) {
    let count = state(b, ENDED_COUNT);
    if_last_to_end(b, count, |b| {
        let (slot, zero) = (own_slot(b), b.constant(Type::I32, 0));
        b.emit(Op::Atomic(Atomic::Exchange, Scope::Device), Type::I32, &[slot, zero]);
    });
    b.terminate(Terminator::Return(None));
}

/// Counts the work-item as ended, in shared memory. A barrier would not do: on NVIDIA, threads may end while others
/// still wait at one.
pub fn if_last_to_end(b: &mut Builder, count: Value, build: impl FnOnce(&mut Builder)) {
    // No write may reach a slot after its next holder's.
    b.emit(Op::Fence(Scope::Device), Type::Void, &[]);
    let (one, work_items) = (b.constant(Type::I32, 1), over_axes(b, Query::BlockSize, Binary::Mul));
    let earlier = b.emit(Op::Atomic(Atomic::Add, Scope::Block), Type::I32, &[count, one]);
    let ended = b.binary(Binary::Add, earlier, one);
    let is_last = b.compare(Compare::Eq, ended, work_items);
    b.if_then(is_last, |b| build(b));
}
