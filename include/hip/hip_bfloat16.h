// hip_bfloat16, the older of HIP's two bfloat16 types. hip_bf16.h has the other.
#pragma once

#ifndef __cplusplus

typedef struct hip_bfloat16 {
  unsigned short data;
} hip_bfloat16;

#else

#ifdef __HIP__
#include "hip_runtime.h"
#endif
#include "detail/small_floats/rounding.h"

// Printing, and comparing with other numbers, go through the conversion to float.
struct hip_bfloat16 {
  enum truncate_t { truncate };

  unsigned short data;

  hip_bfloat16() = default;
  __HIPSPV_PORTABLE explicit hip_bfloat16(float value) : data(__hipspv_small_floats::Bfloat16::nearest(value)) {}
  __HIPSPV_PORTABLE explicit hip_bfloat16(float value, truncate_t)
      : data(__hipspv_small_floats::Bfloat16::encode(value, __hipspv_small_floats::Rounding::rz)) {}
  __HIPSPV_PORTABLE static hip_bfloat16 round_to_bfloat16(float value) { return hip_bfloat16(value); }
  __HIPSPV_PORTABLE static hip_bfloat16 round_to_bfloat16(float value, truncate_t) {
    return hip_bfloat16(value, truncate);
  }

  __HIPSPV_PORTABLE hip_bfloat16 &operator=(float value) { return *this = hip_bfloat16(value); }
  __HIPSPV_PORTABLE operator float() const { return __hipspv_small_floats::Bfloat16::decode(data); }
};

#define __HIPSPV_ARITHMETIC(op)                                                \
  __HIPSPV_PORTABLE hip_bfloat16 operator op(hip_bfloat16 a, hip_bfloat16 b) { \
    return hip_bfloat16(float(a) op float(b));                                 \
  }                                                                            \
  __HIPSPV_PORTABLE hip_bfloat16 &operator op## = (hip_bfloat16 & a, hip_bfloat16 b) { return a = a op b; }

#define __HIPSPV_STEP(op, step)                                                                \
  __HIPSPV_PORTABLE hip_bfloat16 &operator op(hip_bfloat16 &a) { return a = float(a) + step; } \
  __HIPSPV_PORTABLE hip_bfloat16 operator op(hip_bfloat16 &a, int) {                           \
    const hip_bfloat16 before = a;                                                             \
    op a;                                                                                      \
    return before;                                                                             \
  }

#define __HIPSPV_COMPARISON(op) \
  __HIPSPV_PORTABLE bool operator op(hip_bfloat16 a, hip_bfloat16 b) { return float(a) op float(b); }

__HIPSPV_ARITHMETIC(+)
__HIPSPV_ARITHMETIC(-)
__HIPSPV_ARITHMETIC(*)
__HIPSPV_ARITHMETIC(/)
__HIPSPV_COMPARISON(==)
__HIPSPV_COMPARISON(!=)
__HIPSPV_COMPARISON(<)
__HIPSPV_COMPARISON(<=)
__HIPSPV_COMPARISON(>)
__HIPSPV_COMPARISON(>=)
__HIPSPV_STEP(++, 1)
__HIPSPV_STEP(--, -1)

#undef __HIPSPV_STEP
#undef __HIPSPV_COMPARISON
#undef __HIPSPV_ARITHMETIC

__HIPSPV_PORTABLE hip_bfloat16 operator+(hip_bfloat16 a) { return a; }
__HIPSPV_PORTABLE hip_bfloat16 operator-(hip_bfloat16 a) {
  a.data ^= __hipspv_small_floats::Bfloat16::sign;
  return a;
}

namespace std {
__HIPSPV_PORTABLE constexpr bool isinf(hip_bfloat16 a) { return (a.data & 0x7fff) == 0x7f80; }
__HIPSPV_PORTABLE constexpr bool isnan(hip_bfloat16 a) { return (a.data & 0x7fff) > 0x7f80; }
__HIPSPV_PORTABLE constexpr bool iszero(hip_bfloat16 a) { return (a.data & 0x7fff) == 0; }
}  // namespace std

#endif
