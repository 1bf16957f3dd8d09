//! Our own math functions, for drivers whose built-ins exceed HIP's bounds, and for doubles where there are none. The
//! driver is known only at launch, so they are here and not in spirv-lower/device-library/.
//!
//! Each is written once for floats and doubles, and needs neither fp64 nor fma. All but `erfc` stand on Taylor series,
//! and reach their accuracy by keeping the leading terms in double words.

mod arcs;
mod erfc;
mod erfc_table;
mod exponentials;
mod gamma;
mod logarithms;
mod powers;
mod reduction;
mod remainders;
mod trigonometry;

use kernel_ir::{BlockId, Builder, Cast, Function, Math, Module, Op, Type, Value};
use opencl_devices::Target;
use rustc_hash::FxHashMap;

use crate::float::formula::{self, Expr};
use crate::float::wide::Wide;
use reduction::Reduced;

pub fn run(module: &mut Module, target: &Target) {
    module.functions.iter_mut().for_each(|function| replace_all(function, target));
}

fn replace_all(function: &mut Function, target: &Target) {
    let calls: FxHashMap<Value, (Math, BlockId)> = (function.block_ids())
        .flat_map(|block| function[block].body.iter().map(move |&value| (block, value)))
        .filter_map(|(block, value)| Some((value, (inexact(function, value, target)?, block))))
        .collect();
    if calls.is_empty() {
        return;
    }
    // A reduction branches, so simplification would not merge those of a sine and a cosine.
    let mut reductions: FxHashMap<(BlockId, Value), [Value; 3]> = FxHashMap::default();
    function.rewrite(|b, value| {
        let &(which, block) = calls.get(&value)?;
        let args = b.function[value].args.clone();
        let mut of_angle = |b: &mut Builder, finish: for<'c> fn(Reduced<'c>, Expr<'c>) -> Expr<'c>| {
            formula::build(b, target, [args[0]], |[x]| {
                let parts = reductions.entry((block, x.value));
                let parts = parts.or_insert_with(|| reduction::of_radians(x.abs()).parts().map(|it| it.value));
                finish(Reduced::from_parts(parts.map(|part| x.emit(|_| part))), x.sign())
            })
        };
        Some(match (which, &args[..]) {
            (Math::Sin, _) => of_angle(b, |angle, sign| trigonometry::sine(angle).rounded().flipped(sign)),
            (Math::Cos, _) => of_angle(b, |angle, _| trigonometry::cosine(angle).rounded()),
            (Math::Tan, _) => of_angle(b, |angle, sign| trigonometry::tangent(angle).flipped(sign)),
            (_, &[x, y]) => formula::build(b, target, [x, y], |[x, y]| binary(which, x, y)),
            _ => formula::build(b, target, [args[0]], |[x]| unary(which, x)),
        })
    });
}

fn inexact(function: &Function, value: Value, target: &Target) -> Option<Math> {
    match (function[value].op, function[value].ty) {
        (Op::Math(which), Type::F32) if target.inexact_math.single.contains(&which) => Some(which),
        (Op::Math(which), Type::F64) if target.inexact_math.double.contains(&which) => Some(which),
        (Op::Math(which), Type::F64) if !target.fp64 && !is_basic(which) => Some(which),
        _ => None,
    }
}

/// What this library stands on.
fn is_basic(which: Math) -> bool {
    use Math::*;
    matches!(which, Ceil | Copysign | Fabs | Floor | Fma | Fmax | Fmin | Ldexp | Mad | Rint | Round | Sqrt | Trunc)
}

fn unary(which: Math, x: Expr) -> Expr {
    match which {
        Math::Acos => arcs::acos(x),
        Math::Acosh => logarithms::acosh(x),
        Math::Asin => odd(x, arcs::asin),
        Math::Asinh => odd(x, logarithms::asinh),
        Math::Atan => arcs::atan2(x, x.like(1.0)),
        Math::Atanh => odd(x, logarithms::atanh),
        Math::Cbrt => powers::cbrt(x),
        Math::Cosh => exponentials::cosh(x.abs()),
        Math::Cospi => trigonometry::cosine(reduction::of_half_turns(x.abs())).rounded(),
        Math::Erf => erfc::erf(x.abs()).flipped(x.sign()),
        Math::Erfc => erfc::erfc(x),
        Math::Exp => exponentials::exp(x),
        Math::Exp2 => exponentials::exp2(x),
        Math::Exp10 => exponentials::exp10(x),
        Math::Expm1 => exponentials::expm1(x),
        Math::Lgamma => gamma::lgamma(x),
        Math::Log => logarithms::log(Wide::of(x), None),
        Math::Log2 => logarithms::log(Wide::of(x), Some(logarithms::LOG2_E)),
        Math::Log10 => logarithms::log(Wide::of(x), Some(logarithms::LOG10_E)),
        Math::Log1p => logarithms::log1p(x),
        Math::Rsqrt => powers::rsqrt(x),
        Math::Sinh => odd(x, exponentials::sinh),
        // Adding zero makes that of a whole number positive.
        Math::Sinpi => (trigonometry::sine(reduction::of_half_turns(x.abs())).rounded() + 0.0).flipped(x.sign()),
        Math::Tanh => odd(x, exponentials::tanh),
        Math::Tgamma => gamma::tgamma(x),
        _ => unreachable!("we have no {}", which.name()),
    }
}

fn binary<'c>(which: Math, x: Expr<'c>, y: Expr<'c>) -> Expr<'c> {
    match which {
        Math::Atan2 => arcs::atan2(x, y),
        Math::Fmod => remainders::fmod(x, y),
        Math::Hypot => powers::hypot(x, y),
        Math::Pow => powers::pow(x, y),
        Math::Pown => powers::pow(x, y.cast(Cast::SignedToFloat, x.ty())),
        Math::Remainder => remainders::remainder(x, y),
        _ => unreachable!("we have no {}", which.name()),
    }
}

/// An odd function whose series begins `x + c x³`. `of_size` need not be right where the cube no longer shows.
fn odd<'c>(x: Expr<'c>, of_size: fn(Expr<'c>) -> Expr<'c>) -> Expr<'c> {
    let size = x.abs();
    size.lt(two_to(-x.digits() / 2 - 1)).select(size, of_size(size)).flipped(x.sign())
}

fn two_to(exponent: i64) -> f64 {
    2_f64.powi(exponent as i32)
}

fn inverse_factorial(n: i32) -> f64 {
    1.0 / (1..=n).map(f64::from).product::<f64>()
}

/// The whole number nearest to a small `x * factor`, as a float and as an integer.
fn nearest_whole(x: Expr, factor: f64) -> [Expr; 2] {
    // Adding it leaves the whole number in the lowest bits.
    let shifter = x.like(1.5 * two_to(x.digits() - 1));
    let shifted = x.mad(factor, shifter);
    [shifted - shifter, shifted.bits() - shifter.bits()]
}
