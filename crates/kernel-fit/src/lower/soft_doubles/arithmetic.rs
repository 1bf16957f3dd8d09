//! The correctly rounded operations on doubles, on their bits. None branches, so all lanes of a GPU keep together.

use kernel_ir::{Binary, Cast, Math, Type};

use super::format::{DOUBLE, Parts, bit, is_below, shifted_out};
use crate::float::formula::Expr;

/// The bits that each step adds to a quotient or a root. An estimate in floats gives them, with some to spare.
const STEP: i64 = 14;
/// Below that of any product.
const EXPONENT_OF_ZERO: i64 = -5000;

pub fn sum<'c>(x: Expr<'c>, y: Expr<'c>) -> Expr<'c> {
    let is_swapped = DOUBLE.size(x).lt(DOUBLE.size(y));
    let (large, small, subtracts) = (is_swapped.select(y, x), is_swapped.select(x, y), (x ^ y).lt(0));
    let (first, second) = (DOUBLE.parts(large), DOUBLE.parts(small));
    let term = shifted_out(second.integer << 10, first.exponent - second.exponent);
    let integer = (first.integer << 10) + subtracts.select(-term, term);
    let sign = integer.eq(0).select(x & y, large) & DOUBLE.sign();
    let usual = DOUBLE.rounded(Parts { integer, exponent: first.exponent - 10 }) | sign;
    let is_nan = DOUBLE.is_nan(large) | !DOUBLE.is_finite(small) & subtracts;
    DOUBLE.is_finite(large).select(usual, is_nan.select(DOUBLE.nan(), large))
}

pub fn product<'c>(x: Expr<'c>, y: Expr<'c>) -> Expr<'c> {
    let (Long { high, low }, exponent) = exact_product(x, y);
    let usual = DOUBLE.rounded(Parts { integer: high | bit(low.ne(0), x), exponent: exponent + 64 });
    (DOUBLE.is_finite(x) & DOUBLE.is_finite(y)).select(usual | sign_of_product(x, y), endless_product(x, y))
}

pub fn fused<'c>(x: Expr<'c>, y: Expr<'c>, z: Expr<'c>) -> Expr<'c> {
    let ((product, product_exponent), sign) = (exact_product(x, y), sign_of_product(x, y));
    let Parts { integer, exponent } = DOUBLE.parts(z).with_top_bit(61);
    let (term, term_exponent) = (Long { high: integer, low: z.like(0) }, exponent - 64);
    let [product_exponent, term_exponent] = [(product, product_exponent), (term, term_exponent)]
        .map(|(long, exponent)| long.high.eq(0).select(EXPONENT_OF_ZERO, exponent));

    let (gap, subtracts) = (product_exponent - term_exponent, (sign ^ z).lt(0));
    let is_swapped = gap.lt(0);
    let moved = Long::select(is_swapped, product, term).shifted_out(is_swapped.select(-gap, gap));
    let total = Long::select(is_swapped, term, product).plus(moved.negated_if(subtracts));
    let Long { high, low } = total.negated_if(total.high.lt(0));
    // No bit has been lost where so many have cancelled that the low word is all.
    let shift = high.leading_zeros() - 1;
    let integer = (high << shift) | (low >> 1 >> (shift ^ 63)) | bit((low << shift).ne(0), x);
    let exponent = product_exponent.binary(Binary::SMax, term_exponent) + 64 - shift;
    let total_sign = integer.eq(0).select(sign & z, is_swapped.select(z, sign) ^ total.high) & DOUBLE.sign();
    let usual = DOUBLE.rounded(Parts { integer, exponent }) | total_sign;

    let is_nan = DOUBLE.is_nan(z) | !DOUBLE.is_finite(z) & subtracts;
    let endless = is_nan.select(DOUBLE.nan(), endless_product(x, y));
    (DOUBLE.is_finite(x) & DOUBLE.is_finite(y)).select(DOUBLE.is_finite(z).select(usual, z), endless)
}

/// Long division. Each digit is a little too small, so the rest stays below twice the divisor.
pub fn quotient<'c>(x: Expr<'c>, y: Expr<'c>) -> Expr<'c> {
    let [dividend, divisor] = [x, y].map(|it| DOUBLE.parts(it).with_top_bit(52));
    let leading = |it: Expr<'c>| (it >> 24).resize(Type::I32).cast(Cast::SignedToFloat, Type::F32);
    let scale = leading(divisor.integer).like((1 << STEP) as f64 * (1.0 - 2_f64.powi(-18))) / leading(divisor.integer);
    let (integer, rest) = (0..4).fold((x.like(0), dividend.integer), |(so_far, rest), _| {
        let digit = whole(leading(rest) * scale);
        ((so_far << STEP) + digit, (rest << STEP) - digit * divisor.integer)
    });
    let is_short = divisor.integer.le(rest);
    let integer = ((integer + bit(is_short, x)) << 1) | bit(rest.ne(0) & rest.ne(divisor.integer), x);
    let usual = DOUBLE.rounded(Parts { integer, exponent: dividend.exponent - divisor.exponent - (4 * STEP + 1) });

    let ([x_is_zero, y_is_zero], [x_is_endless, y_is_endless]) =
        ([x, y].map(|it| DOUBLE.is_zero(it)), [x, y].map(|it| !DOUBLE.is_finite(it)));
    let size = (x_is_endless | y_is_zero).select(DOUBLE.infinity(), y_is_endless.select(0, usual));
    let is_nan = DOUBLE.is_nan(x) | DOUBLE.is_nan(y) | x_is_zero & y_is_zero | x_is_endless & y_is_endless;
    is_nan.select(DOUBLE.nan(), size | sign_of_product(x, y))
}

/// Two steps of Newton's bring a float's root to within one of 55 bits. The rest stays exact, though its terms wrap.
pub fn root(x: Expr) -> Expr {
    let Parts { integer, exponent } = DOUBLE.parts(x).with_top_bit(52);
    let square = integer << (exponent & 1);
    let estimate = square.cast(Cast::SignedToFloat, Type::F32).math(Math::Sqrt, []);
    let near = (0..2).fold(whole(estimate), |root, step| {
        let rest = (square << (2 * STEP * step)) - root * root;
        let scale = 2_f64.powi((STEP - 1 - STEP * step) as i32);
        (root << STEP) + whole(rest.cast(Cast::SignedToFloat, Type::F32) / estimate * scale)
    });
    let rest_of = |root| (square << (4 * STEP)) - root * root;
    let root = (0..3).fold(near + 1, |root, _| root - bit(rest_of(root).lt(0), x));
    let integer = (root << 1) | bit(rest_of(root).ne(0), x);
    let usual = DOUBLE.rounded(Parts { integer, exponent: exponent.binary(Binary::AShr, 1) - (2 * STEP + 1) });
    let special = (DOUBLE.is_zero(x) | x.eq(DOUBLE.infinity())).select(x, x.like(DOUBLE.nan()));
    (x.gt(0) & DOUBLE.is_finite(x)).select(usual, special)
}

/// Of a float, toward zero.
fn whole(x: Expr) -> Expr {
    x.cast(Cast::FloatToSigned, Type::I32).resize(Type::I64)
}

fn sign_of_product<'c>(x: Expr<'c>, y: Expr<'c>) -> Expr<'c> {
    (x ^ y) & DOUBLE.sign()
}

/// An integer whose top bit is at 124 or 125, and its exponent.
fn exact_product<'c>(x: Expr<'c>, y: Expr<'c>) -> (Long<'c>, Expr<'c>) {
    let [x, y] = [x, y].map(|it| DOUBLE.parts(it).with_top_bit(62));
    (Long { high: x.integer.binary(Binary::UMulHigh, y.integer), low: x.integer * y.integer }, x.exponent + y.exponent)
}

/// Where a factor is not finite.
fn endless_product<'c>(x: Expr<'c>, y: Expr<'c>) -> Expr<'c> {
    let is_nan = DOUBLE.is_nan(x) | DOUBLE.is_nan(y) | DOUBLE.is_zero(x) | DOUBLE.is_zero(y);
    is_nan.select(DOUBLE.nan(), sign_of_product(x, y) | DOUBLE.infinity())
}

/// An integer of 128 bits.
#[derive(Clone, Copy)]
struct Long<'c> {
    high: Expr<'c>,
    low: Expr<'c>,
}

impl<'c> Long<'c> {
    fn select(condition: Expr<'c>, if_true: Self, if_false: Self) -> Self {
        Self { high: condition.select(if_true.high, if_false.high), low: condition.select(if_true.low, if_false.low) }
    }

    fn plus(self, other: Self) -> Self {
        let low = self.low + other.low;
        Self { high: self.high + other.high + bit(is_below(low, self.low), low), low }
    }

    fn negated_if(self, condition: Expr<'c>) -> Self {
        Self::select(condition, Self { high: -self.high - bit(self.low.ne(0), self.low), low: -self.low }, self)
    }

    /// As [`shifted_out`].
    fn shifted_out(self, count: Expr<'c>) -> Self {
        let (Self { high, low }, near) = (self, count & 63);
        let by_less = Self { high: high >> near, low: (high << 1 << (near ^ 63)) | shifted_out(low, near) };
        let by_more = shifted_out(high, (count - 64).binary(Binary::SMax, 0)) | bit(low.ne(0), low);
        Self::select(count.lt(64), by_less, Self { high: low.like(0), low: by_more })
    }
}
