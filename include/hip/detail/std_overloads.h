// C++'s overloads of the math functions, in std and in the global namespace. Most of libstdc++'s are constexpr, which
// makes them device functions already; this adds the others.
#pragma once

namespace std {
__HIPSPV_INLINE long abs(long __x) { return ::labs(__x); }
__HIPSPV_INLINE long long abs(long long __x) { return ::llabs(__x); }
__HIPSPV_INLINE float frexp(float __x, int *__exponent) { return ::frexpf(__x, __exponent); }
__HIPSPV_INLINE float modf(float __x, float *__whole) { return ::modff(__x, __whole); }
__HIPSPV_INLINE float remquo(float __x, float __y, int *__quotient) { return ::remquof(__x, __y, __quotient); }
__HIPSPV_INLINE float hypot(float __x, float __y, float __z) { return ::norm3df(__x, __y, __z); }
__HIPSPV_INLINE double hypot(double __x, double __y, double __z) { return ::norm3d(__x, __y, __z); }
// In HIP, unlike CUDA and C++11, an int exponent does not promote a float to double.
#ifdef __CUDACC__
__attribute__((abi_tag("cuda"))) __HIPSPV_INLINE double pow(float __x, int __n) { return ::powi(__x, __n); }
#else
__HIPSPV_INLINE float pow(float __x, int __n) { return ::powif(__x, __n); }
#endif
__HIPSPV_INLINE double pow(double __x, int __n) { return ::powi(__x, __n); }
}  // namespace std

#define __HIPSPV_SHARE_NAMES(result, name, ...) \
  namespace std {                               \
  using ::name##f;                              \
  }                                             \
  using std::name;
__HIPSPV_STANDARD_MATH(__HIPSPV_SHARE_NAMES, float)

using std::abs;
using std::fpclassify;
using std::isfinite;
using std::isgreater;
using std::isgreaterequal;
using std::isinf;
using std::isless;
using std::islessequal;
using std::islessgreater;
using std::isnan;
using std::isnormal;
using std::isunordered;
using std::signbit;

// Without these a float argument would quietly bring in double arithmetic.
__HIPSPV_REPLACEABLE float cospi(float __x) { return cospif(__x); }
__HIPSPV_REPLACEABLE float erfcinv(float __x) { return erfcinvf(__x); }
__HIPSPV_REPLACEABLE float erfcx(float __x) { return erfcxf(__x); }
__HIPSPV_REPLACEABLE float erfinv(float __x) { return erfinvf(__x); }
__HIPSPV_REPLACEABLE float exp10(float __x) { return exp10f(__x); }
__HIPSPV_REPLACEABLE float normcdf(float __x) { return normcdff(__x); }
__HIPSPV_REPLACEABLE float normcdfinv(float __x) { return normcdfinvf(__x); }
__HIPSPV_REPLACEABLE float rcbrt(float __x) { return rcbrtf(__x); }
__HIPSPV_REPLACEABLE float rsqrt(float __x) { return rsqrtf(__x); }
__HIPSPV_REPLACEABLE float sinpi(float __x) { return sinpif(__x); }
__HIPSPV_REPLACEABLE void sincos(float __x, float *__sin, float *__cos) { sincosf(__x, __sin, __cos); }
__HIPSPV_REPLACEABLE void sincospi(float __x, float *__sin, float *__cos) { sincospif(__x, __sin, __cos); }

// AMD has these two for _Float16, which otherwise converts as readily to float as to double.
__HIPSPV_REPLACEABLE _Float16 fma(_Float16 __x, _Float16 __y, _Float16 __z) { return __builtin_fmaf16(__x, __y, __z); }
__HIPSPV_REPLACEABLE _Float16 pow(_Float16 __x, int __n) { return (_Float16)powif(__x, __n); }
