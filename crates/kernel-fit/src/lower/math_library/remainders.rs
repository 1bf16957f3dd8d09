//! `fmod` and `remainder`, which are exact, by long division of the significands.

use kernel_ir::{Binary, Cast, Type};

use crate::float::formula::Expr;

pub fn fmod<'c>(x: Expr<'c>, y: Expr<'c>) -> Expr<'c> {
    finish(divide(x, y).0, x, y)
}

pub fn remainder<'c>(x: Expr<'c>, y: Expr<'c>) -> Expr<'c> {
    let (rest, is_odd) = divide(x, y);
    let lacking = y.abs() - rest;
    finish((lacking.lt(rest) | (lacking.eq(rest) & is_odd)).select(-lacking, rest), x, y)
}

fn finish<'c>(rest: Expr<'c>, x: Expr<'c>, y: Expr<'c>) -> Expr<'c> {
    (x.is_finite() & y.abs().gt(0.0)).select(rest.flipped(x.sign()), x.like(f64::NAN))
}

/// The rest of `|x| / |y|`, and whether the quotient is odd.
fn divide<'c>(x: Expr<'c>, y: Expr<'c>) -> (Expr<'c>, Expr<'c>) {
    let [[dividend, x_exponent], [divisor, y_exponent]] =
        [x, y].map(|it| it.integer_and_exponent().map(|part| part.resize(Type::I64)));
    let (divisor, gap) = (divisor.binary(Binary::UMax, 1), x_exponent - y_exponent);
    // Modulo twice the divisor, the last bit of the quotient shows.
    let [rest, _] = Expr::repeat([dividend, gap.binary(Binary::SMax, 0)], |[rest, left]| {
        let shift = left.binary(Binary::SMin, 63 - x.digits());
        (left.gt(shift), [(rest << shift) % (divisor << 1), left - shift])
    });
    let is_odd = divisor.le(rest);
    let rest = is_odd.select(rest - divisor, rest).resize(x.bits().ty()).cast(Cast::SignedToFloat, x.ty());
    let is_smaller = x.abs().lt(y.abs());
    (is_smaller.select(x.abs(), rest.ldexp(y_exponent)), is_odd & !is_smaller)
}
