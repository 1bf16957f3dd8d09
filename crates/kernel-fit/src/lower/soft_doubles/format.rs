//! Takes the bits of a floating-point number apart, and rounds a result into them. All values are `I64`.

use kernel_ir::{Binary, Compare};

use crate::float::formula::Expr;

#[derive(Clone, Copy)]
pub struct Format {
    /// With the implicit one.
    pub digits: i64,
    pub width: i64,
}

pub const SINGLE: Format = Format { digits: 24, width: 32 };
pub const DOUBLE: Format = Format { digits: 53, width: 64 };

/// A size, as `integer * 2^exponent`.
#[derive(Clone, Copy)]
pub struct Parts<'c> {
    pub integer: Expr<'c>,
    pub exponent: Expr<'c>,
}

impl Format {
    pub fn sign(self) -> i64 {
        1 << (self.width - 1)
    }

    fn bias(self) -> i64 {
        (1 << (self.width - self.digits - 1)) - 1
    }

    pub fn infinity(self) -> i64 {
        (2 * self.bias() + 1) << (self.digits - 1)
    }

    /// A quiet one.
    pub fn nan(self) -> i64 {
        self.infinity() | 1 << (self.digits - 2)
    }

    pub fn size(self, x: Expr) -> Expr {
        x & self.sign().wrapping_sub(1)
    }

    pub fn is_nan(self, x: Expr) -> Expr {
        self.size(x).gt(self.infinity())
    }

    pub fn is_finite(self, x: Expr) -> Expr {
        self.size(x).lt(self.infinity())
    }

    pub fn is_zero(self, x: Expr) -> Expr {
        self.size(x).eq(0)
    }

    pub fn parts(self, x: Expr) -> Parts {
        let (size, fraction) = (self.size(x), self.digits - 1);
        let field = (size >> fraction).binary(Binary::SMax, 1);
        Parts { integer: size - ((field - 1) << fraction), exponent: field - (self.bias() + fraction) }
    }

    /// The bits of the nearest size. An integer that is not exact has two bits more than the format, of which the lowest
    /// is [sticky](shifted_out).
    pub fn rounded(self, parts: Parts) -> Expr {
        let Parts { integer, exponent } = parts.with_top_bit(63);
        let field = exponent + (63 + self.bias());
        let kept = field.binary(Binary::SMax, 1);
        let long = shifted_out(integer, kept - field + (62 - self.digits));
        let nearest = (long + ((long >> 2) & 1) + 1) >> 2;
        // A carry out of the digits goes into the exponent.
        let size = field.gt(2 * self.bias()).select(self.infinity(), ((kept - 1) << (self.digits - 1)) + nearest);
        integer.eq(0).select(0, size)
    }
}

impl Parts<'_> {
    /// The same size. The integer has no higher bit than `place`.
    pub fn with_top_bit(self, place: i64) -> Self {
        let shift = (self.integer.leading_zeros() - (63 - place)) & 63;
        Self { integer: self.integer << shift, exponent: self.exponent - shift }
    }
}

/// Shifts right by any count that is not negative. The lowest bit is sticky: it is set if any that was lost is.
pub fn shifted_out<'c>(x: Expr<'c>, count: Expr<'c>) -> Expr<'c> {
    let count = count.binary(Binary::SMin, 63);
    let kept = x >> count;
    kept | bit((kept << count).ne(x), x)
}

/// One or zero, of the type of `like`.
pub fn bit<'c>(condition: Expr<'c>, like: Expr<'c>) -> Expr<'c> {
    condition.select(1, like.like(0))
}

/// Compares without signs.
pub fn is_below<'c>(x: Expr<'c>, y: Expr<'c>) -> Expr<'c> {
    x.compare(Compare::FLt, Compare::ULt, y)
}
