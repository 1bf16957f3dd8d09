//! The sine, the cosine and the tangent of a reduced angle.

use super::inverse_factorial;
use super::reduction::Reduced;
use crate::float::formula::Expr;
use crate::float::wide::Wide;

/// Its low part may be a tenth of it.
pub fn sine(Reduced { quarters, rest }: Reduced) -> Wide {
    let [sine, cosine] = near_zero(rest);
    let sign = (quarters & 2) << (quarters.top() - 1);
    Wide::select((quarters & 1).eq(0), sine, cosine).map(|part| part.flipped(sign))
}

pub fn cosine(angle: Reduced) -> Wide {
    sine(Reduced { quarters: angle.quarters + 1, ..angle })
}

pub fn tangent(Reduced { quarters, rest }: Reduced) -> Expr {
    let [sine, cosine] = near_zero(rest).map(Wide::normalised);
    let is_even = (quarters & 1).eq(0);
    let ratio = Wide::select(is_even, sine, cosine) / Wide::select(is_even, cosine, sine);
    ratio.rounded().flipped(quarters << quarters.top())
}

/// The sine and the cosine, as their leading terms and the others.
fn near_zero(Wide { high: x, low }: Wide) -> [Wide; 2] {
    let square = x * x;
    // The series from the term in x^first on, over that power.
    let tail = |first: i32, terms: i32| {
        square.polynomial((0..terms).map(|k| (-1_f64).powi(first / 2 + k) * inverse_factorial(first + 2 * k)))
    };
    let parabola = square.mad(-0.5, 1.0);
    let lost = (x * -0.5).mad(x, x.like(1.0) - parabola);
    [
        Wide { high: x, low: (x * square).mad(tail(3, x.for_type(4, 8)), low * parabola) },
        Wide { high: parabola, low: (square * square).mad(tail(4, x.for_type(4, 7)), (-x).mad(low, lost)) },
    ]
}
