//! Conversions of doubles, on their bits.

use kernel_ir::{Binary, Cast, Type};

use super::format::{DOUBLE, Format, Parts, is_below};
use crate::float::formula::Expr;

pub fn resize(x: Expr, from: Format, to: Format) -> Expr {
    let x = x.cast(Cast::ZExt, Type::I64);
    let special = from.is_nan(x).select(to.nan(), x.like(to.infinity()));
    from.is_finite(x).select(to.rounded(from.parts(x)), special) | (x >> (from.width - 1) << (to.width - 1))
}

pub fn of_integer(x: Expr, is_signed: bool) -> Expr {
    let x = x.cast(if is_signed { Cast::SExt } else { Cast::ZExt }, Type::I64);
    let sign = x & if is_signed { DOUBLE.sign() } else { 0 };
    DOUBLE.rounded(Parts { integer: sign.ne(0).select(-x, x), exponent: x.like(0) }) | sign
}

/// Toward zero. It saturates, and NaN gives 0.
pub fn to_integer(x: Expr, ty: Type, is_signed: bool) -> Expr {
    let Parts { integer, exponent } = DOUBLE.parts(x);
    let whole = exponent.lt(0).select(integer >> (-exponent).binary(Binary::SMin, 63), integer << (exponent & 63));
    let whole = exponent.gt(64 - DOUBLE.digits).select(-1, whole);
    let most = (ty.mask() >> u32::from(is_signed)) as i64;
    let bound = x.lt(0).select(if is_signed { most.wrapping_add(1) } else { 0 }, x.like(most));
    let size = is_below(bound, whole).select(bound, whole);
    DOUBLE.is_nan(x).select(0, x.lt(0).select(-size, size)).resize(ty)
}
