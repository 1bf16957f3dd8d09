// CUDA's 8-bit floating-point types.
#pragma once
#define __CUDA_FP8_H__
#define __CUDA_FP8_TYPES_EXIST__

#include "cuda_bf16.h"
#include <hip/hip_fp8.h>
#include "names/fp8.h"

#ifdef __cplusplus
#define __HIPSPV_E8M0_PAIR(name, Pair, convert, Element)                                                             \
  __HIPSPV_PORTABLE __nv_fp8x2_storage_t __nv_cvt_##name##_to_e8m0x2(Pair __pair, __nv_saturation_t __saturation,    \
                                                                     cudaRoundMode __mode) {                         \
    return convert(Element{__pair.x}, __saturation, __mode) | convert(Element{__pair.y}, __saturation, __mode) << 8; \
  }
__HIPSPV_E8M0_PAIR(float2, float2, __nv_cvt_float_to_e8m0, float)
__HIPSPV_E8M0_PAIR(double2, double2, __nv_cvt_double_to_e8m0, double)
__HIPSPV_E8M0_PAIR(bfloat162raw, __nv_bfloat162_raw, __nv_cvt_bfloat16raw_to_e8m0, __nv_bfloat16_raw)
#undef __HIPSPV_E8M0_PAIR

__HIPSPV_PORTABLE __nv_bfloat162_raw __nv_cvt_e8m0x2_to_bf162raw(__nv_fp8x2_storage_t __pair) {
  return {__nv_cvt_e8m0_to_bf16raw(__pair & 0xff).x, __nv_cvt_e8m0_to_bf16raw(__pair >> 8).x};
}
#endif
