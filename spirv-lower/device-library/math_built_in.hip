// The math functions that are the driver's own built-ins. Where one exceeds HIP's bound, the runtime replaces it.
#include "math_common.h"

// LLVM knows these, so it folds constants and simplifies calls such as pow(x, 2).
#define KNOWN_UNARY(name)                                          \
  EXPORT float name##f(float x) { return __builtin_##name##f(x); } \
  EXPORT double name(double x) { return __builtin_##name(x); }
#define KNOWN_BINARY(name)                                                     \
  EXPORT float name##f(float x, float y) { return __builtin_##name##f(x, y); } \
  EXPORT double name(double x, double y) { return __builtin_##name(x, y); }

#define DRIVER_UNARY(name)                                                \
  __HIPSPV_PURE_PRIMITIVE float __hipspv_math_##name##_f32(float);        \
  __HIPSPV_PURE_PRIMITIVE double __hipspv_math_##name##_f64(double);      \
  EXPORT float name##f(float x) { return __hipspv_math_##name##_f32(x); } \
  EXPORT double name(double x) { return __hipspv_math_##name##_f64(x); }
#define DRIVER_BINARY(name)                                                           \
  __HIPSPV_PURE_PRIMITIVE float __hipspv_math_##name##_f32(float, float);             \
  __HIPSPV_PURE_PRIMITIVE double __hipspv_math_##name##_f64(double, double);          \
  EXPORT float name##f(float x, float y) { return __hipspv_math_##name##_f32(x, y); } \
  EXPORT double name(double x, double y) { return __hipspv_math_##name##_f64(x, y); }

KNOWN_UNARY(acos)
KNOWN_UNARY(asin)
KNOWN_UNARY(atan)
KNOWN_UNARY(ceil)
KNOWN_UNARY(cos)
KNOWN_UNARY(cosh)
KNOWN_UNARY(exp)
KNOWN_UNARY(exp10)
KNOWN_UNARY(exp2)
KNOWN_UNARY(fabs)
KNOWN_UNARY(floor)
KNOWN_UNARY(log)
KNOWN_UNARY(log10)
KNOWN_UNARY(log2)
KNOWN_UNARY(rint)
KNOWN_UNARY(round)
KNOWN_UNARY(sin)
KNOWN_UNARY(sinh)
KNOWN_UNARY(sqrt)
KNOWN_UNARY(tan)
KNOWN_UNARY(tanh)
KNOWN_UNARY(trunc)
KNOWN_BINARY(atan2)
KNOWN_BINARY(copysign)
KNOWN_BINARY(fmax)
KNOWN_BINARY(fmin)
KNOWN_BINARY(pow)

DRIVER_UNARY(acosh)
DRIVER_UNARY(asinh)
DRIVER_UNARY(atanh)
DRIVER_UNARY(cbrt)
DRIVER_UNARY(erf)
DRIVER_UNARY(erfc)
DRIVER_UNARY(expm1)
DRIVER_UNARY(lgamma)
DRIVER_UNARY(log1p)
DRIVER_UNARY(rsqrt)
DRIVER_UNARY(tgamma)
DRIVER_BINARY(fmod)
DRIVER_BINARY(remainder)

// The one for doubles is in math_roots.hip.
__HIPSPV_PURE_PRIMITIVE float __hipspv_math_hypot_f32(float, float);
EXPORT float hypotf(float x, float y) { return __hipspv_math_hypot_f32(x, y); }

// PoCL gives the zeros of sinpi and cospi wrong signs.
#define MENDED(T, f, type)                                                                \
  __HIPSPV_PURE_PRIMITIVE T __hipspv_math_cospi_##type(T), __hipspv_math_sinpi_##type(T); \
  EXPORT T cospi##f(T x) { return __hipspv_math_cospi_##type(x) + 0; }                    \
  EXPORT T sinpi##f(T x) {                                                                \
    T sine = __hipspv_math_sinpi_##type(x);                                               \
    return sine == 0 ? copysign(T(0), x) : sine;                                          \
  }
MENDED(float, f, f32)
MENDED(double, , f64)

EXPORT_UNARY(nearbyint, rint)
EXPORT float fmaf(float x, float y, float z) { return __builtin_fmaf(x, y, z); }
EXPORT double fma(double x, double y, double z) { return __builtin_fma(x, y, z); }

EXPORT void sincosf(float x, float *sine, float *cosine) { *sine = sinf(x), *cosine = cosf(x); }
EXPORT void sincos(double x, double *sine, double *cosine) { *sine = sin(x), *cosine = cos(x); }
EXPORT void sincospif(float x, float *sine, float *cosine) { *sine = sinpif(x), *cosine = cospif(x); }
EXPORT void sincospi(double x, double *sine, double *cosine) { *sine = sinpi(x), *cosine = cospi(x); }

// Programs write pow(x, 3) for x * x * x, and expect that speed.
template <class T>
LOCAL T integer_power(T x, int n) {
  if (__builtin_constant_p(n) && n == 3) return x * x * x;
  if (__builtin_constant_p(n) && n == 4) return (x * x) * (x * x);
  // A float rounds a large odd exponent to an even one.
  T power = pow(x, T(n));
  return n & 1 ? copysign(power, x) : power;
}
EXPORT float powif(float x, int n) { return integer_power(x, n); }
EXPORT double powi(double x, int n) { return integer_power(x, n); }
