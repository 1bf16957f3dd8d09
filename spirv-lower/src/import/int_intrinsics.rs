//! LLVM's integer intrinsics, for any width.

use kernel_ir::{Binary, Builder, Compare, Unary, Value};

use super::function::{Lane, Translator};
use super::int::Int;
use super::parts::{self, Parts};
use super::{Result, float};
use crate::llvm;

fn binary_named(name: &str) -> Option<Binary> {
    Some(match name {
        "umin" => Binary::UMin,
        "umax" => Binary::UMax,
        "smin" => Binary::SMin,
        "smax" => Binary::SMax,
        "add" => Binary::Add,
        "sub" => Binary::Sub,
        "mul" => Binary::Mul,
        "and" => Binary::And,
        "or" => Binary::Or,
        "xor" => Binary::Xor,
        _ => return None,
    })
}

/// Reads a name such as "sadd": the operation, and whether it is signed.
fn signed_binary_named(name: &str) -> Option<(Binary, bool)> {
    Some((binary_named(name.strip_prefix(['s', 'u'])?)?, name.starts_with('s')))
}

impl<'m> Translator<'_, 'm> {
    /// `words` is the intrinsic's name after "llvm.", split at the dots. `None` if it is not one of these.
    pub fn int_intrinsic(&mut self, call: llvm::Value<'m>, words: &[&str]) -> Result<Option<Parts>> {
        match *words {
            ["ctpop", ..] => self.on_ints(call, |b, x| x[0].count(b, Unary::Popcount)),
            ["ctlz", ..] => self.on_ints(call, |b, x| x[0].count(b, Unary::LeadingZeros)),
            ["cttz", ..] => self.on_ints(call, |b, x| x[0].count(b, Unary::TrailingZeros)),
            ["bswap", ..] => self.on_ints(call, |b, x| swap_bytes(b, &x[0])),
            ["bitreverse", ..] => self.on_ints(call, |b, x| reverse_bits(b, &x[0])),
            [name @ ("fshl" | "fshr"), ..] => self.on_ints(call, |b, x| funnel_shift(b, x, name == "fshl")),
            ["abs", ..] => self.on_ints(call, |b, x| {
                let negative = x[0].is_negative(b);
                x[0].negated_if(b, negative)
            }),
            [name @ ("scmp" | "ucmp"), ..] => {
                let bits = self.importer.layout.bits(call.ty().lanes().0);
                let less = if name == "scmp" { Compare::SLt } else { Compare::ULt };
                self.on_ints(call, |b, x| three_way(b, x, less, bits))
            }
            [name @ ("fptosi" | "fptoui"), "sat", ..] => {
                let bits = self.importer.layout.bits(call.ty().lanes().0);
                let convert =
                    |b: &mut Builder, x: &[Lane]| float::to_int(b, x[0].value(), name == "fptosi", bits).into_parts(b);
                self.map_lanes(call.arguments(), convert).map(Some)
            }
            [name, "sat", ..] if let Some((op, signed)) = signed_binary_named(name) => {
                self.on_ints(call, |b, x| saturating(b, op, signed, x))
            }
            [name, "with", "overflow", ..] if let Some((op, signed)) = signed_binary_named(name) => {
                let mut overflows = Parts::new();
                let results = self.on_ints(call, |b, x| {
                    let (result, overflow) = checked(b, op, signed, x);
                    overflows.push(overflow);
                    result
                })?;
                Ok(results.map(|results| results.into_iter().chain(overflows).collect()))
            }
            ["vector", "reduce", name, ..] if let Some(op) = binary_named(name) => {
                let mut total: Option<Int> = None;
                self.on_ints(call, |b, x| {
                    let next = total.as_ref().map_or_else(|| x[0].clone(), |total| total.binary(b, op, &x[0]));
                    total.insert(next).clone()
                })?;
                Ok(total.map(|total| total.into_parts(&mut self.b)))
            }
            [name, ..] if let Some(op) = binary_named(name) => self.on_ints(call, |b, x| x[0].binary(b, op, &x[1])),
            _ => Ok(None),
        }
    }

    fn on_ints(
        &mut self,
        call: llvm::Value<'m>,
        mut each: impl FnMut(&mut Builder, &[Int]) -> Int,
    ) -> Result<Option<Parts>> {
        let result = self.map_lanes(call.arguments(), |b, lanes| {
            let ints: Vec<Int> = lanes.iter().map(|lane| lane.int(b)).collect();
            each(b, &ints).into_parts(b)
        });
        result.map(Some)
    }
}

fn swap_bytes(b: &mut Builder, x: &Int) -> Int {
    let bytes: Vec<Int> = (0..x.bits / 8).rev().map(|index| x.field(b, 8 * index, 8)).collect();
    parts::concatenate(b, &bytes)
}

fn reverse_bits(b: &mut Builder, x: &Int) -> Int {
    let padded = x.resize(b, x.bits.next_multiple_of(8));
    let mut reversed = swap_bytes(b, &padded);
    for limb in &mut reversed.limbs {
        for (shift, mask) in [(4, 0x0f0f_0f0f_0f0f_0f0f), (2, 0x3333_3333_3333_3333), (1, 0x5555_5555_5555_5555)] {
            let (low, high) = (b.binary_with(Binary::And, *limb, mask), b.binary_with(Binary::LShr, *limb, shift));
            let (raised, lowered) = (b.binary_with(Binary::Shl, low, shift), b.binary_with(Binary::And, high, mask));
            *limb = b.binary(Binary::Or, raised, lowered);
        }
    }
    reversed.field(b, padded.bits - x.bits, x.bits)
}

/// `x` holds the high half, the low half and the amount.
fn funnel_shift(b: &mut Builder, x: &[Int], left: bool) -> Int {
    let bits = i64::from(x[0].bits);
    let amount = match x[0].bits.is_power_of_two() {
        true => x[2].binary_with(b, Binary::And, bits - 1),
        false => x[2].binary_with(b, Binary::URem, bits),
    };
    let rest = amount.constant(b, bits - 1).binary(b, Binary::Sub, &amount);
    // The other half moves in two steps, since a shift by the whole width is undefined.
    let (high, low) = if left {
        (x[0].binary(b, Binary::Shl, &amount), x[1].shift_by(b, Binary::LShr, 1).binary(b, Binary::LShr, &rest))
    } else {
        (x[0].shift_by(b, Binary::Shl, 1).binary(b, Binary::Shl, &rest), x[1].binary(b, Binary::LShr, &amount))
    };
    high.binary(b, Binary::Or, &low)
}

fn three_way(b: &mut Builder, x: &[Int], less: Compare, bits: u32) -> Int {
    let flags = [x[1].compare(b, less, &x[0]), x[0].compare(b, less, &x[1])];
    let [above, below] = flags.map(|flag| Int::new(b, 1, &[flag]).resize(b, bits));
    above.binary(b, Binary::Sub, &below)
}

/// The wrapped result of `Add`, `Sub` or `Mul`, and whether it overflowed.
fn checked(b: &mut Builder, op: Binary, signed: bool, x: &[Int]) -> (Int, Value) {
    let result = x[0].binary(b, op, &x[1]);
    let overflow = match (op, signed) {
        (Binary::Add, false) => result.compare(b, Compare::ULt, &x[0]),
        (Binary::Sub, false) => x[0].compare(b, Compare::ULt, &x[1]),
        _ => {
            let [left, right, wrapped] = [&x[0], &x[1], &result].map(|it| it.resize_as(b, 2 * it.bits, signed));
            left.binary(b, op, &right).compare(b, Compare::Ne, &wrapped)
        }
    };
    (result, overflow)
}

fn saturating(b: &mut Builder, op: Binary, signed: bool, x: &[Int]) -> Int {
    let (result, overflow) = checked(b, op, signed, x);
    let limit = if signed {
        // The largest number, or the smallest if the first operand is negative.
        let largest = result.constant(b, -1).shift_by(b, Binary::LShr, 1);
        x[0].shift_by(b, Binary::AShr, result.bits - 1).binary(b, Binary::Xor, &largest)
    } else {
        result.constant(b, if op == Binary::Add { -1 } else { 0 })
    };
    Int::select(b, overflow, &limit, &result)
}
