// IEEE 754 half precision: __half, __half2 and their functions, on the host and on the device.
#pragma once

#include "hip_vector_types.h"

#if defined(__cplusplus) && defined(__HIP__) && !defined(__HIPSPV_CUDA_SOURCE__)

typedef _Float16 _Float16_2 __attribute__((ext_vector_type(2)));
#define __HIPSPV_NATIVE_TWO _Float16_2

struct __half_raw {
  union {
    _Float16 data;
    unsigned short x;
  };
};

struct __half2_raw {
  __extension__ union {
    __extension__ struct {
      __half_raw x, y;
    };
    _Float16_2 data;
  };
};

#else

typedef struct __half_raw {
  unsigned short x;
} __half_raw;

typedef struct __attribute__((aligned(4))) __half2_raw {
  unsigned short x, y;
} __half2_raw;

#endif

#ifdef __cplusplus

#ifdef __HIP__
#include "hip_runtime.h"
#endif
#include "detail/small_floats/rounding.h"

#define __HIPSPV_ONE __half
#define __HIPSPV_TWO __half2
#define __HIPSPV_ONE_RAW __half_raw
#define __HIPSPV_TWO_RAW __half2_raw
#define __HIPSPV_FORMAT __hipspv_small_floats::Binary16
#define __HIPSPV_NAMED(prefix, suffix) prefix##half##suffix

#if defined(__HIP_NO_HALF_CONVERSIONS__) || defined(__CUDA_NO_HALF_CONVERSIONS__)
#define __HIPSPV_CONVERSIONS 0
#else
#define __HIPSPV_CONVERSIONS 1
#endif
#if defined(__HIP_NO_HALF_OPERATORS__) || defined(__CUDA_NO_HALF_OPERATORS__)
#define __HIPSPV_OPERATORS 0
#else
#define __HIPSPV_OPERATORS 1
#endif
#if defined(__HIP_NO_HALF_OPERATORS__) || defined(__CUDA_NO_HALF2_OPERATORS__)
#define __HIPSPV_PAIR_OPERATORS 0
#else
#define __HIPSPV_PAIR_OPERATORS 1
#endif

#include "detail/small_floats/float16.inc"

typedef __half half;
typedef __half2 half2;

__HIPSPV_PORTABLE __half2 __half2half2(__half a) { return {a, a}; }

// a.x * b.x + a.y * b.y + c, clamped to [0, 1] on request.
__HIPSPV_PORTABLE float amd_mixed_dot(__half2 a, __half2 b, float c, bool saturate) {
  const float sum = a.x.__value() * b.x.__value() + a.y.__value() * b.y.__value() + c;
  return !saturate ? sum : sum >= 1 ? 1 : sum > 0 ? sum : 0;
}

#define HIPRT_ZERO_FP16 __ushort_as_half(0x0000)
#define HIPRT_NEG_ZERO_FP16 __ushort_as_half(0x8000)
#define HIPRT_MIN_DENORM_FP16 __ushort_as_half(0x0001)
#define HIPRT_ONE_FP16 __ushort_as_half(0x3c00)
#define HIPRT_MAX_NORMAL_FP16 __ushort_as_half(0x7bff)
#define HIPRT_INF_FP16 __ushort_as_half(0x7c00)
#define HIPRT_NAN_FP16 __ushort_as_half(0x7fff)

#endif
