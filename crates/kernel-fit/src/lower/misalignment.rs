//! AMD's GPUs take an access at any address, and HIP code has come to count on that: `*(float4 *)(floats + 1)`. Other
//! GPUs fault, or drop the lowest bits.

use kernel_ir::{Binary, Builder, Cast, Function, Module, Op, Type, Value};

use crate::analysis::Origins;
use crate::specialise::Misalignment;

/// A CPU takes it too, except by the instructions that its compiler picks once it is promised 16 bytes. The others are
/// as fast.
pub fn promise_less(module: &mut Module) {
    module.most_alignment = Some(8);
}

/// For a GPU: makes the accesses that a launch leaves misaligned in parts that are aligned.
pub fn split(kernel: &mut Function, Misalignment { pointers, alignment }: Misalignment) {
    let origins = Origins::new(kernel);
    kernel.rewrite(|b, value| {
        let pointer = *b.function[value].args.first()?;
        let is_access = matches!(b.function[value].op, Op::Load { .. } | Op::Store { .. });
        let is_affected = is_access && origins.of(pointer).intersects(pointers);
        let bytes = is_affected.then(|| b.function.accessed_bytes(&b.function[value]))?;
        let (Op::Load { align } | Op::Store { align }) = &mut b.function[value].op else { return None };
        *align = alignment.min(*align).max(bytes);
        (bytes > alignment).then(|| in_parts(b, value, bytes, alignment))
    });
}

fn in_parts(b: &mut Builder, access: Value, bytes: u32, part_bytes: u32) -> Value {
    let (inst, part) = (b.function[access].clone(), Type::int(part_bytes * 8));
    let stored = inst.args.get(1).copied();
    let ty = stored.map_or(inst.ty, |it| b.ty(it));
    let (word, count) = match ty {
        Type::Vector { bits, lanes } => (Type::int(bits.into()), lanes.into()),
        _ => (Type::int(bytes * 8), 1),
    };
    let part = if word.bits() < part.bits() { word } else { part };
    let mut words = match stored {
        Some(vector) if count > 1 => b.unpack(vector),
        Some(number) => vec![b.cast(Cast::Bitcast, number, word)],
        None => vec![b.constant(word, 0); count],
    };
    let mut last = access;
    for first in (0..bytes).step_by(part.bytes() as usize) {
        let (pointer, shift) = (b.offset_by(inst.args[0], first.into()), u64::from(first % word.bytes() * 8));
        let whole = &mut words[(first / word.bytes()) as usize];
        if stored.is_some() {
            let bits = b.binary_with(Binary::LShr, *whole, shift);
            let bits = b.resize(bits, part);
            last = b.store(pointer, bits);
        } else {
            last = b.load(part, pointer);
            let bits = b.resize(last, word);
            let bits = b.binary_with(Binary::Shl, bits, shift);
            *whole = b.binary(Binary::Or, *whole, bits);
        }
        b.function[last].flags = inst.flags;
    }
    match stored {
        Some(_) => last,
        None if count > 1 => b.pack(&words),
        None => b.cast(Cast::Bitcast, words[0], ty),
    }
}
