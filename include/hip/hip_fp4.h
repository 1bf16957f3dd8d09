// The 4-bit floating-point format E2M1, on the host and on the device.
#pragma once

#include "detail/small_floats/microscaling.h"
#include "hip_fp8.h"

typedef enum __hip_fp4_interpretation_t {
  __HIP_E2M1 = 0,
} __hip_fp4_interpretation_t;

typedef unsigned char __hip_fp4_storage_t;
typedef unsigned char __hip_fp4x2_storage_t;
typedef unsigned short __hip_fp4x4_storage_t;

#ifdef __cplusplus

namespace __hipspv_small_floats {
typedef MicroscaledCodec<2, 1, NibbleEach> E2m1Codec;
}  // namespace __hipspv_small_floats

__HIPSPV_PACKED_TYPES(fp4, e2m1, E2m1Codec)

__HIPSPV_PORTABLE __hipspv_small_floats::Microscaled __hipspv_format(__hip_fp4_interpretation_t) { return {2, 1}; }

#define __HIPSPV_FP4_FROM(...) __HIPSPV_MICROSCALED_FROM(fp4, __VA_ARGS__)
__HIPSPV_EACH_SOURCE(__HIPSPV_FP4_FROM)
#undef __HIPSPV_FP4_FROM
__HIPSPV_MICROSCALED_TO_HALF(fp4)

#endif
