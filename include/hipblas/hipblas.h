// hipBLAS: dense linear algebra on matrices that are stored by columns. The routines themselves are listed in
// hipblas-common/detail/routines.inc and mixed.inc.
#pragma once
#define HIPBLAS_H

#include <hip/hip_complex.h>
#include <hip/hip_runtime_api.h>
#include <hip/library_types.h>
#include <hipblas-common/hipblas-common.h>
#include <stdint.h>

#include "hipblas-version.h"

typedef void *hipblasHandle_t;
typedef int8_t hipblasInt8;
typedef int64_t hipblasStride;

#if defined(__cplusplus) && defined(HIPBLAS_USE_HIP_HALF)
#include <hip/hip_fp16.h>
typedef __half hipblasHalf;
#else
typedef uint16_t hipblasHalf;
#endif

#if defined(HIPBLAS_USE_HIP_BFLOAT16) || defined(HIPBLAS_BFLOAT16_CLASS)
#include <hip/hip_bfloat16.h>
typedef hip_bfloat16 hipblasBfloat16;
#else
typedef struct hipblasBfloat16 {
  uint16_t data;
} hipblasBfloat16;
#endif

typedef enum { HIPBLAS_POINTER_MODE_HOST = 0, HIPBLAS_POINTER_MODE_DEVICE = 1 } hipblasPointerMode_t;
typedef enum {
  HIPBLAS_FILL_MODE_UPPER = 121,
  HIPBLAS_FILL_MODE_LOWER = 122,
  HIPBLAS_FILL_MODE_FULL = 123
} hipblasFillMode_t;
typedef enum { HIPBLAS_DIAG_NON_UNIT = 131, HIPBLAS_DIAG_UNIT = 132 } hipblasDiagType_t;
typedef enum { HIPBLAS_SIDE_LEFT = 141, HIPBLAS_SIDE_RIGHT = 142, HIPBLAS_SIDE_BOTH = 143 } hipblasSideMode_t;
typedef enum { HIPBLAS_ATOMICS_NOT_ALLOWED = 0, HIPBLAS_ATOMICS_ALLOWED = 1 } hipblasAtomicsMode_t;
typedef enum { HIPBLAS_GEMM_DEFAULT = 160 } hipblasGemmAlgo_t;

typedef enum {
  HIPBLAS_DEFAULT_MATH = 0,
  HIPBLAS_XF32_XDL_MATH = 1,
  HIPBLAS_PEDANTIC_MATH = 2,
  HIPBLAS_TF32_TENSOR_OP_MATH = 3,
  HIPBLAS_MATH_DISALLOW_REDUCED_PRECISION_REDUCTION = 4,
  HIPBLAS_TENSOR_OP_MATH = 5,
} hipblasMath_t;

typedef enum {
  HIPBLAS_GEMM_FLAGS_NONE = 0,
  HIPBLAS_GEMM_FLAGS_USE_CU_EFFICIENCY = 2,
  HIPBLAS_GEMM_FLAGS_FP16_ALT_IMPL = 4,
  HIPBLAS_GEMM_FLAGS_CHECK_SOLUTION_INDEX = 8,
  HIPBLAS_GEMM_FLAGS_FP16_ALT_IMPL_RNZ = 16,
} hipblasGemmFlags_t;

// ROCm 6's names for HIP's types.
typedef hipComplex hipblasComplex;
typedef hipDoubleComplex hipblasDoubleComplex;
typedef hipDataType hipblasDatatype_t;
#define HIPBLAS_R_16F HIP_R_16F
#define HIPBLAS_R_32F HIP_R_32F
#define HIPBLAS_R_64F HIP_R_64F
#define HIPBLAS_C_16F HIP_C_16F
#define HIPBLAS_C_32F HIP_C_32F
#define HIPBLAS_C_64F HIP_C_64F
#define HIPBLAS_R_8I HIP_R_8I
#define HIPBLAS_R_8U HIP_R_8U
#define HIPBLAS_R_32I HIP_R_32I
#define HIPBLAS_R_32U HIP_R_32U
#define HIPBLAS_C_8I HIP_C_8I
#define HIPBLAS_C_8U HIP_C_8U
#define HIPBLAS_C_32I HIP_C_32I
#define HIPBLAS_C_32U HIP_C_32U
#define HIPBLAS_R_16B HIP_R_16BF
#define HIPBLAS_C_16B HIP_C_16BF

__HIPSPV_API hipblasStatus_t hipblasCreate(hipblasHandle_t *handle);
__HIPSPV_API hipblasStatus_t hipblasDestroy(hipblasHandle_t handle);
__HIPSPV_API hipblasStatus_t hipblasSetStream(hipblasHandle_t handle, hipStream_t stream);
__HIPSPV_API hipblasStatus_t hipblasGetStream(hipblasHandle_t handle, hipStream_t *stream);
__HIPSPV_API hipblasStatus_t hipblasSetPointerMode(hipblasHandle_t handle, hipblasPointerMode_t mode);
__HIPSPV_API hipblasStatus_t hipblasGetPointerMode(hipblasHandle_t handle, hipblasPointerMode_t *mode);
__HIPSPV_API hipblasStatus_t hipblasSetMathMode(hipblasHandle_t handle, hipblasMath_t mode);
__HIPSPV_API hipblasStatus_t hipblasGetMathMode(hipblasHandle_t handle, hipblasMath_t *mode);
__HIPSPV_API hipblasStatus_t hipblasSetAtomicsMode(hipblasHandle_t handle, hipblasAtomicsMode_t mode);
__HIPSPV_API hipblasStatus_t hipblasGetAtomicsMode(hipblasHandle_t handle, hipblasAtomicsMode_t *mode);
__HIPSPV_API hipblasStatus_t hipblasSetWorkspace(hipblasHandle_t handle, void *workspace, size_t bytes);
__HIPSPV_API const char *hipblasStatusToString(hipblasStatus_t status);

#define __BLAS_COPIES(Set)                                                                                             \
  __HIPSPV_API hipblasStatus_t hipblas##Set##Vector(int n, int size, const void *x, int incx, void *y, int incy);      \
  __HIPSPV_API hipblasStatus_t hipblas##Set##VectorAsync(int n, int size, const void *x, int incx, void *y, int incy,  \
                                                         hipStream_t stream);                                          \
  __HIPSPV_API hipblasStatus_t hipblas##Set##Matrix(int m, int n, int size, const void *a, int lda, void *b, int ldb); \
  __HIPSPV_API hipblasStatus_t hipblas##Set##MatrixAsync(int m, int n, int size, const void *a, int lda, void *b,      \
                                                         int ldb, hipStream_t stream);
__BLAS_COPIES(Set)
__BLAS_COPIES(Get)
#undef __BLAS_COPIES

#define __BLAS_BY_VENDOR(hip, roc, cuda) hip
#include <hipblas-common/detail/declare.inc>

// These return HIPBLAS_STATUS_NOT_SUPPORTED.
#define __BLAS_INVERSES(S, T)                                                                                         \
  __HIPSPV_API hipblasStatus_t hipblas##S##trtri(hipblasHandle_t, hipblasFillMode_t, hipblasDiagType_t, int,          \
                                                 const T *, int, T *, int);                                           \
  __HIPSPV_API hipblasStatus_t hipblas##S##trtriBatched(hipblasHandle_t, hipblasFillMode_t, hipblasDiagType_t, int,   \
                                                        const T *const[], int, T *[], int, int);                      \
  __HIPSPV_API hipblasStatus_t hipblas##S##trtriStridedBatched(hipblasHandle_t, hipblasFillMode_t, hipblasDiagType_t, \
                                                               int, const T *, int, hipblasStride, T *, int,          \
                                                               hipblasStride, int);
__BLAS_INVERSES(S, float)
__BLAS_INVERSES(D, double)
__BLAS_INVERSES(C, hipComplex)
__BLAS_INVERSES(Z, hipDoubleComplex)
#undef __BLAS_INVERSES
__HIPSPV_API hipblasStatus_t hipblasTrsmEx(hipblasHandle_t, hipblasSideMode_t, hipblasFillMode_t, hipblasOperation_t,
                                           hipblasDiagType_t, int, int, const void *, void *, int, void *, int,
                                           const void *, int, hipDataType);
__HIPSPV_API hipblasStatus_t hipblasTrsmBatchedEx(hipblasHandle_t, hipblasSideMode_t, hipblasFillMode_t,
                                                  hipblasOperation_t, hipblasDiagType_t, int, int, const void *, void *,
                                                  int, void *, int, int, const void *, int, hipDataType);
__HIPSPV_API hipblasStatus_t hipblasTrsmStridedBatchedEx(hipblasHandle_t, hipblasSideMode_t, hipblasFillMode_t,
                                                         hipblasOperation_t, hipblasDiagType_t, int, int, const void *,
                                                         void *, int, hipblasStride, void *, int, hipblasStride, int,
                                                         const void *, int, hipblasStride, hipDataType);
