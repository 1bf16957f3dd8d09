//! Lets an exact method for ordinary numbers serve those near overflow and underflow: it works on their significands,
//! and the exponent goes back on afterwards.

use kernel_ir::{Cast, Type};

use super::formula::Expr;

/// A finite number as `significand * 2^exponent`. The significand keeps the sign, and is zero or from 1 up to 2.
pub fn split(x: Expr) -> [Expr; 2] {
    let [integer, exponent] = x.integer_and_exponent();
    let length = -integer.leading_zeros();
    let place = length + x.top();
    let size = integer.cast(Cast::SignedToFloat, x.ty()) * power_of_two(-place);
    [size.flipped(x.sign()), (exponent + place).resize(Type::I32)]
}

/// For an integer of the float's width, in the range of normal numbers.
pub fn power_of_two(exponent: Expr) -> Expr {
    ((exponent + exponent.bias()) << (exponent.digits() - 1)).as_float()
}

/// `nearest * 2^exponent`, as if the exact result that was rounded to `nearest` were rounded only now. `error` has the
/// sign of what `nearest` lacks, and decides where a denormal result is halfway between two.
pub fn join<'c>(nearest: Expr<'c>, error: Expr<'c>, exponent: Expr<'c>) -> Expr<'c> {
    let result = nearest.ldexp(exponent);
    let lost = nearest - result.ldexp(-exponent);
    let half_step = nearest.like(1.0).ldexp(-exponent - (nearest.bias() + nearest.digits() - 1));
    let goes_on = (lost.eq(half_step) & error.gt(0.0)) | (lost.eq(-half_step) & error.lt(0.0));
    goes_on.select((nearest + lost).ldexp(exponent), result)
}
