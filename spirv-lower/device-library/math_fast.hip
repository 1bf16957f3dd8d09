// The fast intrinsics, which also stand in for sinf and its kin under -ffast-math.
#include "math_common.h"

#define NATIVE(name)                                                      \
  __HIPSPV_PURE_PRIMITIVE float __hipspv_math_native_##name##_f32(float); \
  EXPORT float __##name##f(float x) { return __hipspv_math_native_##name##_f32(x); }
NATIVE(cos)
NATIVE(exp)
NATIVE(exp10)
NATIVE(exp2)
NATIVE(log)
NATIVE(log10)
NATIVE(log2)
NATIVE(sin)
NATIVE(sqrt)
NATIVE(tan)

EXPORT void __sincosf(float x, float *sine, float *cosine) { *sine = __sinf(x), *cosine = __cosf(x); }

__HIPSPV_PURE_PRIMITIVE float __hipspv_math_native_divide_f32(float, float);
EXPORT float __fdividef(float x, float y) { return __hipspv_math_native_divide_f32(x, y); }
EXPORT float fdividef(float x, float y) { return x / y; }

// Unlike CUDA's, HIP's takes a negative base.
EXPORT float __powf(float x, float y) {
  if (__builtin_constant_p(y) && y == 2) return x * x;
  float exponent = y * __log2f(fabsf(x));
  float power = __exp2f(y == 0 || x == 1 ? 0 : exponent);
  // In this form the compiler can decide the test, for a sum of squares or an absolute value.
  if (!(x < 0)) return power;
  if (truncf(y) != y) return not_a_number<float>;
  return truncf(y / 2) == y / 2 ? power : -power;
}

// NaN gives 0.
EXPORT float __saturatef(float x) { return x > 0 ? lesser(x, 1.0f) : 0; }

// The __builtin_amdgcn_* functions that libraries call for speed.
EXPORT float __hipspv_amdgcn_rcp_f32(float x) { return __fdividef(1, x); }
EXPORT float __hipspv_amdgcn_rsq_f32(float x) { return rsqrtf(x); }
EXPORT float __hipspv_amdgcn_sqrt_f32(float x) { return sqrtf(x); }
EXPORT float __hipspv_amdgcn_exp2_f32(float x) { return __exp2f(x); }
EXPORT float __hipspv_amdgcn_log_f32(float x) { return __log2f(x); }
