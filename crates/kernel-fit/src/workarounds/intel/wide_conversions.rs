//! Intel's CPU runtime has no saturating conversions for vectors as wide as a warp, and fails to link a kernel that
//! needs one. This makes them of integer arithmetic.

use kernel_ir::{Binary, Builder, Cast, Compare, Module, Op, Type, Value};

pub fn run(module: &mut Module) {
    if module.sub_group_size().is_none() {
        return;
    }
    module.rewrite(|b, value| {
        let Op::Cast(cast @ (Cast::FloatToSigned | Cast::FloatToUnsigned)) = b.function[value].op else { return None };
        let (x, ty) = (b.function[value].args[0], b.ty(value));
        let (most_positive, most_negative) =
            if cast == Cast::FloatToSigned { (ty.mask() / 2, ty.mask() / 2 + 1) } else { (ty.mask(), 0) };
        let (magnitude, zero) = (whole_magnitude(b, x), b.constant(b.ty(x), 0));
        let [positive, negative] = [most_positive, most_negative].map(|it| b.binary_with(Binary::UMin, magnitude, it));
        let (is_positive, is_negative) = (b.compare(Compare::FLt, zero, x), b.compare(Compare::FLt, x, zero));
        let nothing = b.constant(Type::I64, 0);
        let (gain, loss) = (b.select(is_positive, positive, nothing), b.select(is_negative, negative, nothing));
        let result = b.binary(Binary::Sub, gain, loss);
        Some(b.resize(result, ty))
    });
}

/// The absolute value without its fraction, as a saturated `I64` without a sign.
fn whole_magnitude(b: &mut Builder, x: Value) -> Value {
    let (fraction_bits, bias): (u64, u64) = if b.ty(x) == Type::F32 { (23, 127) } else { (52, 1023) };
    let bits = b.cast(Cast::Bitcast, x, Type::int(b.ty(x).bits()));
    let bits = b.resize(bits, Type::I64);
    let exponent = b.binary_with(Binary::LShr, bits, fraction_bits);
    let exponent = b.binary_with(Binary::And, exponent, 2 * bias + 1);
    let fraction = b.binary_with(Binary::Shl, bits, 63 - fraction_bits);
    let significand = b.binary_with(Binary::Or, fraction, 1 << 63);
    let [top, all, none] = [bias + 63, u64::MAX, 0].map(|bits| b.constant(Type::I64, bits));
    let shift = b.binary(Binary::Sub, top, exponent);
    let whole = b.binary(Binary::LShr, significand, shift);
    let (is_small, fits) = (b.compare_with(Compare::ULt, exponent, bias), b.compare(Compare::ULe, exponent, top));
    let whole = b.select(fits, whole, all);
    b.select(is_small, none, whole)
}
