//! The floating-point conversions that kernel-ir lacks: those of bfloat16, which is held as its bits, and those of
//! integers that are not 32 or 64 bits wide.

use kernel_ir::{Binary, Builder, Cast, Compare, Math, Op, Type, Unary, Value};

use super::int::Int;

/// The part type of a bfloat16.
pub const BFLOAT: Type = Type::I16;

pub fn bits_of(b: &mut Builder, x: Value) -> Value {
    b.cast(Cast::Bitcast, x, Type::int(b.ty(x).bits()))
}

/// How many bits the fraction of a part type has, and the bias of its exponent.
pub fn format(ty: Type) -> (u32, i64) {
    match ty {
        Type::F16 => (10, 15),
        Type::F32 => (23, 127),
        Type::F64 => (52, 1023),
        _ => (7, 127),
    }
}

/// The bits of positive infinity.
pub fn infinity(ty: Type) -> u64 {
    let (fraction, bias) = format(ty);
    (2 * bias as u64 + 1) << fraction
}

/// Between any two floating-point part types, rounded once.
pub fn resize(b: &mut Builder, x: Value, to: Type) -> Value {
    match (b.ty(x), to) {
        (from, to) if from == to => x,
        (BFLOAT, _) => {
            let wide = b.resize(x, Type::I32);
            let raised = b.binary_with(Binary::Shl, wide, 16);
            let float = b.cast(Cast::Bitcast, raised, Type::F32);
            resize(b, float, to)
        }
        (from, BFLOAT) => {
            let float = if from == Type::F64 { narrow_to_odd(b, x) } else { resize(b, x, Type::F32) };
            round_to_bfloat(b, float)
        }
        _ => b.cast(Cast::FloatResize, x, to),
    }
}

/// A 16-bit value as a float; others as they are.
pub fn at_least_float(b: &mut Builder, x: Value) -> Value {
    if b.ty(x).bits() == 16 { resize(b, x, Type::F32) } else { x }
}

/// A half as it is, since kernel-ir has its arithmetic; a bfloat16 as a float.
pub fn for_arithmetic(b: &mut Builder, x: Value) -> Value {
    if b.ty(x) == BFLOAT { resize(b, x, Type::F32) } else { x }
}

fn round_to_bfloat(b: &mut Builder, x: Value) -> Value {
    let bits = bits_of(b, x);
    let upper = b.binary_with(Binary::LShr, bits, 16);
    let odd = b.binary_with(Binary::And, upper, 1);
    let below_half = b.binary_with(Binary::Add, bits, 0x7fff);
    let carried = b.binary(Binary::Add, below_half, odd);
    let (rounded, quiet) = (b.binary_with(Binary::LShr, carried, 16), b.binary_with(Binary::Or, upper, 0x40));
    let is_nan = b.compare(Compare::FNe, x, x);
    let result = b.select(is_nan, quiet, rounded);
    b.resize(result, BFLOAT)
}

/// A double as a float whose last bit says whether anything was lost, so that rounding it further is right.
fn narrow_to_odd(b: &mut Builder, x: Value) -> Value {
    let nearest = b.cast(Cast::FloatResize, x, Type::F32);
    let back = b.cast(Cast::FloatResize, nearest, Type::F64);
    let (size, rounded_size) = (b.math(Math::Fabs, &[x]), b.math(Math::Fabs, &[back]));
    let flags = [b.compare(Compare::FLt, size, rounded_size), b.compare(Compare::FNe, x, back)];
    let [went_up, inexact] = flags.map(|flag| b.resize(flag, Type::I32));
    let bits = bits_of(b, nearest);
    let truncated = b.binary(Binary::Sub, bits, went_up);
    let odd = b.binary(Binary::Or, truncated, inexact);
    b.cast(Cast::Bitcast, odd, Type::F32)
}

/// The bits of `x` as a double. Where `x` only widens a float, as C does for printf, this uses no double, so that
/// devices without them can print.
pub fn bits_as_double(b: &mut Builder, x: Value) -> Value {
    let is_widened = b.ty(x) == Type::F64 && b.function[x].op == Op::Cast(Cast::FloatResize);
    let narrow = if is_widened { b.function[x].args[0] } else { x };
    if b.ty(narrow) == Type::F64 {
        return bits_of(b, x);
    }
    let float = at_least_float(b, narrow);
    let bits = bits_of(b, float);
    let bits = Int::of(b, bits).resize(b, 64);
    let size = bits.binary_with(b, Binary::And, 0x7fff_ffff);
    let sign = bits.binary(b, Binary::Xor, &size).shift_by(b, Binary::Shl, 32);
    // A subnormal float is a normal double: shift its leading one to the place of the hidden one.
    let shift = size.count(b, Unary::LeadingZeros).binary_with(b, Binary::Sub, 40).binary_with(b, Binary::SMax, 0);
    let is_finite = size.compare_with(b, Compare::ULt, infinity(Type::F32) as i64);
    let (finite_step, special_step) = (size.constant(b, 1023 - 127), size.constant(b, 2047 - 255));
    let exponent_step = Int::select(b, is_finite, &finite_step, &special_step).binary(b, Binary::Sub, &shift);
    let exponent_step = exponent_step.shift_by(b, Binary::Shl, 52);
    let wide = size.binary(b, Binary::Shl, &shift).shift_by(b, Binary::Shl, 29).binary(b, Binary::Add, &exponent_step);
    let is_zero = size.compare_with(b, Compare::Eq, 0);
    Int::select(b, is_zero, &size, &wide).binary(b, Binary::Or, &sign).limbs[0]
}

pub fn from_int(b: &mut Builder, x: &Int, signed: bool, to: Type) -> Value {
    let via = if to == Type::F64 { to } else { Type::F32 };
    // A float holds every integer that is finite as a half, but not every one that is finite as a bfloat16.
    let float = if x.bits <= 64 && to != BFLOAT {
        let word = x.resize_as(b, if x.bits <= 32 { 32 } else { 64 }, signed).limbs[0];
        b.cast(if signed { Cast::SignedToFloat } else { Cast::UnsignedToFloat }, word, via)
    } else {
        let x = x.resize_as(b, x.bits.max(64), signed);
        from_leading_bits(b, &x, signed, if to == BFLOAT { 24 } else { 64 }, via)
    };
    resize(b, float, to)
}

/// Converts the `kept` leading bits, the last of which says whether any bit below was set, and scales the result.
fn from_leading_bits(b: &mut Builder, x: &Int, signed: bool, kept: u32, to: Type) -> Value {
    let negative = if signed { x.is_negative(b) } else { b.constant(Type::Bool, 0) };
    let size = x.negated_if(b, negative);
    let zeros = size.binary_with(b, Binary::Or, 1).count(b, Unary::LeadingZeros);
    let normalised = size.binary(b, Binary::Shl, &zeros);
    let dropped = x.bits - kept;
    let inexact = normalised.resize(b, dropped).compare_with(b, Compare::Ne, 0);
    let (leading, sticky) = (normalised.field(b, dropped, 64).limbs[0], b.resize(inexact, Type::I64));
    let word = b.binary(Binary::Or, leading, sticky);
    let exponent = x.constant(b, dropped.into()).binary(b, Binary::Sub, &zeros).resize(b, 32).limbs[0];
    let unscaled = b.cast(Cast::UnsignedToFloat, word, to);
    let scaled = b.math(Math::Ldexp, &[unscaled, exponent]);
    let negated = b.emit(Op::Unary(Unary::FNeg), to, &[scaled]);
    b.select(negative, negated, scaled)
}

pub fn to_int(b: &mut Builder, x: Value, signed: bool, bits: u32) -> Int {
    let x = at_least_float(b, x);
    if bits <= 64 {
        // GPUs have no narrower conversion, and truncate that of 32 bits.
        let cast = if signed { Cast::FloatToSigned } else { Cast::FloatToUnsigned };
        let word = b.cast(cast, x, if bits <= 32 { Type::I32 } else { Type::I64 });
        return Int::of(b, word).resize(b, bits);
    }
    let (fraction_bits, bias) = format(b.ty(x));
    let raw = bits_of(b, x);
    let raw = Int::of(b, raw);
    let exponent = raw.field(b, fraction_bits, raw.bits - 1 - fraction_bits).resize(b, bits);
    let left = exponent.binary_with(b, Binary::Sub, bias + i64::from(fraction_bits));
    let right = left.constant(b, 0).binary(b, Binary::Sub, &left).binary_with(b, Binary::SMin, 63);
    let significand = raw.resize(b, fraction_bits).resize(b, bits).binary_with(b, Binary::Or, 1 << fraction_bits);
    let (small, large) = (significand.binary(b, Binary::LShr, &right), significand.binary(b, Binary::Shl, &left));
    let (is_small, negative) = (left.is_negative(b), raw.is_negative(b));
    Int::select(b, is_small, &small, &large).negated_if(b, negative)
}
