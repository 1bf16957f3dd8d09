//! `fma` on CPU drivers that have no instruction for it. llvmpipe's float one is slow and loses denormals and the sign
//! of zero, and its double one rounds twice.

use kernel_ir::{Binary, Builder, Cast, Compare, Math, Module, Op, Type, Value};

use super::arithmetic::{Arithmetic, exact_sum, odd_sum};
use crate::Target;

pub fn run(module: &mut Module, target: &Target) {
    if target.fused_multiply_add || !target.is_cpu || !target.fp64 {
        return;
    }
    for function in &mut module.functions {
        function.rewrite(|b, value| match (b.function[value].op, b.ty(value), &b.function[value].args[..]) {
            (Op::Math(Math::Fma), Type::F32, &[x, y, z]) => Some(through_double(b, [x, y, z])),
            (Op::Math(Math::Fma), Type::F64, &[x, y, z]) => Some(in_parts(b, x, y, z)),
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

/// Boldo and Melquiond's method, which is exact unless the product overflows or its error underflows.
fn in_parts(b: &mut Builder, x: Value, y: Value, z: Value) -> Value {
    let (product, product_error) = exact_product(b, x, y);
    let (sum, sum_error) = exact_sum(b, product, z);
    let rest = odd_sum(b, sum_error, product_error);
    // A rest of zero would lose the sign of a zero, and an infinite operand makes it a NaN.
    let (zero, size) = (b.real(Type::F64, 0.0), b.math(Math::Fabs, &[rest]));
    let (has_rest, total) = (b.compare(Compare::FLt, zero, size), b.add(sum, rest));
    b.select(has_rest, total, sum)
}

/// Dekker's: the products of halves are exact.
fn exact_product(b: &mut Builder, x: Value, y: Value) -> (Value, Value) {
    let (product, [x_high, x_low], [y_high, y_low]) = (b.multiply(x, y), halves(b, x), halves(b, y));
    let leading = b.multiply(x_high, y_high);
    let mut error = b.subtract(leading, product);
    for (left, right) in [(x_high, y_low), (x_low, y_high), (x_low, y_low)] {
        let term = b.multiply(left, right);
        error = b.add(error, term);
    }
    (product, error)
}

/// Two numbers of 26 bits whose sum is `x`.
fn halves(b: &mut Builder, x: Value) -> [Value; 2] {
    let bits = b.bits(x);
    let rounded = b.binary_with(Binary::Add, bits, 1 << 26);
    let kept = b.binary_with(Binary::And, rounded, u64::MAX << 27);
    let high = b.cast(Cast::Bitcast, kept, Type::F64);
    [high, b.subtract(x, high)]
}
