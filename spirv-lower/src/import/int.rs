//! Integers of any width, on the four widths that OpenCL has.
//!
//! Up to 64 bits, one limb of the next larger type holds the number; beyond, 64-bit limbs do, lowest first. Bits past
//! the width are always zero. For 8, 16, 32 and 64 bits, each operation here is the one plain instruction.

use kernel_ir::{Binary, Builder, Compare, Op, Type, Unary, Value};
use smallvec::smallvec;

use super::parts::{self, Parts};

#[derive(Clone)]
pub struct Int {
    pub bits: u32,
    pub limbs: Parts,
}

impl Int {
    pub fn limb_type(bits: u32) -> Type {
        Type::int(bits.next_power_of_two().clamp(8, 64))
    }

    /// From the parts of an LLVM integer, of which an `i1` is a bool.
    pub fn new(b: &mut Builder, bits: u32, parts: &[Value]) -> Self {
        Self { bits, limbs: parts.iter().map(|&part| b.resize(part, Self::limb_type(bits))).collect() }
    }

    pub fn of(b: &Builder, value: Value) -> Self {
        Self { bits: b.ty(value).bits(), limbs: smallvec![value] }
    }

    pub fn into_parts(self, b: &mut Builder) -> Parts {
        if self.bits == 1 { smallvec![b.compare_with(Compare::Ne, self.limbs[0], 0)] } else { self.limbs }
    }

    /// A constant of the same width, sign-extended.
    pub fn constant(&self, b: &mut Builder, value: i64) -> Self {
        let word = |index: u32| {
            let word = if index == 0 { value } else { value >> 63 };
            word as u64 & (u64::MAX >> (64 * (index + 1)).saturating_sub(self.bits))
        };
        let limbs = (0..self.limbs.len() as u32).map(|index| b.constant(Self::limb_type(self.bits), word(index)));
        Self { bits: self.bits, limbs: limbs.collect() }
    }

    pub fn is_native(&self) -> bool {
        self.bits == Self::limb_type(self.bits).bits()
    }

    fn spare_bits(&self) -> u32 {
        Self::limb_type(self.bits).bits() * self.limbs.len() as u32 - self.bits
    }

    /// A number of this width, from limbs whose spare bits may be set.
    fn wrap(&self, b: &mut Builder, limbs: Parts) -> Self {
        Self { bits: self.bits, limbs }.with_spare_bits_cleared(b)
    }

    fn with_spare_bits_cleared(mut self, b: &mut Builder) -> Self {
        let (spare, top) = (self.spare_bits(), self.limbs.len() - 1);
        if spare > 0 {
            self.limbs[top] = b.binary_with(Binary::And, self.limbs[top], Self::limb_type(self.bits).mask() >> spare);
        }
        self
    }

    /// The limbs, with the sign copied into the spare bits if `signed`.
    fn extended(&self, b: &mut Builder, signed: bool) -> Parts {
        let (mut limbs, spare, top) = (self.limbs.clone(), self.spare_bits().into(), self.limbs.len() - 1);
        if signed && spare > 0 {
            let raised = b.binary_with(Binary::Shl, limbs[top], spare);
            limbs[top] = b.binary_with(Binary::AShr, raised, spare);
        }
        limbs
    }

    pub fn resize(&self, b: &mut Builder, bits: u32) -> Self {
        self.resize_as(b, bits, false)
    }

    pub fn resize_as(&self, b: &mut Builder, bits: u32, signed: bool) -> Self {
        let (ty, count, signed) = (Self::limb_type(bits), bits.div_ceil(64) as usize, signed && bits > self.bits);
        let mut limbs = self.extended(b, signed);
        limbs.truncate(count);
        limbs[0] = if signed { b.resize_signed(limbs[0], ty) } else { b.resize(limbs[0], ty) };
        if limbs.len() < count {
            let fill = fill_limb(b, &limbs, signed);
            limbs.resize(count, fill);
        }
        let resized = Self { bits, limbs };
        if signed || bits < self.bits { resized.with_spare_bits_cleared(b) } else { resized }
    }

    /// The `bits` bits from `position` up.
    pub fn field(&self, b: &mut Builder, position: u32, bits: u32) -> Self {
        self.shift_by(b, Binary::LShr, position).resize(b, bits)
    }

    pub fn select(b: &mut Builder, condition: Value, if_true: &Self, if_false: &Self) -> Self {
        Self { bits: if_true.bits, limbs: parts::select(b, condition, &if_true.limbs, &if_false.limbs) }
    }

    pub fn compare(&self, b: &mut Builder, op: Compare, other: &Self) -> Value {
        let signed = matches!(op, Compare::SLt | Compare::SLe);
        let (x, y) = (self.extended(b, signed), other.extended(b, signed));
        if let (&[x], &[y]) = (&x[..], &y[..]) {
            return b.compare(op, x, y);
        }
        // A higher limb decides wherever the two differ.
        let mut result = b.constant(Type::Bool, matches!(op, Compare::Eq | Compare::ULe | Compare::SLe).into());
        for index in 0..x.len() {
            let limb_op = if signed && index + 1 < x.len() { Compare::ULt } else { op };
            let (differ, verdict) =
                (b.compare(Compare::Ne, x[index], y[index]), b.compare(limb_op, x[index], y[index]));
            result = b.select(differ, verdict, result);
        }
        result
    }

    pub fn compare_with(&self, b: &mut Builder, op: Compare, value: i64) -> Value {
        let other = self.constant(b, value);
        self.compare(b, op, &other)
    }

    pub fn is_negative(&self, b: &mut Builder) -> Value {
        self.compare_with(b, Compare::SLt, 0)
    }

    pub fn negated_if(&self, b: &mut Builder, condition: Value) -> Self {
        let negated = self.constant(b, 0).binary(b, Binary::Sub, self);
        Self::select(b, condition, &negated, self)
    }

    pub fn binary_with(&self, b: &mut Builder, op: Binary, value: i64) -> Self {
        let other = self.constant(b, value);
        self.binary(b, op, &other)
    }

    pub fn shift_by(&self, b: &mut Builder, op: Binary, amount: u32) -> Self {
        if amount == 0 { self.clone() } else { self.binary_with(b, op, amount.into()) }
    }

    /// Any integer operation but the high multiplications.
    pub fn binary(&self, b: &mut Builder, op: Binary, other: &Self) -> Self {
        use Binary::*;
        let signed = matches!(op, SDiv | SRem | AShr | SMin | SMax);
        let (x, y) = (self.extended(b, signed), other.extended(b, signed && op != AShr));
        let limbs = match op {
            _ if x.len() == 1 => smallvec![b.binary(op, x[0], y[0])],
            And | Or | Xor => x.iter().zip(&y).map(|(&x, &y)| b.binary(op, x, y)).collect(),
            Add | Sub => add_or_subtract(b, op, &x, &y),
            Mul => multiply(b, &x, &y),
            Shl | LShr | AShr => shift(b, op, x, y[0]),
            UMin | UMax | SMin | SMax => {
                let less = self.compare(b, if signed { Compare::SLt } else { Compare::ULt }, other);
                if matches!(op, UMin | SMin) { parts::select(b, less, &x, &y) } else { parts::select(b, less, &y, &x) }
            }
            UDiv | URem => self.divide(b, op, other).limbs,
            SDiv | SRem => {
                let (x_negative, y_negative) = (self.is_negative(b), other.is_negative(b));
                let (x, y) = (self.negated_if(b, x_negative), other.negated_if(b, y_negative));
                let negative = if op == SDiv { b.binary(Xor, x_negative, y_negative) } else { x_negative };
                x.divide(b, if op == SDiv { UDiv } else { URem }, &y).negated_if(b, negative).limbs
            }
            _ => unreachable!("{op:?} is not an operation of LLVM's integers"),
        };
        if matches!(op, And | Or | Xor | LShr) { Self { bits: self.bits, limbs } } else { self.wrap(b, limbs) }
    }

    /// `UDiv` or `URem` of several limbs.
    fn divide(&self, b: &mut Builder, op: Binary, divisor: &Self) -> Self {
        let high_bits = self.binary(b, Binary::Or, divisor).shift_by(b, Binary::LShr, 64);
        let is_short = high_bits.compare_with(b, Compare::Eq, 0);
        let short = |b: &mut Builder| {
            let result = b.binary(op, self.limbs[0], divisor.limbs[0]);
            Self::of(b, result).resize(b, self.bits).limbs.to_vec()
        };
        let limbs = b.if_else(is_short, short, |b| self.divide_bit_by_bit(b, op, divisor).limbs.to_vec());
        Self { bits: self.bits, limbs: limbs.into() }
    }

    fn divide_bit_by_bit(&self, b: &mut Builder, op: Binary, divisor: &Self) -> Self {
        let count = self.limbs.len();
        let int = |limbs: &[Value]| Self { bits: self.bits, limbs: limbs[..count].into() };
        let (zero, steps) = (self.constant(b, 0), b.constant(Type::I32, self.bits.into()));
        // The dividend leaves the quotient's place at the top as the quotient enters at the bottom.
        let last = b.repeat(&[&self.limbs[..], &zero.limbs, &[steps]].concat(), |b, state| {
            let (quotient, remainder) = (int(state), int(&state[count..]));
            let overflows = remainder.is_negative(b);
            let next_bit = quotient.shift_by(b, Binary::LShr, self.bits - 1);
            let remainder = remainder.shift_by(b, Binary::Shl, 1).binary(b, Binary::Or, &next_bit);
            let reaches = divisor.compare(b, Compare::ULe, &remainder);
            let fits = b.binary(Binary::Or, overflows, reaches);
            let reduced = remainder.binary(b, Binary::Sub, divisor);
            let remainder = Self::select(b, fits, &reduced, &remainder);
            let digit = Self::new(b, 1, &[fits]).resize(b, self.bits);
            let quotient = quotient.shift_by(b, Binary::Shl, 1).binary(b, Binary::Or, &digit);
            let steps = b.binary_with(Binary::Sub, state[2 * count], 1);
            (b.compare_with(Compare::Ne, steps, 0), [&quotient.limbs[..], &remainder.limbs, &[steps]].concat())
        });
        int(if op == Binary::UDiv { &last } else { &last[count..] })
    }

    /// `Popcount`, `LeadingZeros` or `TrailingZeros`.
    pub fn count(&self, b: &mut Builder, op: Unary) -> Self {
        let ty = Self::limb_type(self.bits);
        let mut limbs = self.limbs.clone();
        if op == Unary::TrailingZeros {
            limbs.reverse();
        }
        let mut total = b.emit(Op::Unary(op), ty, &[limbs[0]]);
        for &limb in &limbs[1..] {
            // The zeros counted so far go on only through a limb that is all zeros.
            if op != Unary::Popcount {
                let (is_zero, zero) = (b.compare_with(Compare::Eq, limb, 0), b.constant(ty, 0));
                total = b.select(is_zero, total, zero);
            }
            let count = b.emit(Op::Unary(op), ty, &[limb]);
            total = b.binary(Binary::Add, total, count);
        }
        total = match (op, self.spare_bits()) {
            (Unary::LeadingZeros, spare @ 1..) => b.binary_with(Binary::Sub, total, spare.into()),
            (Unary::TrailingZeros, 1..) => b.binary_with(Binary::UMin, total, self.bits.into()),
            _ => total,
        };
        Self::of(b, total).resize(b, self.bits)
    }
}

/// What lies above the highest limb.
fn fill_limb(b: &mut Builder, limbs: &[Value], signed: bool) -> Value {
    if signed { b.binary_with(Binary::AShr, limbs[limbs.len() - 1], 63) } else { b.constant(Type::I64, 0) }
}

fn add_or_subtract(b: &mut Builder, op: Binary, x: &[Value], y: &[Value]) -> Parts {
    let step = |b: &mut Builder, x: Value, y: Value| {
        let result = b.binary(op, x, y);
        (result, if op == Binary::Add { b.compare(Compare::ULt, result, x) } else { b.compare(Compare::ULt, x, y) })
    };
    let mut carry = b.constant(Type::I64, 0);
    let limb = |(&x, &y): (&Value, &Value)| {
        let (partial, first) = step(b, x, y);
        let (result, second) = step(b, partial, carry);
        let either = b.binary(Binary::Or, first, second);
        carry = b.resize(either, Type::I64);
        result
    };
    x.iter().zip(y).map(limb).collect()
}

fn multiply(b: &mut Builder, x: &[Value], y: &[Value]) -> Parts {
    let zero = b.constant(Type::I64, 0);
    let mut product: Parts = smallvec![zero; x.len()];
    for (index, &factor) in y.iter().enumerate() {
        for (op, place) in [(Binary::Mul, index), (Binary::UMulHigh, index + 1)] {
            let row: Parts = x[..x.len() - place].iter().map(|&limb| b.binary(op, limb, factor)).collect();
            let sum = add_or_subtract(b, Binary::Add, &product[place..], &row);
            product[place..].copy_from_slice(&sum);
        }
    }
    product
}

fn shift(b: &mut Builder, op: Binary, mut limbs: Parts, amount: Value) -> Parts {
    let fill = fill_limb(b, &limbs, op == Binary::AShr);
    // With the limbs reversed, a left shift too takes from the higher index.
    let (toward, away) = if op == Binary::Shl { (Binary::Shl, Binary::LShr) } else { (Binary::LShr, Binary::Shl) };
    let orient = |limbs: &mut Parts| {
        if op == Binary::Shl {
            limbs.reverse()
        }
    };
    let moved = |limbs: &Parts, by: usize| -> Parts {
        (0..limbs.len()).map(|index| limbs.get(index + by).copied().unwrap_or(fill)).collect()
    };
    orient(&mut limbs);
    let known = b.function.as_constant(amount);
    if let Some(amount) = known {
        limbs = moved(&limbs, amount as usize / 64);
    } else {
        for step in (0..limbs.len().next_power_of_two().ilog2()).map(|power| 1 << power) {
            let bit = b.binary_with(Binary::And, amount, 64 * step as u64);
            let is_set = b.compare_with(Compare::Ne, bit, 0);
            limbs = parts::select(b, is_set, &moved(&limbs, step), &limbs);
        }
    }
    if known.is_none_or(|amount| amount % 64 != 0) {
        let within = b.binary_with(Binary::And, amount, 63);
        let complement = b.binary_with(Binary::Xor, within, 63);
        let funnel = |(&own, next): (&Value, Value)| {
            // In two steps, since a shift by 64 is undefined.
            let (kept, first_step) = (b.binary(toward, own, within), b.binary_with(away, next, 1));
            let taken = b.binary(away, first_step, complement);
            b.binary(Binary::Or, kept, taken)
        };
        limbs = limbs.iter().zip(moved(&limbs, 1)).map(funnel).collect();
    }
    orient(&mut limbs);
    limbs
}
