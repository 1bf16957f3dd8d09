// Generated from crates/cuda-names/tables/half.txt.
// clang-format off
#pragma once

#define CUDART_INF_FP16 HIPRT_INF_FP16
#define CUDART_MAX_NORMAL_FP16 HIPRT_MAX_NORMAL_FP16
#define CUDART_MIN_DENORM_FP16 HIPRT_MIN_DENORM_FP16
#define CUDART_NAN_FP16 HIPRT_NAN_FP16
#define CUDART_NEG_ZERO_FP16 HIPRT_NEG_ZERO_FP16
#define CUDART_ONE_FP16 HIPRT_ONE_FP16
#define CUDART_ZERO_FP16 HIPRT_ZERO_FP16
#define __nv_half __half
#define __nv_half_raw __half_raw
#define __nv_half2 __half2
#define __nv_half2_raw __half2_raw
#define nv_half __half
#define nv_half2 __half2
