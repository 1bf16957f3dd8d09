//! A copy into shared memory runs in the background on NVIDIA's GPUs since Ampere. Elsewhere it is done at once, and
//! then there is nothing to wait for.

use kernel_ir::{AsyncCopy, Binary, Builder, Compare, Module, Op, Space, Type, Value};
use opencl_devices::Target;

const OLDEST: u32 = 80;

/// To wait for more groups than was asked is always right.
const WAITS: [&str; 8] = [
    "cp.async.wait_group 0;",
    "cp.async.wait_group 1;",
    "cp.async.wait_group 2;",
    "cp.async.wait_group 3;",
    "cp.async.wait_group 4;",
    "cp.async.wait_group 5;",
    "cp.async.wait_group 6;",
    "cp.async.wait_group 7;",
];

pub fn are_native(target: &Target) -> bool {
    target.ptx >= Some(OLDEST)
}

pub fn run(module: &mut Module, are_native: bool) {
    module.rewrite(|b, value| {
        let inst = b.function[value].clone();
        let Op::Copy(op) = inst.op else { return None };
        let (text, args) = match op {
            // Shared memory may have overflowed into global memory.
            AsyncCopy::Start { bytes, .. } if !are_native || b.ty(inst.args[1]) != Type::Ptr(Space::Shared) => {
                copy(b, bytes.into(), inst.args[0], inst.args[1], inst.args[2]);
                return Some(value);
            }
            _ if !are_native => return Some(value),
            AsyncCopy::Start { bytes, is_cached } => {
                let is_whole = b.function.as_constant(inst.args[2]) == Some(bytes.into());
                (start(bytes, is_cached, is_whole), &inst.args[..if is_whole { 2 } else { 3 }])
            }
            AsyncCopy::Commit => ("cp.async.commit_group;", &[][..]),
            AsyncCopy::Wait => {
                let pending = b.function.as_constant(inst.args[0]).unwrap_or(0) as usize;
                (WAITS[pending.min(WAITS.len() - 1)], &[][..])
            }
        };
        Some(b.emit(Op::Ptx { text, pure: false }, Type::Void, args))
    });
}

fn start(bytes: u8, is_cached: bool, is_whole: bool) -> &'static str {
    match (bytes, is_cached, is_whole) {
        (4, _, true) => "cp.async.ca.shared.global [%1], [%0], 4;",
        (4, _, false) => "cp.async.ca.shared.global [%1], [%0], 4, %2;",
        (8, _, true) => "cp.async.ca.shared.global [%1], [%0], 8;",
        (8, _, false) => "cp.async.ca.shared.global [%1], [%0], 8, %2;",
        (_, true, true) => "cp.async.ca.shared.global [%1], [%0], 16;",
        (_, true, false) => "cp.async.ca.shared.global [%1], [%0], 16, %2;",
        (_, false, true) => "cp.async.cg.shared.global [%1], [%0], 16;",
        (_, false, false) => "cp.async.cg.shared.global [%1], [%0], 16, %2;",
    }
}

/// Reads no byte past `size`.
fn copy(b: &mut Builder, bytes: u32, source: Value, target: Value, size: Value) {
    let offsets = || (0..i64::from(bytes)).step_by(4);
    let align = |offset: i64| 1 << (offset | i64::from(bytes)).trailing_zeros();
    let read = |b: &mut Builder| {
        let word = |offset| {
            let place = b.offset_by(source, offset);
            b.emit(Op::Load { align: align(offset) }, Type::I32, &[place])
        };
        offsets().map(word).collect::<Vec<_>>()
    };
    let is_constant_whole = b.function.as_constant(size) == Some(bytes.into());
    let (is_whole, zero) = (b.compare_with(Compare::Eq, size, bytes.into()), b.constant(Type::I32, 0));
    let words = if is_constant_whole { read(b) } else { b.if_else(is_whole, read, |_| vec![zero; offsets().count()]) };
    for (offset, word) in offsets().zip(words) {
        let place = b.offset_by(target, offset);
        b.emit(Op::Store { align: align(offset) }, Type::Void, &[place, word]);
    }
    if is_constant_whole {
        return;
    }
    let last = b.binary_with(Binary::Sub, size, 1);
    let is_partial = b.compare_with(Compare::ULt, last, u64::from(bytes) - 1);
    let copy_bytes = |b: &mut Builder| {
        b.repeat(&[zero], |b, index| {
            let [from, to] = [source, target].map(|start| b.offset(start, index[0], 1));
            let byte = b.load(Type::I8, from);
            b.store(to, byte);
            let next = b.binary_with(Binary::Add, index[0], 1);
            (b.compare(Compare::ULt, next, size), vec![next])
        });
        Vec::new()
    };
    b.if_else(is_partial, copy_bytes, |_| Vec::new());
}
