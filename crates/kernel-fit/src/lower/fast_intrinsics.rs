//! The fast intrinsics on CPU drivers. Intel's `native_` functions keep 11 bits where a GPU's keep 22, and PoCL's are
//! its slow exact ones. These are a few operations in line, which every driver vectorises.

use std::f64::consts::{FRAC_1_PI, LOG2_10, LOG2_E};

use kernel_ir::{Binary, Builder, Cast, Compare, Math, Module, Op, Type, Value};

use crate::float::arithmetic::Arithmetic;

/// 2^x from 0 to 1, with a relative error below 1e-7. Both polynomials are minimax fits, and start at the constant
/// term.
const EXP2: [f64; 6] = [1.0, 0.693_151_312, 0.240_164_45, 0.055_799_914_1, 0.009_017_029_39, 0.001_867_130_4];
/// sin(pi x) / x up to 1/2, in x squared, with a relative error below 1e-8.
const SIN_PI: [f64; 5] = [3.141_592_64, -5.167_709_69, 2.550_069_77, -0.598_242_368, 0.077_560_807_5];
/// Adding it leaves a small whole number in the lowest bits of a float.
const SHIFTER: f64 = (3 << 22) as f64;

pub fn run(module: &mut Module) {
    module.rewrite(|b, value| {
        let (Op::Math(function), Type::F32) = (b.function[value].op, b.ty(value)) else { return None };
        let args = b.function[value].args.clone();
        Some(match function {
            Math::NativeDivide => b.binary(Binary::FDiv, args[0], args[1]),
            Math::NativeSqrt => b.math(Math::Sqrt, &args),
            Math::NativeRsqrt => b.math(Math::Rsqrt, &args),
            Math::NativeLog => b.math(Math::Log, &args),
            Math::NativeLog2 => b.math(Math::Log2, &args),
            Math::NativeLog10 => b.math(Math::Log10, &args),
            Math::NativeExp2 => exp2(b, args[0]),
            Math::NativeExp => scaled(b, args[0], LOG2_E, exp2),
            Math::NativeExp10 => scaled(b, args[0], LOG2_10, exp2),
            Math::NativeSin => scaled(b, args[0], FRAC_1_PI, sin_pi),
            Math::NativeCos => scaled(b, args[0], FRAC_1_PI, cos_pi),
            Math::NativeTan => {
                let [sine, cosine] = [sin_pi, cos_pi].map(|function| scaled(b, args[0], FRAC_1_PI, function));
                b.binary(Binary::FDiv, sine, cosine)
            }
            _ => return None,
        })
    });
}

fn scaled(b: &mut Builder, x: Value, factor: f64, function: fn(&mut Builder, Value) -> Value) -> Value {
    let factor = b.real(Type::F32, factor);
    let argument = b.multiply(x, factor);
    function(b, argument)
}

/// Results too small to be normal are zero, as on a GPU.
fn exp2(b: &mut Builder, x: Value) -> Value {
    let [least, most, biased_shifter] = [-127.0, 128.0, SHIFTER + 127.0].map(|number| b.real(Type::F32, number));
    // Unlike fmin and fmax, these let a NaN through.
    let is_small = b.compare(Compare::FLt, x, least);
    let x = b.select(is_small, least, x);
    let is_large = b.compare(Compare::FLt, most, x);
    let x = b.select(is_large, most, x);
    let whole = b.math(Math::Floor, &[x]);
    let fraction = b.subtract(x, whole);
    let exponent = lowest_bits_at(b, whole, biased_shifter, 23);
    let (power, rest) = (b.cast(Cast::Bitcast, exponent, Type::F32), polynomial(b, fraction, &EXP2));
    b.multiply(power, rest)
}

fn sin_pi(b: &mut Builder, x: Value) -> Value {
    let (whole, shifter) = (b.math(Math::Rint, &[x]), b.real(Type::F32, SHIFTER));
    let rest = b.subtract(x, whole);
    let square = b.multiply(rest, rest);
    let ratio = polynomial(b, square, &SIN_PI);
    let sine = b.multiply(rest, ratio);
    let (bits, sign) = (b.bits(sine), lowest_bits_at(b, whole, shifter, 31));
    let signed = b.binary(Binary::Xor, bits, sign);
    b.cast(Cast::Bitcast, signed, Type::F32)
}

fn cos_pi(b: &mut Builder, x: Value) -> Value {
    let (half, size) = (b.real(Type::F32, 0.5), b.math(Math::Fabs, &[x]));
    let complement = b.subtract(half, size);
    sin_pi(b, complement)
}

fn lowest_bits_at(b: &mut Builder, whole: Value, shifter: Value, place: u64) -> Value {
    let shifted = b.add(whole, shifter);
    let bits = b.bits(shifted);
    b.binary_with(Binary::Shl, bits, place)
}

fn polynomial(b: &mut Builder, x: Value, coefficients: &[f64]) -> Value {
    let terms: Vec<Value> = coefficients.iter().rev().map(|&number| b.real(Type::F32, number)).collect();
    terms.into_iter().reduce(|higher, term| b.math(Math::Mad, &[higher, x, term])).expect("it has coefficients")
}
