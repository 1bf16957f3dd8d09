//! HIP's rounding. Contracted operations are fused where the hardware can. Single-precision quotients and square
//! roots are correctly rounded, though OpenCL allows them an error of 2.5 and 3 ULP.

use kernel_ir::{Binary, Builder, Cast, Compare, Math, Module, Op, Type, Unary, Value};

use super::arithmetic::Arithmetic;
use crate::{Division, Target};

pub fn run(module: &mut Module, target: &Target) {
    for function in &mut module.functions {
        function.rewrite(|b, value| {
            let inst = b.function[value].clone();
            let is_approximate = inst.ty == Type::F32 && target.division == Division::Approximate;
            match (inst.op, &inst.args[..]) {
                (Op::Math(Math::Mad), args) if target.fused_multiply_add => Some(b.math(Math::Fma, args)),
                (Op::Binary(Binary::FDiv) | Op::Math(Math::Sqrt), args) if is_approximate && target.fp64 => {
                    Some(through_double(b, inst.op, args))
                }
                (Op::Binary(Binary::FDiv), &[x, y]) if is_approximate => Some(refined_quotient(b, x, y)),
                (Op::Math(Math::Sqrt), &[x]) if is_approximate => Some(refined_root(b, x)),
                _ => None,
            }
        });
    }
}

/// Rounding twice does no harm here, since a double has more than twice a float's digits.
fn through_double(b: &mut Builder, op: Op, args: &[Value]) -> Value {
    let wide: Vec<Value> = args.iter().map(|&arg| b.cast(Cast::FloatResize, arg, Type::F64)).collect();
    let result = b.emit(op, Type::F64, &wide);
    b.cast(Cast::FloatResize, result, Type::F32)
}

/// After a Newton step, the nearest float is the result or a neighbour of it: the one that leaves the least residual.
fn refined_quotient(b: &mut Builder, x: Value, y: Value) -> Value {
    let estimate = b.binary(Binary::FDiv, x, y);
    let close = newton_step(b, estimate, y, x, y);
    let mut best = close;
    for other in neighbours(b, close) {
        let residuals = [other, best].map(|it| residual(b, it, y, x));
        let [its_error, best_error] = residuals.map(|it| b.math(Math::Fabs, &[it]));
        let is_better = b.compare(Compare::FLt, its_error, best_error);
        best = b.select(is_better, other, best);
    }
    where_exact(b, best, estimate, [x, y, estimate])
}

/// The middle between two neighbouring roots is at their product, give or take less than any float can tell.
fn refined_root(b: &mut Builder, x: Value) -> Value {
    let estimate = b.math(Math::Sqrt, &[x]);
    let slope = b.add(estimate, estimate);
    let close = newton_step(b, estimate, estimate, x, slope);
    let (zero, [below, above]) = (b.real(Type::F32, 0.0), neighbours(b, close));
    let [over_below, over_above] = [below, above].map(|it| residual(b, it, close, x));
    let (is_below, is_above) = (b.compare(Compare::FLe, over_below, zero), b.compare(Compare::FLt, zero, over_above));
    let best = b.select(is_below, below, close);
    let best = b.select(is_above, above, best);
    where_exact(b, best, estimate, [x])
}

/// `goal - estimate * factor`, rounded once.
fn residual(b: &mut Builder, estimate: Value, factor: Value, goal: Value) -> Value {
    let negated = b.emit(Op::Unary(Unary::FNeg), Type::F32, &[estimate]);
    b.math(Math::Fma, &[negated, factor, goal])
}

fn newton_step(b: &mut Builder, estimate: Value, factor: Value, goal: Value, slope: Value) -> Value {
    let residual = residual(b, estimate, factor, goal);
    let step = b.binary(Binary::FDiv, residual, slope);
    b.add(estimate, step)
}

/// Toward zero, and away from it.
fn neighbours(b: &mut Builder, x: Value) -> [Value; 2] {
    let bits = b.bits(x);
    [Binary::Sub, Binary::Add].map(|op| {
        let next = b.binary_with(op, bits, 1);
        b.cast(Cast::Bitcast, next, Type::F32)
    })
}

/// Keeps the driver's estimate unless all `numbers` are finite, and so far from the denormals that residuals are exact.
fn where_exact<const N: usize>(b: &mut Builder, refined: Value, estimate: Value, numbers: [Value; N]) -> Value {
    let [least, infinity] = [2_f64.powi(-78), f64::INFINITY].map(|it| b.real(Type::F32, it));
    numbers.into_iter().fold(refined, |result, number| {
        let size = b.math(Math::Fabs, &[number]);
        let bounds = [b.compare(Compare::FLt, least, size), b.compare(Compare::FLt, size, infinity)];
        let is_ordinary = b.binary(Binary::And, bounds[0], bounds[1]);
        b.select(is_ordinary, result, estimate)
    })
}
