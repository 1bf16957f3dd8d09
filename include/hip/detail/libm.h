// The math functions of spirv-lower/device-library/math_*.hip. Each comes as a pair: `sinf` and `sin`.
#pragma once

#include "host_defines.h"

// Both lists call `X(result, name, parameters...)`, with `T` for the floating-point type.
// clang-format off
#define __HIPSPV_STANDARD_MATH(X, T)                                                                       \
  X(T, acos, T) X(T, acosh, T) X(T, asin, T) X(T, asinh, T) X(T, atan, T) X(T, atan2, T, T) X(T, atanh, T) \
  X(T, cbrt, T) X(T, ceil, T) X(T, copysign, T, T) X(T, cos, T) X(T, cosh, T) X(T, erf, T) X(T, erfc, T)   \
  X(T, exp, T) X(T, exp2, T) X(T, expm1, T) X(T, fabs, T) X(T, fdim, T, T) X(T, floor, T)                  \
  X(T, fma, T, T, T) X(T, fmax, T, T) X(T, fmin, T, T) X(T, fmod, T, T) X(T, frexp, T, int *)              \
  X(T, hypot, T, T) X(int, ilogb, T) X(T, ldexp, T, int) X(T, lgamma, T) X(long long, llrint, T)           \
  X(long long, llround, T) X(T, log, T) X(T, log10, T) X(T, log1p, T) X(T, log2, T) X(T, logb, T)          \
  X(long, lrint, T) X(long, lround, T) X(T, modf, T, T *) X(T, nan, const char *) X(T, nearbyint, T)       \
  X(T, nextafter, T, T) X(T, pow, T, T) X(T, remainder, T, T) X(T, remquo, T, T, int *) X(T, rint, T)      \
  X(T, round, T) X(T, scalbln, T, long) X(T, scalbn, T, int) X(T, sin, T) X(T, sinh, T) X(T, sqrt, T)      \
  X(T, tan, T) X(T, tanh, T) X(T, tgamma, T) X(T, trunc, T)

#define __HIPSPV_EXTRA_MATH(X, T)                                                                          \
  X(T, cospi, T) X(T, cyl_bessel_i0, T) X(T, cyl_bessel_i1, T) X(T, erfcinv, T) X(T, erfcx, T)             \
  X(T, erfinv, T) X(T, exp10, T) X(T, j0, T) X(T, j1, T) X(T, jn, int, T) X(T, norm, int, const T *)       \
  X(T, norm3d, T, T, T) X(T, norm4d, T, T, T, T) X(T, normcdf, T) X(T, normcdfinv, T) X(T, powi, T, int)   \
  X(T, rcbrt, T) X(T, rhypot, T, T) X(T, rnorm, int, const T *) X(T, rnorm3d, T, T, T)                     \
  X(T, rnorm4d, T, T, T, T) X(T, rsqrt, T) X(void, sincos, T, T *, T *) X(void, sincospi, T, T *, T *)     \
  X(T, sinpi, T) X(T, y0, T) X(T, y1, T) X(T, yn, int, T)
// clang-format on

#define __HIPSPV_DECLARE_FLOAT(result, name, ...) __HIPSPV_LIBRARY result name##f(__VA_ARGS__);
#define __HIPSPV_DECLARE_DOUBLE(result, name, ...) __HIPSPV_LIBRARY result name(__VA_ARGS__);
__HIPSPV_STANDARD_MATH(__HIPSPV_DECLARE_FLOAT, float)
__HIPSPV_STANDARD_MATH(__HIPSPV_DECLARE_DOUBLE, double)
__HIPSPV_EXTRA_MATH(__HIPSPV_DECLARE_FLOAT, float)
__HIPSPV_EXTRA_MATH(__HIPSPV_DECLARE_DOUBLE, double)

// Fast approximations.
__HIPSPV_LIBRARY float __cosf(float), __sinf(float), __tanf(float), __expf(float), __exp2f(float), __exp10f(float);
__HIPSPV_LIBRARY float __logf(float), __log2f(float), __log10f(float), __powf(float, float), __saturatef(float);
__HIPSPV_LIBRARY float __fdividef(float, float), fdividef(float, float), __frsqrt_rn(float);
__HIPSPV_LIBRARY void __sincosf(float, float *, float *);

// Arithmetic rounded to nearest, toward zero, upward and downward. None of it is contracted.
#define __HIPSPV_ROUNDED(result, name, ...) \
  __HIPSPV_LIBRARY result name##_rn(__VA_ARGS__), name##_rz(__VA_ARGS__), name##_ru(__VA_ARGS__), name##_rd(__VA_ARGS__)
__HIPSPV_ROUNDED(float, __fadd, float, float);
__HIPSPV_ROUNDED(float, __fsub, float, float);
__HIPSPV_ROUNDED(float, __fmul, float, float);
__HIPSPV_ROUNDED(float, __fdiv, float, float);
__HIPSPV_ROUNDED(float, __fmaf, float, float, float);
__HIPSPV_ROUNDED(float, __frcp, float);
__HIPSPV_ROUNDED(float, __fsqrt, float);
__HIPSPV_ROUNDED(double, __dadd, double, double);
__HIPSPV_ROUNDED(double, __dsub, double, double);
__HIPSPV_ROUNDED(double, __dmul, double, double);
__HIPSPV_ROUNDED(double, __ddiv, double, double);
__HIPSPV_ROUNDED(double, __fma, double, double, double);
__HIPSPV_ROUNDED(double, __drcp, double);
__HIPSPV_ROUNDED(double, __dsqrt, double);

// Conversions in the same four modes.
__HIPSPV_ROUNDED(float, __double2float, double);
__HIPSPV_ROUNDED(int, __double2int, double);
__HIPSPV_ROUNDED(unsigned, __double2uint, double);
__HIPSPV_ROUNDED(long long, __double2ll, double);
__HIPSPV_ROUNDED(unsigned long long, __double2ull, double);
__HIPSPV_ROUNDED(int, __float2int, float);
__HIPSPV_ROUNDED(unsigned, __float2uint, float);
__HIPSPV_ROUNDED(long long, __float2ll, float);
__HIPSPV_ROUNDED(unsigned long long, __float2ull, float);
__HIPSPV_ROUNDED(float, __int2float, int);
__HIPSPV_ROUNDED(float, __uint2float, unsigned);
__HIPSPV_ROUNDED(float, __ll2float, long long);
__HIPSPV_ROUNDED(float, __ull2float, unsigned long long);
__HIPSPV_ROUNDED(double, __ll2double, long long);
__HIPSPV_ROUNDED(double, __ull2double, unsigned long long);
__HIPSPV_LIBRARY double __int2double_rn(int), __uint2double_rn(unsigned);
