//! Moves the constant of a 32-bit index into the address, where it costs nothing.
//!
//! `p[i + 1]` with an unsigned `i` may wrap, so a compiler works out each neighbour's address by itself. The launch
//! shows that it does not, for the reason that [`crate::optimise::cpu::split_indices`] gives.

use kernel_ir::{Binary, Flags, Function, Op, Type, simplify};

use crate::analysis::{Origins, small_index};
use crate::specialise::{Facts, SMALL};

pub fn run(function: &mut Function, facts: &Facts) {
    let origins = Origins::new(function);
    function.rewrite(|b, value| {
        let (Op::Offset { scale }, mut index) =
            (b.function[value].op, small_index(b.function, value, &origins, facts)?)
        else {
            return None;
        };
        if !b.function[value].flags.contains(Flags::IN_BOUNDS) {
            return None;
        }
        let mut displacement = 0;
        while let (Op::Binary(Binary::Add), &[x, y]) = (b.function[index].op, &b.function[index].args[..])
            && let Some(sum) = b.function.as_constant(y).map(|bits| displacement + Type::I32.signed(bits))
            && sum.unsigned_abs() < SMALL
        {
            (index, displacement) = (x, sum);
        }
        let base = b.offset(b.function[value].args[0], index, scale);
        if displacement == 0 {
            b.function[base].flags = Flags::IN_BOUNDS;
        }
        Some(b.offset_by(base, displacement * i64::from(scale)))
    });
    simplify::run(function);
}
