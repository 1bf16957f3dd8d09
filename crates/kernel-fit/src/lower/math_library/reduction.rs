//! Reduces an angle that is not negative to whole quarter turns and a rest.

use std::f64::consts::{FRAC_2_PI, FRAC_PI_2};

use kernel_ir::{Binary, Cast, Compare, Math, Type};

use super::{nearest_whole, two_to};
use crate::float::formula::Expr;
use crate::float::wide::{Constant, Wide, residual};

pub const HALF_PI: Constant = Constant(FRAC_PI_2, 6.123_233_995_736_766e-17);
/// What [`HALF_PI`] lacks.
const HALF_PI_REST: f64 = -1.497_384_904_859_169_8e-33;

/// The bits of 2/π, of which the first word is the whole part.
#[rustfmt::skip]
const TWO_OVER_PI: [u64; 20] = [
    0x0000_0000_0000_0000, 0xa2f9_836e_4e44_1529, 0xfc27_57d1_f534_ddc0, 0xdb62_9599_3c43_9041, 0xfe51_63ab_debb_c561,
    0xb724_6e3a_424d_d2e0, 0x0649_2eea_09d1_921c, 0xfe1d_eb1c_b129_a73e, 0xe882_35f5_2ebb_4484, 0xe99c_7026_b45f_7e41,
    0x3991_d639_8353_39f4, 0x9c84_5f8b_bdf9_283b, 0x1ff8_97ff_de05_980f, 0xef2f_118b_5a0a_6d1f, 0x6d36_7ecf_27cb_09b7,
    0x4f46_3f66_9e5f_ea2d, 0x7527_bac7_ebe5_f17b, 0x3d07_39f7_8a52_92ea, 0x6bfb_5fb1_1f8d_5d08, 0x5603_3046_fc7b_6bab,
];

#[derive(Clone, Copy)]
pub struct Reduced<'c> {
    /// An integer, of which the two lowest bits count.
    pub quarters: Expr<'c>,
    /// In radians, and at most a little over π/4 in size. NaN if the angle is not finite.
    pub rest: Wide<'c>,
}

impl<'c> Reduced<'c> {
    pub fn parts(self) -> [Expr<'c>; 3] {
        [self.quarters, self.rest.high, self.rest.low]
    }

    pub fn from_parts([quarters, high, low]: [Expr<'c>; 3]) -> Self {
        Self { quarters, rest: Wide { high, low } }
    }
}

pub fn of_radians(x: Expr) -> Reduced {
    let is_large = x.gt(two_to(x.for_type(17, 40))) & x.lt(f64::INFINITY);
    let moderate = of_moderate(x);
    // One iteration is always enough. A vectoriser runs a plain branch for all lanes, but skips a loop that none enters.
    let in_loop = || {
        Expr::repeat([moderate.quarters, x, x], |[_, angle, _]| {
            let reduced = of_large(angle);
            (reduced.rest.high.gt(1.0), reduced.parts())
        })
    };
    Reduced::from_parts(is_large.branch(in_loop, moderate.parts()))
}

/// Of `x` times π.
pub fn of_half_turns(x: Expr) -> Reduced {
    let in_turn = (x * 0.5).math(Math::Floor, []).mad(-2.0, x);
    let [whole, quarters] = nearest_whole(in_turn, 2.0);
    Reduced { quarters, rest: HALF_PI.beside(x) * (in_turn * 2.0 - whole) }
}

/// Cody and Waite's method, with π/2 in three parts. Only the product with the last one is rounded.
fn of_moderate(x: Expr) -> Reduced {
    let [first, second, third] = if x.is_double() {
        [HALF_PI.0, HALF_PI.1, HALF_PI_REST]
    } else {
        let [first, rest] = Constant(HALF_PI.0, 0.0).split(x.digits());
        let [second, third] = Constant(rest, HALF_PI.1).split(x.digits());
        [first, second, third]
    };
    let [whole, quarters] = nearest_whole(x, FRAC_2_PI);
    let term = Wide::product(whole, -second);
    let Wide { high, low } = Wide::ordered_sum(residual(x, whole, first), term.high);
    Reduced { quarters, rest: Wide { high, low: whole.mad(-third, low + term.low) } }
}

/// Payne and Hanek's method: of the bits of 2/π, the earlier ones give whole turns, and only the next 192 matter.
fn of_large(x: Expr) -> Reduced {
    let [integer, exponent] = x.integer_and_exponent().map(|it| it.resize(Type::I64));
    let start = exponent + 62;
    let (index, shift) = (start >> 6, start & 63);
    let [a, b, c, d] = [0, 1, 2, 3].map(|offset| {
        let words = TWO_OVER_PI[offset..][..x.for_type(3, 17)].iter().map(|&word| index.like(word as i64));
        let chosen = words.zip(0..).reduce(|(others, _), (word, at)| (index.eq(at).select(word, others), at));
        chosen.expect("there are words").0
    });
    let [a, b, c] = [(a, b), (b, c), (c, d)].map(|(high, low)| (high << shift) | (low >> 1 >> (shift ^ 63)));

    // The quarter turns in fixed point, with two bits before the point.
    let mut low = integer * b + integer.binary(Binary::UMulHigh, c);
    let carry = low.compare(Compare::FLt, Compare::ULt, integer * b).select(1, low.like(0));
    let mut high = integer * a + integer.binary(Binary::UMulHigh, b) + carry;
    let quarters = ((high + (1 << 61)) >> 62).resize(x.bits().ty());

    // The fraction, in three pieces that convert exactly. The first one has the sign.
    let width = x.digits() - 1;
    let [first, second, third] = [(2, 1), (width, 2), (width, 3)].map(|(used, place)| {
        (high, low) = ((high << used) | (low >> (64 - used)), low << used);
        let piece = high.binary(if place == 1 { Binary::AShr } else { Binary::LShr }, 64 - width);
        piece.resize(quarters.ty()).cast(Cast::SignedToFloat, x.ty()) * two_to(-place * width)
    });
    Reduced { quarters, rest: (Wide::ordered_sum(first, second) + third) * HALF_PI.beside(x) }
}
