// cuBLAS's types and symbols. Programs include cublas_v2.h. The routines themselves are listed in
// hipblas-common/detail/routines.inc and mixed.inc.
#pragma once
#define CUBLAS_API_H_

#include <stdint.h>

#include "cuComplex.h"
#include "cuda_bf16.h"
#include "cuda_fp16.h"
#include "driver_types.h"
#include "library_types.h"

#define CUBLAS_VER_MAJOR 13
#define CUBLAS_VER_MINOR 0
#define CUBLAS_VER_PATCH 0
#define CUBLAS_VER_BUILD 0
#define CUBLAS_VERSION (CUBLAS_VER_MAJOR * 10000 + CUBLAS_VER_MINOR * 100 + CUBLAS_VER_PATCH)

typedef struct cublasContext *cublasHandle_t;
typedef cudaDataType cublasDataType_t;
typedef void (*cublasLogCallback)(const char *message);

typedef enum {
  CUBLAS_STATUS_SUCCESS = 0,
  CUBLAS_STATUS_NOT_INITIALIZED = 1,
  CUBLAS_STATUS_ALLOC_FAILED = 3,
  CUBLAS_STATUS_INVALID_VALUE = 7,
  CUBLAS_STATUS_ARCH_MISMATCH = 8,
  CUBLAS_STATUS_MAPPING_ERROR = 11,
  CUBLAS_STATUS_EXECUTION_FAILED = 13,
  CUBLAS_STATUS_INTERNAL_ERROR = 14,
  CUBLAS_STATUS_NOT_SUPPORTED = 15,
  CUBLAS_STATUS_LICENSE_ERROR = 16,
} cublasStatus_t;

typedef enum { CUBLAS_FILL_MODE_LOWER = 0, CUBLAS_FILL_MODE_UPPER = 1, CUBLAS_FILL_MODE_FULL = 2 } cublasFillMode_t;
typedef enum { CUBLAS_DIAG_NON_UNIT = 0, CUBLAS_DIAG_UNIT = 1 } cublasDiagType_t;
typedef enum { CUBLAS_SIDE_LEFT = 0, CUBLAS_SIDE_RIGHT = 1 } cublasSideMode_t;
typedef enum { CUBLAS_POINTER_MODE_HOST = 0, CUBLAS_POINTER_MODE_DEVICE = 1 } cublasPointerMode_t;
typedef enum { CUBLAS_ATOMICS_NOT_ALLOWED = 0, CUBLAS_ATOMICS_ALLOWED = 1 } cublasAtomicsMode_t;

typedef enum {
  CUBLAS_OP_N = 0,
  CUBLAS_OP_T = 1,
  CUBLAS_OP_C = 2,
  CUBLAS_OP_HERMITAN = 2,
  CUBLAS_OP_CONJG = 3,
} cublasOperation_t;

typedef enum {
  CUBLAS_GEMM_DFALT = -1,
  CUBLAS_GEMM_DEFAULT = -1,
  CUBLAS_GEMM_ALGO0 = 0,
  CUBLAS_GEMM_ALGO1 = 1,
  CUBLAS_GEMM_ALGO2 = 2,
  CUBLAS_GEMM_ALGO3 = 3,
  CUBLAS_GEMM_ALGO4 = 4,
  CUBLAS_GEMM_ALGO5 = 5,
  CUBLAS_GEMM_ALGO6 = 6,
  CUBLAS_GEMM_ALGO7 = 7,
  CUBLAS_GEMM_ALGO8 = 8,
  CUBLAS_GEMM_ALGO9 = 9,
  CUBLAS_GEMM_ALGO10 = 10,
  CUBLAS_GEMM_ALGO11 = 11,
  CUBLAS_GEMM_ALGO12 = 12,
  CUBLAS_GEMM_ALGO13 = 13,
  CUBLAS_GEMM_ALGO14 = 14,
  CUBLAS_GEMM_ALGO15 = 15,
  CUBLAS_GEMM_ALGO16 = 16,
  CUBLAS_GEMM_ALGO17 = 17,
  CUBLAS_GEMM_ALGO18 = 18,
  CUBLAS_GEMM_ALGO19 = 19,
  CUBLAS_GEMM_ALGO20 = 20,
  CUBLAS_GEMM_ALGO21 = 21,
  CUBLAS_GEMM_ALGO22 = 22,
  CUBLAS_GEMM_ALGO23 = 23,
  CUBLAS_GEMM_DEFAULT_TENSOR_OP = 99,
  CUBLAS_GEMM_DFALT_TENSOR_OP = 99,
  CUBLAS_GEMM_ALGO0_TENSOR_OP = 100,
  CUBLAS_GEMM_ALGO1_TENSOR_OP = 101,
  CUBLAS_GEMM_ALGO2_TENSOR_OP = 102,
  CUBLAS_GEMM_ALGO3_TENSOR_OP = 103,
  CUBLAS_GEMM_ALGO4_TENSOR_OP = 104,
  CUBLAS_GEMM_ALGO5_TENSOR_OP = 105,
  CUBLAS_GEMM_ALGO6_TENSOR_OP = 106,
  CUBLAS_GEMM_ALGO7_TENSOR_OP = 107,
  CUBLAS_GEMM_ALGO8_TENSOR_OP = 108,
  CUBLAS_GEMM_ALGO9_TENSOR_OP = 109,
  CUBLAS_GEMM_ALGO10_TENSOR_OP = 110,
  CUBLAS_GEMM_ALGO11_TENSOR_OP = 111,
  CUBLAS_GEMM_ALGO12_TENSOR_OP = 112,
  CUBLAS_GEMM_ALGO13_TENSOR_OP = 113,
  CUBLAS_GEMM_ALGO14_TENSOR_OP = 114,
  CUBLAS_GEMM_ALGO15_TENSOR_OP = 115,
  CUBLAS_GEMM_AUTOTUNE = 999,
} cublasGemmAlgo_t;

typedef enum {
  CUBLAS_DEFAULT_MATH = 0,
  CUBLAS_TENSOR_OP_MATH = 1,
  CUBLAS_PEDANTIC_MATH = 2,
  CUBLAS_TF32_TENSOR_OP_MATH = 3,
  CUBLAS_FP32_EMULATED_BF16X9_MATH = 4,
  CUBLAS_MATH_DISALLOW_REDUCED_PRECISION_REDUCTION = 16,
} cublasMath_t;

typedef enum {
  CUBLAS_COMPUTE_16F = 64,
  CUBLAS_COMPUTE_16F_PEDANTIC = 65,
  CUBLAS_COMPUTE_32F = 68,
  CUBLAS_COMPUTE_32F_PEDANTIC = 69,
  CUBLAS_COMPUTE_64F = 70,
  CUBLAS_COMPUTE_64F_PEDANTIC = 71,
  CUBLAS_COMPUTE_32I = 72,
  CUBLAS_COMPUTE_32I_PEDANTIC = 73,
  CUBLAS_COMPUTE_32F_FAST_16F = 74,
  CUBLAS_COMPUTE_32F_FAST_16BF = 75,
  CUBLAS_COMPUTE_32F_FAST_TF32 = 77,
  CUBLAS_COMPUTE_32F_EMULATED_16BFX9 = 78,
} cublasComputeType_t;

__HIPSPV_API cublasStatus_t cublasCreate_v2(cublasHandle_t *handle);
__HIPSPV_API cublasStatus_t cublasDestroy_v2(cublasHandle_t handle);
__HIPSPV_API cublasStatus_t cublasGetVersion_v2(cublasHandle_t handle, int *version);
__HIPSPV_API cublasStatus_t cublasGetProperty(libraryPropertyType property, int *value);
__HIPSPV_API cublasStatus_t cublasSetWorkspace_v2(cublasHandle_t handle, void *workspace, size_t bytes);
__HIPSPV_API cublasStatus_t cublasSetStream_v2(cublasHandle_t handle, cudaStream_t stream);
__HIPSPV_API cublasStatus_t cublasGetStream_v2(cublasHandle_t handle, cudaStream_t *stream);
__HIPSPV_API cublasStatus_t cublasSetPointerMode_v2(cublasHandle_t handle, cublasPointerMode_t mode);
__HIPSPV_API cublasStatus_t cublasGetPointerMode_v2(cublasHandle_t handle, cublasPointerMode_t *mode);
__HIPSPV_API cublasStatus_t cublasSetAtomicsMode(cublasHandle_t handle, cublasAtomicsMode_t mode);
__HIPSPV_API cublasStatus_t cublasGetAtomicsMode(cublasHandle_t handle, cublasAtomicsMode_t *mode);
__HIPSPV_API cublasStatus_t cublasSetMathMode(cublasHandle_t handle, cublasMath_t mode);
__HIPSPV_API cublasStatus_t cublasGetMathMode(cublasHandle_t handle, cublasMath_t *mode);
__HIPSPV_API cublasStatus_t cublasSetSmCountTarget(cublasHandle_t handle, int count);
__HIPSPV_API cublasStatus_t cublasGetSmCountTarget(cublasHandle_t handle, int *count);
__HIPSPV_API size_t cublasGetCudartVersion(void);
__HIPSPV_API const char *cublasGetStatusName(cublasStatus_t status);
__HIPSPV_API const char *cublasGetStatusString(cublasStatus_t status);

#define __BLAS_COPIES(Set, Int, width)                                                                                 \
  __HIPSPV_API cublasStatus_t cublas##Set##Vector##width(Int n, Int size, const void *x, Int incx, void *y, Int incy); \
  __HIPSPV_API cublasStatus_t cublas##Set##VectorAsync##width(Int n, Int size, const void *x, Int incx, void *y,       \
                                                              Int incy, cudaStream_t stream);                          \
  __HIPSPV_API cublasStatus_t cublas##Set##Matrix##width(Int m, Int n, Int size, const void *a, Int lda, void *b,      \
                                                         Int ldb);                                                     \
  __HIPSPV_API cublasStatus_t cublas##Set##MatrixAsync##width(Int m, Int n, Int size, const void *a, Int lda, void *b, \
                                                              Int ldb, cudaStream_t stream);
__BLAS_COPIES(Set, int, )
__BLAS_COPIES(Get, int, )
__BLAS_COPIES(Set, int64_t, _64)
__BLAS_COPIES(Get, int64_t, _64)
#undef __BLAS_COPIES

// C lacks these types.
#ifndef __cplusplus
#define __BLAS_CUDA_HALF void
#define __BLAS_CUDA_BFLOAT void
#else
#define __BLAS_CUDA_HALF __half
#define __BLAS_CUDA_BFLOAT __nv_bfloat16
#endif

#define __BLAS_BY_VENDOR(hip, roc, cuda) cuda
#include <hipblas-common/detail/declare.inc>

// These return CUBLAS_STATUS_NOT_SUPPORTED.
__HIPSPV_API cublasStatus_t cublasLoggerConfigure(int, int, int, const char *);
__HIPSPV_API cublasStatus_t cublasSetLoggerCallback(cublasLogCallback);
__HIPSPV_API cublasStatus_t cublasGetLoggerCallback(cublasLogCallback *);
__HIPSPV_API cublasStatus_t cublasRotgEx(cublasHandle_t, void *, void *, cudaDataType, void *, void *, cudaDataType,
                                         cudaDataType);
__HIPSPV_API cublasStatus_t cublasRotmEx(cublasHandle_t, int, void *, cudaDataType, int, void *, cudaDataType, int,
                                         const void *, cudaDataType, cudaDataType);
__HIPSPV_API cublasStatus_t cublasRotmgEx(cublasHandle_t, void *, cudaDataType, void *, cudaDataType, void *,
                                          cudaDataType, const void *, cudaDataType, void *, cudaDataType, cudaDataType);
__HIPSPV_API cublasStatus_t cublasCsyrkEx(cublasHandle_t, cublasFillMode_t, cublasOperation_t, int, int,
                                          const cuComplex *, const void *, cudaDataType, int, const cuComplex *, void *,
                                          cudaDataType, int);
__HIPSPV_API cublasStatus_t cublasCherkEx(cublasHandle_t, cublasFillMode_t, cublasOperation_t, int, int, const float *,
                                          const void *, cudaDataType, int, const float *, void *, cudaDataType, int);
__HIPSPV_API cublasStatus_t cublasSgemmGroupedBatched(cublasHandle_t, const cublasOperation_t[],
                                                      const cublasOperation_t[], const int[], const int[], const int[],
                                                      const float[], const float *const[], const int[],
                                                      const float *const[], const int[], const float[], float *const[],
                                                      const int[], int, const int[]);
__HIPSPV_API cublasStatus_t cublasDgemmGroupedBatched(cublasHandle_t, const cublasOperation_t[],
                                                      const cublasOperation_t[], const int[], const int[], const int[],
                                                      const double[], const double *const[], const int[],
                                                      const double *const[], const int[], const double[],
                                                      double *const[], const int[], int, const int[]);
__HIPSPV_API cublasStatus_t cublasGemmGroupedBatchedEx(cublasHandle_t, const cublasOperation_t[],
                                                       const cublasOperation_t[], const int[], const int[], const int[],
                                                       const void *, const void *const[], cudaDataType, const int[],
                                                       const void *const[], cudaDataType, const int[], const void *,
                                                       void *const[], cudaDataType, const int[], int, const int[],
                                                       cublasComputeType_t);

#ifdef __cplusplus

// Before CUDA 11, a type of data said how to compute.
inline cublasStatus_t cublasMigrateComputeType(cublasHandle_t, cudaDataType type, cublasComputeType_t *compute) {
  if (type == CUDA_R_16F)
    *compute = CUBLAS_COMPUTE_16F;
  else if (type == CUDA_R_32F || type == CUDA_C_32F)
    *compute = CUBLAS_COMPUTE_32F;
  else if (type == CUDA_R_64F || type == CUDA_C_64F)
    *compute = CUBLAS_COMPUTE_64F;
  else if (type == CUDA_R_32I)
    *compute = CUBLAS_COMPUTE_32I;
  else
    return CUBLAS_STATUS_NOT_SUPPORTED;
  return CUBLAS_STATUS_SUCCESS;
}

inline cublasStatus_t cublasGemmEx(cublasHandle_t handle, cublasOperation_t trans_a, cublasOperation_t trans_b, int m,
                                   int n, int k, const void *alpha, const void *a, cudaDataType a_type, int lda,
                                   const void *b, cudaDataType b_type, int ldb, const void *beta, void *c,
                                   cudaDataType c_type, int ldc, cudaDataType type, cublasGemmAlgo_t algo) {
  cublasComputeType_t compute;
  if (cublasStatus_t status = cublasMigrateComputeType(handle, type, &compute)) return status;
  return cublasGemmEx(handle, trans_a, trans_b, m, n, k, alpha, a, a_type, lda, b, b_type, ldb, beta, c, c_type, ldc,
                      compute, algo);
}

inline cublasStatus_t cublasGemmBatchedEx(cublasHandle_t handle, cublasOperation_t trans_a, cublasOperation_t trans_b,
                                          int m, int n, int k, const void *alpha, const void *const a[],
                                          cudaDataType a_type, int lda, const void *const b[], cudaDataType b_type,
                                          int ldb, const void *beta, void *const c[], cudaDataType c_type, int ldc,
                                          int count, cudaDataType type, cublasGemmAlgo_t algo) {
  cublasComputeType_t compute;
  if (cublasStatus_t status = cublasMigrateComputeType(handle, type, &compute)) return status;
  return cublasGemmBatchedEx(handle, trans_a, trans_b, m, n, k, alpha, a, a_type, lda, b, b_type, ldb, beta, c, c_type,
                             ldc, count, compute, algo);
}

inline cublasStatus_t cublasGemmStridedBatchedEx(cublasHandle_t handle, cublasOperation_t trans_a,
                                                 cublasOperation_t trans_b, int m, int n, int k, const void *alpha,
                                                 const void *a, cudaDataType a_type, int lda, long long stride_a,
                                                 const void *b, cudaDataType b_type, int ldb, long long stride_b,
                                                 const void *beta, void *c, cudaDataType c_type, int ldc,
                                                 long long stride_c, int count, cudaDataType type,
                                                 cublasGemmAlgo_t algo) {
  cublasComputeType_t compute;
  if (cublasStatus_t status = cublasMigrateComputeType(handle, type, &compute)) return status;
  return cublasGemmStridedBatchedEx(handle, trans_a, trans_b, m, n, k, alpha, a, a_type, lda, stride_a, b, b_type, ldb,
                                    stride_b, beta, c, c_type, ldc, stride_c, count, compute, algo);
}

#endif
