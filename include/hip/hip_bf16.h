// The upper half of a float: __hip_bfloat16, __hip_bfloat162 and their functions, on the host and on the device.
#pragma once

#include "hip_vector_types.h"

typedef struct __hip_bfloat16_raw {
  unsigned short x;
} __hip_bfloat16_raw;

typedef struct __attribute__((aligned(4))) __hip_bfloat162_raw {
  unsigned short x, y;
} __hip_bfloat162_raw;

#ifdef __cplusplus

#ifdef __HIP__
#include "hip_runtime.h"
#endif
#include "detail/small_floats/rounding.h"

#if defined(__HIP__) && !defined(__HIPSPV_CUDA_SOURCE__)
typedef __bf16 __bf16_2 __attribute__((ext_vector_type(2)));
#define __HIPSPV_NATIVE_TWO __bf16_2
#endif

#define __HIPSPV_ONE __hip_bfloat16
#define __HIPSPV_TWO __hip_bfloat162
#define __HIPSPV_ONE_RAW __hip_bfloat16_raw
#define __HIPSPV_TWO_RAW __hip_bfloat162_raw
#define __HIPSPV_FORMAT __hipspv_small_floats::Bfloat16
#define __HIPSPV_NAMED(prefix, suffix) prefix##bfloat16##suffix

#ifdef __CUDA_NO_BFLOAT16_CONVERSIONS__
#define __HIPSPV_CONVERSIONS 0
#else
#define __HIPSPV_CONVERSIONS 1
#endif
#ifdef __CUDA_NO_BFLOAT16_OPERATORS__
#define __HIPSPV_OPERATORS 0
#else
#define __HIPSPV_OPERATORS 1
#endif
#ifdef __CUDA_NO_BFLOAT162_OPERATORS__
#define __HIPSPV_PAIR_OPERATORS 0
#else
#define __HIPSPV_PAIR_OPERATORS 1
#endif

#include "detail/small_floats/float16.inc"

__HIPSPV_PORTABLE __hip_bfloat162 __bfloat162bfloat162(__hip_bfloat16 a) { return {a, a}; }

#define HIPRT_ZERO_BF16 __ushort_as_bfloat16(0x0000)
#define HIPRT_NEG_ZERO_BF16 __ushort_as_bfloat16(0x8000)
#define HIPRT_MIN_DENORM_BF16 __ushort_as_bfloat16(0x0001)
#define HIPRT_ONE_BF16 __ushort_as_bfloat16(0x3f80)
#define HIPRT_MAX_NORMAL_BF16 __ushort_as_bfloat16(0x7f7f)
#define HIPRT_INF_BF16 __ushort_as_bfloat16(0x7f80)
#define HIPRT_NAN_BF16 __ushort_as_bfloat16(0x7fff)

#endif
