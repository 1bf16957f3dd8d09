// PTX's floating-point instructions. The translator adds `.ftz`, `.sat` and `.relu`, and splits pairs of 16 bits.
#include "math_common.h"
#include "ptx.h"

// Only the instructions that name no rounding may be fused.
#define CONTRACTING(T, type)             \
  PTX(T, "add." type, (T a, T b), a + b) \
  PTX(T, "sub." type, (T a, T b), a - b) \
  PTX(T, "mul." type, (T a, T b), a *b)
CONTRACTING(_Float16, "f16")
CONTRACTING(float, "f32")
CONTRACTING(double, "f64")

#pragma clang fp contract(off)

EXPORT float __sqrtf(float);

// The layout of a type, which the functions on its bits need.
template <class B, int fraction>
struct Format {
  using Bits = B;
  static constexpr B sign = B(1) << (8 * sizeof(B) - 1), least_normal = B(1) << fraction,
                     infinity = sign - least_normal;
  static constexpr B one = infinity >> 1 & infinity, nan = sign - 1;

  LOCAL B magnitude(B x) { return x & ~sign; }
  LOCAL bool is_nan(B x) { return magnitude(x) > infinity; }
  LOCAL B flush(B x) { return magnitude(x) < least_normal ? x & sign : x; }
  LOCAL B saturate(B x) { return x > infinity ? 0 : lesser(x, one); }
  LOCAL B rectify(B x) { return is_nan(x) ? nan : x & sign ? 0 : x; }
  LOCAL B keep_finite(B x) { return magnitude(x) == infinity ? x - 1 : x; }

  // In this order -0 is below +0.
  LOCAL B extreme(B x, B y, bool is_larger, bool keeps_nan) {
    auto rank = [](B z) { return B(z & sign ? ~z : z | sign); };
    if (keeps_nan ? is_nan(x) || is_nan(y) : is_nan(x) && is_nan(y)) return nan;
    return is_nan(y) || (!is_nan(x) && (rank(x) > rank(y)) == is_larger) ? x : y;
  }
};
using Half = Format<u16, 10>;
using BFloat = Format<u16, 7>;
using Single = Format<u32, 23>;
using Double = Format<u64, 52>;

#define STEPS(F, type)                                    \
  PTX(F::Bits, "-ftz." type, (F::Bits x), F::flush(x))    \
  PTX(F::Bits, "-sat." type, (F::Bits x), F::saturate(x)) \
  PTX(F::Bits, "-relu." type, (F::Bits x), F::rectify(x)) \
  PTX(F::Bits, "-satfinite." type, (F::Bits x), F::keep_finite(x))
STEPS(Half, "f16")
STEPS(BFloat, "bf16")
STEPS(Single, "f32")
STEPS(Double, "f64")

#define SHORT(F, type)                                                     \
  PTX(u16, "abs." type, (u16 a), F::magnitude(a))                          \
  PTX(u16, "neg." type, (u16 a), a ^ F::sign)                              \
  PTX(u16, "min." type, (u16 a, u16 b), F::extreme(a, b, false, false))    \
  PTX(u16, "max." type, (u16 a, u16 b), F::extreme(a, b, true, false))     \
  PTX(u16, "min.NaN." type, (u16 a, u16 b), F::extreme(a, b, false, true)) \
  PTX(u16, "max.NaN." type, (u16 a, u16 b), F::extreme(a, b, true, true))
SHORT(Half, "f16")
SHORT(BFloat, "bf16")

// OpenCL leaves open which zero is the lesser.
template <class T>
LOCAL T extreme(T a, T b, bool is_larger) {
  T tie = from_bits(is_larger ? to_bits(a) & to_bits(b) : to_bits(a) | to_bits(b));
  return a == b ? tie : is_larger ? fmax(a, b) : fmin(a, b);
}
PTX(float, "min.NaN.f32", (float a, float b), from_bits(Single::extreme(to_bits(a), to_bits(b), false, true)))
PTX(float, "max.NaN.f32", (float a, float b), from_bits(Single::extreme(to_bits(a), to_bits(b), true, true)))

#define ROUNDED(T, type, prefix, fused, rounding, suffix)               \
  PTX(T, "add." rounding type, (T a, T b), prefix##add##suffix(a, b))   \
  PTX(T, "sub." rounding type, (T a, T b), prefix##sub##suffix(a, b))   \
  PTX(T, "mul." rounding type, (T a, T b), prefix##mul##suffix(a, b))   \
  PTX(T, "div." rounding type, (T a, T b), prefix##div##suffix(a, b))   \
  PTX(T, "rcp." rounding type, (T a), prefix##rcp##suffix(a))           \
  PTX(T, "sqrt." rounding type, (T a), prefix##sqrt##suffix(a))         \
  PTX(T, "fma." rounding type, (T a, T b, T c), fused##suffix(a, b, c)) \
  PTX(T, "mad." rounding type, (T a, T b, T c), fused##suffix(a, b, c))
#define LONG(T, F, type, prefix, fused)                                                                \
  ROUNDED(T, type, prefix, fused, "rn.", _rn)                                                          \
  ROUNDED(T, type, prefix, fused, "rz.", _rz)                                                          \
  ROUNDED(T, type, prefix, fused, "rm.", _rd)                                                          \
  ROUNDED(T, type, prefix, fused, "rp.", _ru)                                                          \
  PTX(T, "abs." type, (T a), fabs(a))                                                                  \
  PTX(T, "neg." type, (T a), -a)                                                                       \
  PTX(T, "min." type, (T a, T b), extreme(a, b, false))                                                \
  PTX(T, "max." type, (T a, T b), extreme(a, b, true))                                                 \
  PTX(T, "copysign." type, (T a, T b), copysign(b, a))                                                 \
  PTX(T, "rsqrt.approx." type, (T a), rsqrt(a))                                                        \
  PTX(bool, "testp.finite." type, (T a), is_finite(a))                                                 \
  PTX(bool, "testp.infinite." type, (T a), magnitude_bits(a) == F::infinity)                           \
  PTX(bool, "testp.number." type, (T a), !F::is_nan(to_bits(a)))                                       \
  PTX(bool, "testp.notanumber." type, (T a), F::is_nan(to_bits(a)))                                    \
  PTX(bool, "testp.normal." type, (T a), is_finite(a) && magnitude_bits(a) - 1 >= F::least_normal - 1) \
  PTX(bool, "testp.subnormal." type, (T a), magnitude_bits(a) - 1 < F::least_normal - 1)
LONG(float, Single, "f32", __f, __fmaf)
LONG(double, Double, "f64", __d, __fma)

PTX(float, "div.approx.f32", (float a, float b), __fdividef(a, b))
PTX(float, "div.full.f32", (float a, float b), a / b)
PTX(float, "rcp.approx.f32", (float a), __fdividef(1, a))
PTX(double, "rcp.approx.f64", (double a), 1 / a)
PTX(float, "sqrt.approx.f32", (float a), __sqrtf(a))
PTX(float, "sin.approx.f32", (float a), __sinf(a))
PTX(float, "cos.approx.f32", (float a), __cosf(a))
PTX(float, "lg2.approx.f32", (float a), __log2f(a))
PTX(float, "ex2.approx.f32", (float a), __exp2f(a))
PTX(float, "tanh.approx.f32", (float a), tanhf(a))

PTX(_Float16, "add.rn.f16", (_Float16 a, _Float16 b), a + b)
PTX(_Float16, "sub.rn.f16", (_Float16 a, _Float16 b), a - b)
PTX(_Float16, "mul.rn.f16", (_Float16 a, _Float16 b), a *b)
PTX(_Float16, "fma.rn.f16", (_Float16 a, _Float16 b, _Float16 c), __builtin_fmaf16(a, b, c))
PTX(_Float16, "ex2.approx.f16", (_Float16 a), __exp2f(a))
PTX(_Float16, "tanh.approx.f16", (_Float16 a), tanhf(a))

LOCAL float from_bfloat(u16 x) { return from_bits(u32(x) << 16); }
LOCAL u16 nearest_bfloat(float x) {
  u32 bits = to_bits(x);
  return x != x ? BFloat::nan : (bits + 0x7fff + (bits >> 16 & 1)) >> 16;
}
// The float's last bit says whether it is exact, so that rounding it again is right.
PTX_DEFINE(u16, "fma.rn.bf16", (u16 a, u16 b, u16 c)) {
  float x = from_bfloat(a), y = from_bfloat(b), z = from_bfloat(c);
  bool is_inexact = __fmaf_rd(x, y, z) != __fmaf_ru(x, y, z);
  return nearest_bfloat(from_bits(to_bits(__fmaf_rz(x, y, z)) | is_inexact));
}

// The steps of `cvt` that round in a direction. Two such steps in a row round as one would.
enum class Direction { rz, rm, rp };
LOCAL u16 directed(float exact, u16 nearest, float value, Direction direction) {
  bool is_away = direction == (is_negative(exact) ? Direction::rm : Direction::rp);
  return is_away ? nearest + (fabsf(value) < fabsf(exact)) : nearest - (fabsf(value) > fabsf(exact));
}
#define DIRECTED(rounding, suffix)                                                         \
  PTX(u16, "-cvt." #rounding ".f16.f32", (float x),                                        \
      directed(x, __builtin_bit_cast(u16, _Float16(x)), _Float16(x), Direction::rounding)) \
  PTX(u16, "-cvt." #rounding ".bf16.f32", (float x),                                       \
      directed(x, nearest_bfloat(x), from_bfloat(nearest_bfloat(x)), Direction::rounding)) \
  PTX(float, "-cvt." #rounding ".f32.f64", (double x), __double2float##suffix(x))          \
  PTX(float, "-cvt." #rounding ".f32.s32", (i32 x), __int2float##suffix(x))                \
  PTX(float, "-cvt." #rounding ".f32.u32", (u32 x), __uint2float##suffix(x))               \
  PTX(float, "-cvt." #rounding ".f32.s64", (i64 x), __ll2float##suffix(x))                 \
  PTX(float, "-cvt." #rounding ".f32.u64", (u64 x), __ull2float##suffix(x))                \
  PTX(double, "-cvt." #rounding ".f64.s32", (i32 x), x)                                    \
  PTX(double, "-cvt." #rounding ".f64.u32", (u32 x), x)                                    \
  PTX(double, "-cvt." #rounding ".f64.s64", (i64 x), __ll2double##suffix(x))               \
  PTX(double, "-cvt." #rounding ".f64.u64", (u64 x), __ull2double##suffix(x))
DIRECTED(rz, _rz)
DIRECTED(rm, _rd)
DIRECTED(rp, _ru)

// Ties go away from zero.
LOCAL u32 to_tf32(float x) { return is_finite(x) ? (to_bits(x) + 0x1000) & ~0x1fffu : to_bits(x); }
PTX(u32, "cvt.rna.tf32.f32", (float x), to_tf32(x))
PTX(u32, "cvt.rna.satfinite.tf32.f32", (float x), x != x ? to_bits(x) : Single::keep_finite(to_tf32(x)) & ~0x1fffu)
