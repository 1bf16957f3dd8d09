//! Inverse trigonometric functions, as the angle of a point.

use std::f64::consts::SQRT_2;

use kernel_ir::Binary;

use super::reduction::HALF_PI;
use crate::float::formula::Expr;
use crate::float::significands::power_of_two;
use crate::float::wide::Wide;

/// Of a number that is not negative.
pub fn asin(x: Expr) -> Expr {
    on_circle(Wide::of(x), other_side(x), x.lt(0.0))
}

pub fn acos(x: Expr) -> Expr {
    on_circle(other_side(x), Wide::of(x.abs()), x.lt(0.0))
}

fn other_side(x: Expr) -> Wide {
    (-Wide::product(x, x) + 1.0).sqrt()
}

fn on_circle<'c>(sine: Wide<'c>, cosine: Wide<'c>, is_left: Expr<'c>) -> Expr<'c> {
    let is_steep = cosine.high.lt(sine.high);
    let [short, long] = [(cosine, sine), (sine, cosine)].map(|(steep, flat)| Wide::select(is_steep, steep, flat));
    let is_near_diagonal = short.high.gt(long.high * (SQRT_2 - 1.0));
    let slope =
        Wide::select(is_near_diagonal, short - long, short) / Wide::select(is_near_diagonal, short + long, long);
    angle(slope, is_near_diagonal, is_steep, is_left)
}

pub fn atan2<'c>(y: Expr<'c>, x: Expr<'c>) -> Expr<'c> {
    let is_steep = x.abs().lt(y.abs());
    let [short, long] = [is_steep.select(x, y).abs(), is_steep.select(y, x).abs()];
    // Brings the longer side near two, away from overflow and underflow.
    let scale = power_of_two(-long.exponent_field().binary(Binary::SMax, 1) + (x.bias() + 1));
    let is_infinite = long.eq(f64::INFINITY);
    let short = is_infinite.select(short.eq(long).select(1.0, x.like(0.0)), short * scale);
    let long = (is_infinite | long.eq(0.0)).select(1.0, long * scale);

    // Turning by π/4 makes the slope (short - long) / (short + long).
    let is_near_diagonal = short.gt(long * (SQRT_2 - 1.0));
    let turned = is_near_diagonal.select(1.0, x.like(0.0));
    let slope = Wide::ordered_sum(-long * turned, short) / Wide::ordered_sum(long, short * turned);
    let size = angle(slope, is_near_diagonal, is_steep, x.sign().ne(0));
    (x.is_nan() | y.is_nan()).select(x + y, size.flipped(y.sign()))
}

/// The angle of a point in the upper half of the plane. It has been mirrored into the first octant, and `slope` is
/// against the diagonal or the axis, whichever is nearer.
fn angle<'c>(slope: Wide<'c>, is_near_diagonal: Expr<'c>, is_steep: Expr<'c>, is_left: Expr<'c>) -> Expr<'c> {
    let Wide { high: x, low } = slope;
    let square = x * x;
    let tail = square.polynomial((1..x.for_type(9, 21)).map(|k| (-1_f64).powi(k) / f64::from(2 * k + 1)));
    let arc = Wide { high: x, low: (x * square).mad(tail, (-square).mad(low, low)) };

    let quarters = is_near_diagonal.select(0.5, is_steep.select(1.0, x.like(0.0)));
    let quarters = is_left.select(-quarters + 2.0, quarters);
    let arc = Wide::select(is_steep ^ is_left, -arc, arc);
    let [step, step_rest] = HALF_PI.split(x.digits() - 2);
    let sum = Wide::ordered_sum(quarters * step, arc.high);
    sum.high + quarters.mad(step_rest, sum.low + arc.low)
}
