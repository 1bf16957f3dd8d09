//! HIP's rounding. Contracted operations are fused where the hardware can. Single-precision quotients and square
//! roots are correctly rounded, though OpenCL allows them an error of 2.5 and 3 ULP.

use kernel_ir::{Binary, Builder, Cast, Math, Module, Op, Type, Value};
use opencl_devices::{Division, Target};

use crate::float::formula::{self, Expr};
use crate::float::significands;

/// Above this, a residual is too far from the denormals to be rounded.
const LEAST: f64 = 1.0 / (1_u128 << 78) as f64;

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
                (Op::Binary(Binary::FDiv), &[x, y]) if is_approximate => {
                    Some(formula::build(b, target, [x, y], quotient))
                }
                (Op::Math(Math::Sqrt), &[x]) if is_approximate => Some(formula::build(b, target, [x], root)),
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

fn quotient([x, y]: [Expr; 2]) -> Expr {
    let estimate = x / y;
    let is_ordinary = is_finite_above(x, LEAST) & is_finite_above(y, LEAST) & is_finite_above(estimate, LEAST);
    let of_significands = || {
        let [[x, x_exponent], [y, y_exponent]] = [x, y].map(significands::split);
        let nearest = refined_quotient(x / y, x, y);
        [significands::join(nearest, residual(nearest, y, x) * y, x_exponent - y_exponent)]
    };
    let usual = is_ordinary.select(refined_quotient(estimate, x, y), estimate);
    (!is_ordinary & is_finite_above(x, 0.0) & is_finite_above(y, 0.0)).branch(of_significands, [usual])[0]
}

/// After a Newton step, the nearest float is the result or a neighbour of it: the one that leaves the least residual.
fn refined_quotient<'c>(estimate: Expr<'c>, x: Expr<'c>, y: Expr<'c>) -> Expr<'c> {
    let close = estimate + residual(estimate, y, x) / y;
    let error = |it| residual(it, y, x).abs();
    neighbours(close).into_iter().fold(close, |best, other| error(other).lt(error(best)).select(other, best))
}

/// The middle between two neighbouring roots is at their product, give or take less than any float can tell.
fn root([x]: [Expr; 1]) -> Expr {
    let is_tiny = x.le(LEAST);
    let x = is_tiny.select(x * 2_f64.powi(100), x);
    let estimate = x.math(Math::Sqrt, []);
    let close = estimate + residual(estimate, estimate, x) / (estimate + estimate);
    let [below, above] = neighbours(close);
    let best = residual(below, close, x).le(0.0).select(below, close);
    let best = residual(above, close, x).gt(0.0).select(above, best);
    is_finite_above(estimate, 0.0).select(is_tiny.select(best * 2_f64.powi(-50), best), estimate)
}

/// `goal - estimate * factor`, rounded once.
fn residual<'c>(estimate: Expr<'c>, factor: Expr<'c>, goal: Expr<'c>) -> Expr<'c> {
    (-estimate).math(Math::Fma, [factor, goal])
}

/// Toward zero, and away from it.
fn neighbours(x: Expr) -> [Expr; 2] {
    [-1, 1].map(|step| (x.bits() + step).as_float())
}

fn is_finite_above(x: Expr, least: f64) -> Expr {
    x.abs().gt(least) & x.is_finite()
}
