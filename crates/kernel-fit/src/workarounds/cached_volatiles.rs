//! On some GPUs a `volatile` access goes no further than a multiprocessor's own cache, so one block never sees the flag
//! that another sets. A relaxed atomic access does.

use kernel_ir::{Atomic, Binary, Builder, Cast, Flags, Inst, Module, Op, Scope, Space, Type, Value};
use opencl_devices::Target;

pub fn run(module: &mut Module, target: &Target) {
    module.rewrite(|b, value| {
        let inst = b.function[value].clone();
        if !inst.flags.contains(Flags::VOLATILE) || b.ty(inst.args[0]) != Type::Ptr(Space::Global) {
            return None;
        }
        Some(access(b, inst, target))
    });
}

fn access(b: &mut Builder, inst: Inst, target: &Target) -> Value {
    let ty = inst.args.get(1).map_or(inst.ty, |&stored| b.ty(stored));
    if let Type::Vector { bits, lanes } = ty {
        return access_lanes(b, &inst, bits.into(), lanes, target);
    }
    let word = (ty.bits() == 32 || ty.bits() == 64 && target.int64_atomics).then(|| Type::int(ty.bits()));
    match (&inst.args[..], word) {
        (&[pointer], Some(word)) => {
            let bits = b.emit(Op::Atomic(Atomic::Load, Scope::Device), word, &[pointer]);
            b.cast(Cast::Bitcast, bits, ty)
        }
        (&[pointer], None) if ty.bits() < 32 => load_part(b, pointer, ty),
        (&[pointer, stored], Some(word)) => {
            let bits = b.cast(Cast::Bitcast, stored, word);
            b.emit(Op::Atomic(Atomic::Store, Scope::Device), Type::Void, &[pointer, bits])
        }
        // No atomic has this size.
        _ => {
            fence(b);
            let access = b.push(inst);
            fence(b);
            access
        }
    }
}

fn access_lanes(b: &mut Builder, whole: &Inst, bits: u32, lanes: u8, target: &Target) -> Value {
    let (align, ty) = (bits / 8, Type::int(bits));
    let part = |lane: u8| {
        let pointer = b.offset_by(whole.args[0], i64::from(lane) * i64::from(align));
        let part = match whole.args.get(1).map(|&stored| b.emit(Op::Lane(lane), ty, &[stored])) {
            Some(stored) => Inst::new(Op::Store { align }, Type::Void, &[pointer, stored]),
            None => Inst::new(Op::Load { align }, ty, &[pointer]),
        };
        access(b, Inst { flags: whole.flags, ..part }, target)
    };
    let parts = Vec::from_iter((0..lanes).map(part));
    if whole.ty == Type::Void { parts[0] } else { b.emit(Op::Pack, whole.ty, &parts) }
}

fn fence(b: &mut Builder) {
    b.emit(Op::Fence(Scope::Device), Type::Void, &[]);
}

/// From the word that holds it, which lies in the same allocation.
fn load_part(b: &mut Builder, pointer: Value, ty: Type) -> Value {
    let (address, zero) = (b.cast(Cast::PtrToInt, pointer, Type::I64), b.constant(Type::I64, 0));
    let place = b.binary_with(Binary::And, address, 3);
    let back = b.binary(Binary::Sub, zero, place);
    let start = b.offset(pointer, back, 1);
    let (word, place) =
        (b.emit(Op::Atomic(Atomic::Load, Scope::Device), Type::I32, &[start]), b.resize(place, Type::I32));
    let shift = b.binary_with(Binary::Shl, place, 3);
    let lowest = b.binary(Binary::LShr, word, shift);
    let bits = b.resize(lowest, Type::int(ty.bits()));
    b.cast(Cast::Bitcast, bits, ty)
}
