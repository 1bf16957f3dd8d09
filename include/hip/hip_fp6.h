// The 6-bit floating-point formats E2M3 and E3M2, a byte to each number, on the host and on the device.
#pragma once

#include "detail/small_floats/microscaling.h"
#include "hip_fp8.h"

typedef enum __hip_fp6_interpretation_t {
  __HIP_E3M2 = 0,
  __HIP_E2M3 = 1,
} __hip_fp6_interpretation_t;

typedef unsigned char __hip_fp6_storage_t;
typedef unsigned short __hip_fp6x2_storage_t;
typedef unsigned int __hip_fp6x4_storage_t;

#ifdef __cplusplus

namespace __hipspv_small_floats {
typedef MicroscaledCodec<2, 3, ByteEach> E2m3Codec;
typedef MicroscaledCodec<3, 2, ByteEach> E3m2Codec;
}  // namespace __hipspv_small_floats

__HIPSPV_PACKED_TYPES(fp6, e2m3, E2m3Codec)
__HIPSPV_PACKED_TYPES(fp6, e3m2, E3m2Codec)

__HIPSPV_PORTABLE __hipspv_small_floats::Microscaled __hipspv_format(__hip_fp6_interpretation_t format) {
  const int exponent_bits = format == __HIP_E3M2 ? 3 : 2;
  return {exponent_bits, 5 - exponent_bits};
}

#define __HIPSPV_FP6_FROM(...) __HIPSPV_MICROSCALED_FROM(fp6, __VA_ARGS__)
__HIPSPV_EACH_SOURCE(__HIPSPV_FP6_FROM)
#undef __HIPSPV_FP6_FROM
__HIPSPV_MICROSCALED_TO_HALF(fp6)

#endif
