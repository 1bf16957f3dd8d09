//! The complementary error function, in Shepherd and Laframboise's form: `(1 + 2x) exp(x²) erfc(x)` stays near one.

use super::erfc_table::{DOUBLE, SINGLE};
use super::exponentials::{scaled, wide_exp};
use crate::float::formula::Expr;
use crate::float::wide::Wide;

pub fn erfc(x: Expr) -> Expr {
    let size = x.abs().at_most(x.for_type(10.5, 27.5));
    let (one, twice) = (x.like(1.0), size + size);
    let mapped = twice / (size + 3.0);
    let excess = mapped * (mapped - 1.0).polynomial(x.for_type(SINGLE, DOUBLE).iter().copied());
    let (bell, twos) = wide_exp(-Wide::product(size, size));
    let tail = scaled((bell * Wide::ordered_sum(one, excess) / Wide::sum(one, twice)).rounded(), twos);
    x.lt(0.0).select(-tail + 2.0, tail)
}
