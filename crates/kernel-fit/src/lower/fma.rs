//! `fma` on drivers that have no instruction for it. Mesa's float one is slow, and loses denormals and the sign of zero.
//! On some of its drivers the double one rounds twice.

use kernel_ir::{Binary, Builder, Cast, Math, Module, Op, Type, Value};
use opencl_devices::{Quirk, Target};

use crate::float::arithmetic::{Arithmetic, odd_sum};
use crate::float::formula::{self, Expr};
use crate::float::significands;
use crate::float::wide::Wide;

pub fn run(module: &mut Module, target: &Target) {
    let splits_doubles = target.fp64 && target.has(Quirk::UnfusedDoubles);
    for function in &mut module.functions {
        function.rewrite(|b, value| match (b.function[value].op, b.ty(value), &b.function[value].args[..]) {
            (Op::Math(Math::Fma), Type::F32, &[x, y, z]) if target.fp64 => Some(through_double(b, [x, y, z])),
            (Op::Math(Math::Fma), ty, &[x, y, z]) if ty == Type::F32 || ty == Type::F64 && splits_doubles => {
                Some(formula::build(b, target, [x, y, z], in_own_type))
            }
            _ => None,
        });
    }
}

/// The product of two floats is exact as a double.
fn through_double(b: &mut Builder, args: [Value; 3]) -> Value {
    let [x, y, z] = args.map(|arg| b.cast(Cast::FloatResize, arg, Type::F64));
    let product = b.multiply(x, y);
    let sum = odd_sum(b, product, z);
    b.cast(Cast::FloatResize, sum, Type::F32)
}

fn in_own_type([x, y, z]: [Expr; 3]) -> Expr {
    let [sum, rest] = in_parts(x, y, z);
    // A rest of zero would lose the sign of a zero, and an infinite operand makes it a NaN.
    let usual = rest.abs().gt(0.0).select(sum + rest, sum);
    // An overflow on the way shows in the rest.
    let is_spoilt = !(rest.is_finite() & (x * y).abs().gt(2_f64.powi(x.for_type(-70, -900))));
    let has_product = x.is_finite() & y.is_finite() & x.ne(0.0) & y.ne(0.0);
    (is_spoilt & has_product).branch(|| [z.is_finite().select(of_significands(x, y, z), z)], [usual])[0]
}

fn of_significands<'c>(x: Expr<'c>, y: Expr<'c>, z: Expr<'c>) -> Expr<'c> {
    // Of a term that is this many bits below the other, only the sign matters. So it may move closer.
    let reach = 2 * x.digits() + 4;
    let [[x, x_exponent], [y, y_exponent], [z, z_exponent]] = [x, y, z].map(significands::split);
    let gap = z.eq(0.0).select(0, z_exponent - x_exponent - y_exponent);
    let exponent = gap.gt(reach).select(z_exponent - reach, x_exponent + y_exponent);
    let gap = gap.binary(Binary::SMax, -reach).binary(Binary::SMin, reach);
    let [sum, rest] = in_parts(x, y, z * significands::power_of_two(gap.resize(z.bits().ty())));
    let total = Wide::sum(sum, rest);
    significands::join(total.high, total.low, exponent)
}

/// Boldo and Melquiond's method: two numbers whose rounded sum is the result, unless the product overflows or its error
/// underflows.
fn in_parts<'c>(x: Expr<'c>, y: Expr<'c>, z: Expr<'c>) -> [Expr<'c>; 2] {
    let product = Wide::product(x, y);
    let sum = Wide::sum(product.high, z);
    [sum.high, x.emit(|b| odd_sum(b, sum.low.value, product.low.value))]
}
