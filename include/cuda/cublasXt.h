// cuBLASXt: level 3 on matrices that may be in the host's memory. Each call returns when its result is there.
#pragma once
#define CUBLAS_XT_H_

#include "cublas_v2.h"

typedef struct cublasXtContext *cublasXtHandle_t;

typedef enum { CUBLASXT_PINNING_DISABLED, CUBLASXT_PINNING_ENABLED } cublasXtPinnedMemMode_t;

typedef enum { CUBLASXT_FLOAT, CUBLASXT_DOUBLE, CUBLASXT_COMPLEX, CUBLASXT_DOUBLECOMPLEX } cublasXtOpType_t;

typedef enum {
  CUBLASXT_GEMM,
  CUBLASXT_SYRK,
  CUBLASXT_HERK,
  CUBLASXT_SYMM,
  CUBLASXT_HEMM,
  CUBLASXT_TRSM,
  CUBLASXT_SYR2K,
  CUBLASXT_HER2K,
  CUBLASXT_SPMM,
  CUBLASXT_SYRKX,
  CUBLASXT_HERKX,
  CUBLASXT_TRMM,
  CUBLASXT_ROUTINE_MAX,
} cublasXtBlasOp_t;

__HIPSPV_API cublasStatus_t cublasXtCreate(cublasXtHandle_t *handle);
__HIPSPV_API cublasStatus_t cublasXtDestroy(cublasXtHandle_t handle);

// Hints. The current device does all the work, in one piece.
__HIPSPV_API cublasStatus_t cublasXtDeviceSelect(cublasXtHandle_t handle, int count, int devices[]);
__HIPSPV_API cublasStatus_t cublasXtSetBlockDim(cublasXtHandle_t handle, int side);
__HIPSPV_API cublasStatus_t cublasXtGetBlockDim(cublasXtHandle_t handle, int *side);
__HIPSPV_API cublasStatus_t cublasXtSetPinningMemMode(cublasXtHandle_t handle, cublasXtPinnedMemMode_t mode);
__HIPSPV_API cublasStatus_t cublasXtGetPinningMemMode(cublasXtHandle_t handle, cublasXtPinnedMemMode_t *mode);

// These, and spmm below, return CUBLAS_STATUS_NOT_SUPPORTED.
__HIPSPV_API cublasStatus_t cublasXtGetNumBoards(int, int[], int *);
__HIPSPV_API cublasStatus_t cublasXtMaxBoards(int *);
__HIPSPV_API cublasStatus_t cublasXtSetCpuRoutine(cublasXtHandle_t, cublasXtBlasOp_t, cublasXtOpType_t, void *);
__HIPSPV_API cublasStatus_t cublasXtSetCpuRatio(cublasXtHandle_t, cublasXtBlasOp_t, cublasXtOpType_t, float);

// clang-format off
#define __BLAS_BY_VENDOR(hip, roc, cuda) cuda
#define __XT(letter, name, type, ...) \
  __HIPSPV_BLAS_DECLARE(cublasXt##letter##name, staged::name, type, Single, (cublasXtHandle_t handle, __VA_ARGS__))
#define __XT_SIDE cublasSideMode_t side, cublasFillMode_t uplo
#define __XT_TRIANGLE __XT_SIDE, cublasOperation_t trans, cublasDiagType_t diag, size_t m, size_t n
#define __XT_UPDATE cublasFillMode_t uplo, cublasOperation_t trans, size_t n, size_t k
#define __XT_A(Alpha, T) const Alpha *alpha, const T *a, size_t lda
#define __XT_A_B(T) __XT_A(T, T), const T *b, size_t ldb
#define __XT_C(Beta, T) const Beta *beta, T *c, size_t ldc
#define __XT_ALL(letter, type, T) \
  __XT(letter, gemm, type, cublasOperation_t trans, cublasOperation_t trans_b, size_t m, size_t n, size_t k, \
       __XT_A_B(T), __XT_C(T, T)) \
  __XT(letter, symm, type, __XT_SIDE, size_t m, size_t n, __XT_A_B(T), __XT_C(T, T)) \
  __XT(letter, syrk, type, __XT_UPDATE, __XT_A(T, T), __XT_C(T, T)) \
  __XT(letter, syr2k, type, __XT_UPDATE, __XT_A_B(T), __XT_C(T, T)) \
  __XT(letter, syrkx, type, __XT_UPDATE, __XT_A_B(T), __XT_C(T, T)) \
  __XT(letter, trsm, type, __XT_TRIANGLE, __XT_A(T, T), T *b, size_t ldb) \
  __XT(letter, trmm, type, __XT_TRIANGLE, __XT_A_B(T), T *c, size_t ldc) \
  __HIPSPV_API cublasStatus_t cublasXt##letter##spmm(cublasXtHandle_t, __XT_SIDE, size_t, size_t, const T *, \
                                                     const T *, const T *, size_t, __XT_C(T, T));
#define __XT_COMPLEX(letter, type, T, Real) \
  __XT_ALL(letter, type, T) \
  __XT(letter, hemm, type, __XT_SIDE, size_t m, size_t n, __XT_A_B(T), __XT_C(T, T)) \
  __XT(letter, herk, type, __XT_UPDATE, __XT_A(Real, T), __XT_C(Real, T)) \
  __XT(letter, her2k, type, __XT_UPDATE, __XT_A_B(T), __XT_C(Real, T)) \
  __XT(letter, herkx, type, __XT_UPDATE, __XT_A_B(T), __XT_C(Real, T))

__XT_ALL(S, TYPE_F32, float)
__XT_ALL(D, TYPE_F64, double)
__XT_COMPLEX(C, TYPE_C32, cuComplex, float)
__XT_COMPLEX(Z, TYPE_C64, cuDoubleComplex, double)
#undef __BLAS_BY_VENDOR
// clang-format on
