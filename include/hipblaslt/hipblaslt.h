// hipBLASLt: products of matrices that descriptors define, with a bias and an activation.
#pragma once
#define _HIPBLASLT_H_

#include <hip/hip_bfloat16.h>
#include <hip/hip_runtime_api.h>
#include <hipblas/hipblas.h>

#ifdef __cplusplus
#include <hip/hip_fp8.h>
typedef __hip_fp8_e4m3 hipblaslt_f8;
typedef __hip_fp8_e5m2 hipblaslt_bf8;
typedef __hip_fp8_e4m3_fnuz hipblaslt_f8_fnuz;
typedef __hip_fp8_e5m2_fnuz hipblaslt_bf8_fnuz;
#endif

#define HIPBLASLT_VERSION_MAJOR 1
#define HIPBLASLT_VERSION_MINOR 0
#define HIPBLASLT_VERSION_PATCH 0

typedef void *hipblasLtHandle_t;
typedef float hipblasLtFloat;
typedef hip_bfloat16 hipblasLtBfloat16;
typedef int8_t hipblasLtInt8;
typedef int32_t hipblasLtInt32;

#ifdef ROCM_USE_FLOAT16
typedef _Float16 hipblasLtHalf;
#else
typedef struct _hipblasLtHalf {
  uint16_t data;
} hipblasLtHalf;
#endif

typedef struct {
  uint64_t data[4];
} hipblasLtMatrixLayoutOpaque_t, *hipblasLtMatrixLayout_t;

typedef struct {
  uint64_t data[4];
} hipblasLtMatmulDescOpaque_t, *hipblasLtMatmulDesc_t;

typedef struct {
  uint64_t data[5];
} hipblasLtMatmulPreferenceOpaque_t, *hipblasLtMatmulPreference_t;

typedef struct {
  uint64_t data[8];
} hipblasLtMatrixTransformDescOpaque_t, *hipblasLtMatrixTransformDesc_t;

typedef struct _hipblasLtMatmulAlgo_t {
  uint8_t data[16];
  size_t max_workspace_bytes;
} hipblasLtMatmulAlgo_t;

typedef struct {
  hipblasLtMatmulAlgo_t algo;
  size_t workspaceSize;
  hipblasStatus_t state;
  float wavesCount;
  int reserved[4];
} hipblasLtMatmulHeuristicResult_t;

typedef enum { HIPBLASLT_ORDER_COL = 0, HIPBLASLT_ORDER_ROW = 1 } hipblasLtOrder_t;

typedef enum {
  HIPBLASLT_POINTER_MODE_HOST = 0,
  HIPBLASLT_POINTER_MODE_DEVICE = 1,
  HIPBLASLT_POINTER_MODE_ALPHA_DEVICE_VECTOR_BETA_HOST = 4,
} hipblasLtPointerMode_t;

typedef enum {
  HIPBLASLT_EPILOGUE_DEFAULT = 1,
  HIPBLASLT_EPILOGUE_RELU = 2,
  HIPBLASLT_EPILOGUE_BIAS = 4,
  HIPBLASLT_EPILOGUE_RELU_BIAS = 6,
  HIPBLASLT_EPILOGUE_GELU = 32,
  HIPBLASLT_EPILOGUE_GELU_BIAS = 36,
  HIPBLASLT_EPILOGUE_RELU_AUX = 130,
  HIPBLASLT_EPILOGUE_RELU_AUX_BIAS = 134,
  HIPBLASLT_EPILOGUE_GELU_AUX = 160,
  HIPBLASLT_EPILOGUE_GELU_AUX_BIAS = 164,
  HIPBLASLT_EPILOGUE_DGELU = 192,
  HIPBLASLT_EPILOGUE_DGELU_BGRAD = 208,
  HIPBLASLT_EPILOGUE_BGRADA = 256,
  HIPBLASLT_EPILOGUE_BGRADB = 512,
  HIPBLASLT_EPILOGUE_SWISH_EXT = 65536,
  HIPBLASLT_EPILOGUE_SWISH_BIAS_EXT = 65540,
} hipblasLtEpilogue_t;

typedef enum {
  HIPBLASLT_MATMUL_MATRIX_SCALE_SCALAR_32F = 0,
  HIPBLASLT_MATMUL_MATRIX_SCALE_VEC16_UE4M3 = 1,
  HIPBLASLT_MATMUL_MATRIX_SCALE_VEC32_UE8M0 = 2,
  HIPBLASLT_MATMUL_MATRIX_SCALE_OUTER_VEC_32F = 3,
  HIPBLASLT_MATMUL_MATRIX_SCALE_VEC128_32F = 4,
  HIPBLASLT_MATMUL_MATRIX_SCALE_BLK128x128_32F = 5,
  HIPBLASLT_MATMUL_MATRIX_SCALE_END = 6,
} hipblasLtMatmulMatrixScale_t;

typedef enum {
  HIPBLASLT_MATRIX_LAYOUT_BATCH_COUNT = 0,
  HIPBLASLT_MATRIX_LAYOUT_STRIDED_BATCH_OFFSET = 1,
  HIPBLASLT_MATRIX_LAYOUT_TYPE = 2,
  HIPBLASLT_MATRIX_LAYOUT_ORDER = 3,
  HIPBLASLT_MATRIX_LAYOUT_ROWS = 4,
  HIPBLASLT_MATRIX_LAYOUT_COLS = 5,
  HIPBLASLT_MATRIX_LAYOUT_LD = 6,
} hipblasLtMatrixLayoutAttribute_t;

typedef enum {
  HIPBLASLT_MATMUL_DESC_TRANSA = 0,
  HIPBLASLT_MATMUL_DESC_TRANSB = 1,
  HIPBLASLT_MATMUL_DESC_EPILOGUE = 2,
  HIPBLASLT_MATMUL_DESC_BIAS_POINTER = 3,
  HIPBLASLT_MATMUL_DESC_BIAS_DATA_TYPE = 4,
  HIPBLASLT_MATMUL_DESC_A_SCALE_POINTER = 5,
  HIPBLASLT_MATMUL_DESC_B_SCALE_POINTER = 6,
  HIPBLASLT_MATMUL_DESC_C_SCALE_POINTER = 7,
  HIPBLASLT_MATMUL_DESC_D_SCALE_POINTER = 8,
  HIPBLASLT_MATMUL_DESC_EPILOGUE_AUX_SCALE_POINTER = 9,
  HIPBLASLT_MATMUL_DESC_EPILOGUE_AUX_POINTER = 10,
  HIPBLASLT_MATMUL_DESC_EPILOGUE_AUX_LD = 11,
  HIPBLASLT_MATMUL_DESC_EPILOGUE_AUX_BATCH_STRIDE = 12,
  HIPBLASLT_MATMUL_DESC_POINTER_MODE = 13,
  HIPBLASLT_MATMUL_DESC_AMAX_D_POINTER = 14,
  HIPBLASLT_MATMUL_DESC_EPILOGUE_AUX_DATA_TYPE = 22,
  HIPBLASLT_MATMUL_DESC_A_SCALE_MODE = 31,
  HIPBLASLT_MATMUL_DESC_B_SCALE_MODE = 32,
} hipblasLtMatmulDescAttributes_t;

typedef enum {
  HIPBLASLT_MATMUL_PREF_SEARCH_MODE = 0,
  HIPBLASLT_MATMUL_PREF_MAX_WORKSPACE_BYTES = 1,
} hipblasLtMatmulPreferenceAttributes_t;

typedef enum {
  HIPBLASLT_MATRIX_TRANSFORM_DESC_SCALE_TYPE = 0,
  HIPBLASLT_MATRIX_TRANSFORM_DESC_POINTER_MODE = 1,
  HIPBLASLT_MATRIX_TRANSFORM_DESC_TRANSA = 2,
  HIPBLASLT_MATRIX_TRANSFORM_DESC_TRANSB = 3,
} hipblasLtMatrixTransformDescAttributes_t;

__HIPSPV_API hipblasStatus_t hipblasLtGetVersion(hipblasLtHandle_t handle, int *version);
__HIPSPV_API hipblasStatus_t hipblasLtCreate(hipblasLtHandle_t *handle);
__HIPSPV_API hipblasStatus_t hipblasLtDestroy(hipblasLtHandle_t handle);
__HIPSPV_API hipblasStatus_t hipblasLtMatrixLayoutCreate(hipblasLtMatrixLayout_t *layout, hipDataType type,
                                                         uint64_t rows, uint64_t columns, int64_t ld);
__HIPSPV_API hipblasStatus_t hipblasLtMatmulDescCreate(hipblasLtMatmulDesc_t *descriptor,
                                                       hipblasComputeType_t compute_type, hipDataType scale_type);
__HIPSPV_API hipblasStatus_t hipblasLtMatmulPreferenceCreate(hipblasLtMatmulPreference_t *preference);
__HIPSPV_API hipblasStatus_t hipblasLtMatrixTransformDescCreate(hipblasLtMatrixTransformDesc_t *descriptor,
                                                                hipDataType scale_type);

#define __BLAS_DESCRIPTOR(Name, Attribute)                                                                             \
  __HIPSPV_API hipblasStatus_t Name##Destroy(Name##_t descriptor);                                                     \
  __HIPSPV_API hipblasStatus_t Name##SetAttribute(Name##_t descriptor, Attribute attribute, const void *value,         \
                                                  size_t bytes);                                                       \
  __HIPSPV_API hipblasStatus_t Name##GetAttribute(Name##_t descriptor, Attribute attribute, void *value, size_t bytes, \
                                                  size_t *written);
__BLAS_DESCRIPTOR(hipblasLtMatrixLayout, hipblasLtMatrixLayoutAttribute_t)
__BLAS_DESCRIPTOR(hipblasLtMatmulDesc, hipblasLtMatmulDescAttributes_t)
__BLAS_DESCRIPTOR(hipblasLtMatmulPreference, hipblasLtMatmulPreferenceAttributes_t)
__BLAS_DESCRIPTOR(hipblasLtMatrixTransformDesc, hipblasLtMatrixTransformDescAttributes_t)
#undef __BLAS_DESCRIPTOR

__HIPSPV_API hipblasStatus_t hipblasLtMatmulAlgoGetHeuristic(
    hipblasLtHandle_t handle, hipblasLtMatmulDesc_t descriptor, hipblasLtMatrixLayout_t a_layout,
    hipblasLtMatrixLayout_t b_layout, hipblasLtMatrixLayout_t c_layout, hipblasLtMatrixLayout_t d_layout,
    hipblasLtMatmulPreference_t preference, int capacity, hipblasLtMatmulHeuristicResult_t results[], int *count);
__HIPSPV_API hipblasStatus_t hipblasLtMatmul(hipblasLtHandle_t handle, hipblasLtMatmulDesc_t descriptor,
                                             const void *alpha, const void *a, hipblasLtMatrixLayout_t a_layout,
                                             const void *b, hipblasLtMatrixLayout_t b_layout, const void *beta,
                                             const void *c, hipblasLtMatrixLayout_t c_layout, void *d,
                                             hipblasLtMatrixLayout_t d_layout, const hipblasLtMatmulAlgo_t *algo,
                                             void *workspace, size_t workspace_bytes, hipStream_t stream);
__HIPSPV_API hipblasStatus_t hipblasLtMatrixTransform(hipblasLtHandle_t handle,
                                                      hipblasLtMatrixTransformDesc_t descriptor, const void *alpha,
                                                      const void *a, hipblasLtMatrixLayout_t a_layout, const void *beta,
                                                      const void *b, hipblasLtMatrixLayout_t b_layout, void *c,
                                                      hipblasLtMatrixLayout_t c_layout, hipStream_t stream);
