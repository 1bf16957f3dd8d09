//! LLVM's floating-point intrinsics.

use kernel_ir::{Binary, Builder, Cast, Compare, Math, Type, Unary, Value};
use smallvec::smallvec;

use super::function::Translator;
use super::int::Int;
use super::parts::Parts;
use super::{Result, float};
use crate::llvm::{self, FastMath};

fn built_in(name: &str) -> Option<Math> {
    match name {
        "nearbyint" | "roundeven" => Some(Math::Rint),
        "minnum" | "minimumnum" => Some(Math::Fmin),
        "maxnum" | "maximumnum" => Some(Math::Fmax),
        "fmuladd" => Some(Math::Mad),
        "powi" => Some(Math::Pown),
        _ => Math::from_name(name),
    }
}

impl<'m> Translator<'_, 'm> {
    /// `words` is the intrinsic's name after "llvm.", split at the dots. `None` if it is not one of these.
    pub fn math_intrinsic(&mut self, call: llvm::Value<'m>, words: &[&str]) -> Result<Option<Parts>> {
        let result = match *words {
            ["is", "fpclass", ..] => {
                let classes = call.operand(1).as_u64().expect("the classes are constant");
                self.map_lanes([call.operand(0)], |b, lanes| smallvec![is_in_class(b, lanes[0].value(), classes)])
            }
            [name @ ("lround" | "llround" | "lrint" | "llrint"), ..] => {
                let bits = self.importer.layout.bits(call.ty().lanes().0);
                self.map_lanes(call.arguments(), |b, lanes| {
                    let x = float::at_least_float(b, lanes[0].value());
                    let whole = b.math(if name.ends_with("round") { Math::Round } else { Math::Rint }, &[x]);
                    float::to_int(b, whole, true, bits).into_parts(b)
                })
            }
            [name @ ("minimum" | "maximum"), ..] => {
                self.on_floats(call, |b, x| smallvec![strict_extreme(b, x[0], x[1], name == "maximum")])
            }
            ["frexp", ..] => self.on_floats(call, |b, x| split_exponent(b, x[0])),
            ["modf", ..] => self.on_floats(call, |b, x| split_fraction(b, x[0])),
            ["sincos", ..] => self.on_floats(call, |b, x| smallvec![b.math(Math::Sin, x), b.math(Math::Cos, x)]),
            // Through a float, a half would be rounded twice.
            [name @ ("fma" | "fmuladd"), ..] if call.ty().lanes().0.shape() == llvm::Shape::Half => {
                let function = if name == "fma" { Math::Fma } else { Math::Mad };
                self.map_lanes(call.arguments(), |b, x| smallvec![b.math(function, &[0, 1, 2].map(|it| x[it].value()))])
            }
            ["sqrt", "f32"] if call.fast_math().contains(FastMath::APPROXIMATE) => {
                self.on_floats(call, |b, x| smallvec![b.math(Math::NativeSqrt, x)])
            }
            [name, ..] if let Some(function) = built_in(name) => {
                self.on_floats(call, |b, x| smallvec![b.math(function, x)])
            }
            _ => return Ok(None),
        };
        result.map(Some)
    }

    /// Computes each lane in float or double. Where `each` gives two results, all first ones precede all second ones.
    fn on_floats(&mut self, call: llvm::Value<'m>, each: impl Fn(&mut Builder, &[Value]) -> Parts) -> Result<Parts> {
        let mut second_results = Parts::new();
        let mut results = self.map_lanes(call.arguments(), |b, lanes| {
            let ty = b.ty(lanes[0].value());
            let widen = |lane: &super::function::Lane| match lane.ty.shape() {
                llvm::Shape::Int(_) => lane.int(b).resize_as(b, 32, true).limbs[0],
                _ => float::at_least_float(b, lane.value()),
            };
            let args: Parts = lanes.iter().map(widen).collect();
            let wide = each(b, &args);
            let mut narrowed = wide.iter().map(|&it| if b.ty(it).is_float() { float::resize(b, it, ty) } else { it });
            let first = narrowed.next().into_iter().collect();
            second_results.extend(narrowed);
            first
        })?;
        results.extend(second_results);
        Ok(results)
    }
}

/// The larger or the smaller, where NaN wins and -0 is below +0.
pub fn strict_extreme(b: &mut Builder, x: Value, y: Value, larger: bool) -> Value {
    let [x_bits, y_bits] = [x, y].map(|it| float::bits_of(b, it));
    let merged = b.binary(if larger { Binary::And } else { Binary::Or }, x_bits, y_bits);
    let (tie, is_tie) = (b.cast(Cast::Bitcast, merged, b.ty(x)), b.compare(Compare::FEq, x, y));
    let beats = if larger { b.compare(Compare::FLt, y, x) } else { b.compare(Compare::FLt, x, y) };
    let is_nan = b.compare(Compare::FNe, x, x);
    let wins = b.binary(Binary::Or, beats, is_nan);
    let winner = b.select(wins, x, y);
    b.select(is_tie, tie, winner)
}

/// Works on the bits, so that it is right on devices that flush denormals. Bits 0 and 1 of `classes` are the two
/// kinds of NaN; bits 2 to 9 run from minus infinity through normal, subnormal and zero, and back up.
fn is_in_class(b: &mut Builder, x: Value, classes: u64) -> Value {
    let ty = b.ty(x);
    let (smallest_normal, infinity, sign) = (1 << float::format(ty).0, float::infinity(ty), 1 << (ty.bits() - 1));
    let quiet = infinity + smallest_normal / 2;
    // The range of magnitudes, and the class when positive and when negative.
    let rows = [
        (0..1, 6, 5),
        (1..smallest_normal, 7, 4),
        (smallest_normal..infinity, 8, 3),
        (infinity..infinity + 1, 9, 2),
        (infinity + 1..quiet, 0, 0),
        (quiet..sign, 1, 1),
    ];
    let bits = float::bits_of(b, x);
    let mut result = b.constant(Type::Bool, 0);
    for (range, positive, negative) in rows {
        let (tested, start) = match [positive, negative].map(|class| classes >> class & 1 == 1) {
            [true, true] => (b.binary_with(Binary::And, bits, sign - 1), range.start),
            [true, false] => (bits, range.start),
            [false, true] => (bits, range.start + sign),
            [false, false] => continue,
        };
        let position = b.binary_with(Binary::Sub, tested, start);
        let inside = b.compare_with(Compare::ULt, position, range.end - range.start);
        result = b.binary(Binary::Or, result, inside);
    }
    result
}

/// frexp, on the bits.
fn split_exponent(b: &mut Builder, x: Value) -> Parts {
    const FINITE_AND_NOT_ZERO: u64 = 0b01_1001_1000;
    let ty = b.ty(x);
    let (fraction_bits, bias) = float::format(ty);
    let bits = float::bits_of(b, x);
    let bits = Int::of(b, bits);
    let size = bits.binary_with(b, Binary::And, (ty.mask() >> 1) as i64);
    // How far a subnormal's leading one is from a normal's hidden one.
    let shift = size.count(b, Unary::LeadingZeros).binary_with(b, Binary::Sub, (ty.bits() - 1 - fraction_bits).into());
    let shift = shift.binary_with(b, Binary::SMax, 0);
    let normal = size.binary(b, Binary::Shl, &shift);
    let exponent = normal.shift_by(b, Binary::LShr, fraction_bits).binary(b, Binary::Sub, &shift);
    let exponent = exponent.binary_with(b, Binary::Sub, bias - 1).resize(b, 32).limbs[0];
    let sign = bits.binary(b, Binary::Xor, &size);
    let fraction = normal.binary_with(b, Binary::And, (1 << fraction_bits) - 1).binary(b, Binary::Or, &sign);
    let fraction = fraction.binary_with(b, Binary::Or, (bias - 1) << fraction_bits).limbs[0];
    let (fraction, zero) = (b.cast(Cast::Bitcast, fraction, ty), b.constant(Type::I32, 0));
    let is_ordinary = is_in_class(b, x, FINITE_AND_NOT_ZERO);
    smallvec![b.select(is_ordinary, fraction, x), b.select(is_ordinary, exponent, zero)]
}

/// modf.
fn split_fraction(b: &mut Builder, x: Value) -> Parts {
    let (whole, zero) = (b.math(Math::Trunc, &[x]), b.constant(b.ty(x), 0));
    // Also true of infinities, whose difference would be NaN.
    let (is_whole, rest) = (b.compare(Compare::FEq, x, whole), b.binary(Binary::FSub, x, whole));
    let fraction = b.select(is_whole, zero, rest);
    smallvec![b.math(Math::Copysign, &[fraction, x]), whole]
}
