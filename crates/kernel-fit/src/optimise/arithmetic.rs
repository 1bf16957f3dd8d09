//! Tells the driver what the ranges of integers show: which sums cannot wrap, which comparisons are decided, and
//! which signed operations see no negative number.

use kernel_ir::{Binary, Builder, Flags, Function, Op, Type, Value, simplify};

use crate::Facts;
use crate::analysis::{Range, Ranges, trailing_zeros};

pub fn run(function: &mut Function, facts: &Facts) {
    let ranges = Ranges::new(function, facts);
    function.rewrite(|b, value| {
        let inst = &b.function[value];
        let (op, &[x, y]) = (inst.op, &inst.args[..]) else { return None };
        if !b.ty(x).is_int() {
            return None;
        }
        let operands = || [x, y].map(|operand| ranges.at(b.function, operand, b.block));
        match op {
            Op::Compare(op) => {
                let [x, y] = operands();
                Range::decide(op, x, y).map(|holds| b.constant(Type::Bool, holds.into()))
            }
            Op::Binary(op) => {
                let operands = operands();
                sharpen(b, value, op, operands);
                None
            }
            _ => None,
        }
    });
    simplify::run(function);
}

fn sharpen(b: &mut Builder, value: Value, op: Binary, [x, y]: [Range; 2]) {
    let are_non_negative = x.is_non_negative() && y.is_non_negative();
    let fits_below = |range: Range, operand: usize| {
        range.is_non_negative() && range.high < 1 << trailing_zeros(b.function, b.function[value].args[operand])
    };
    let (op, flags) = match op {
        Binary::SDiv if are_non_negative => (Binary::UDiv, Flags::empty()),
        Binary::SRem if are_non_negative => (Binary::URem, Flags::empty()),
        // A vectoriser follows a stride through a sum, but not through this way of writing one.
        Binary::Or if fits_below(x, 1) || fits_below(y, 0) => (Binary::Add, Flags::NO_UNSIGNED_WRAP),
        _ => (op, Flags::empty()),
    };
    let inst = &mut b.function[value];
    (inst.op, inst.flags) = (Op::Binary(op), inst.flags | flags);
    if let Some(exact) = Range::exact(op, x, y).filter(|exact| exact.fits(inst.ty)) {
        inst.flags |= Flags::NO_SIGNED_WRAP;
        if are_non_negative && exact.is_non_negative() {
            inst.flags |= Flags::NO_UNSIGNED_WRAP;
        }
    }
}
