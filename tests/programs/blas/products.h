// Products of any types by GemmEx, in all layouts.
#pragma once

#include <cublas_v2.h>

#include "matrices.h"

template <class T>
constexpr cudaDataType data_type = std::is_same_v<T, float>           ? CUDA_R_32F
                                   : std::is_same_v<T, double>        ? CUDA_R_64F
                                   : std::is_same_v<T, __half>        ? CUDA_R_16F
                                   : std::is_same_v<T, __nv_bfloat16> ? CUDA_R_16BF
                                   : std::is_same_v<T, int>           ? CUDA_R_32I
                                                                      : CUDA_R_8I;

template <class T>
constexpr cublasComputeType_t compute_type = std::is_same_v<T, float>    ? CUBLAS_COMPUTE_32F
                                             : std::is_same_v<T, double> ? CUBLAS_COMPUTE_64F
                                             : std::is_same_v<T, int>    ? CUBLAS_COMPUTE_32I
                                                                         : CUBLAS_COMPUTE_16F;

// Each layout is two letters, N or T. Leading dimensions are multiples of 16, plus `skew`.
template <class In, class Out, class Factor>
void product(cublasHandle_t handle, int m, int n, int k, std::vector<const char *> layouts, int skew = 0, int count = 1,
             int of_c = -1) {
  const Dense a = random<In>(m, k * count), b = random<In>(k, n * count), c = random<Out>(m, n * count);
  const Dense want = batch_of(count, [&](int i) { return member(a, i, count) * member(b, i, count) * 2; }) + c * of_c;
  const Factor alpha = narrow<Factor>(2), beta = narrow<Factor>(of_c);
  auto leading = [&](int rows) { return (rows + 15) / 16 * 16 + skew; };
  for (const char *layout : layouts) {
    const bool left = layout[0] == 'T', right = layout[1] == 'T';
    const long lda = leading(left ? k : m), ldb = leading(right ? n : k), ldc = leading(m);
    Stored<In> da(batch_of(count, [&](int i) { return member(a, i, count).after(left); }), by_columns(lda));
    Stored<In> db(batch_of(count, [&](int i) { return member(b, i, count).after(right); }), by_columns(ldb));
    Stored<Out> dc(c, by_columns(ldc));
    CHECK(cublasGemmStridedBatchedEx(handle, cublasOperation_t(left), cublasOperation_t(right), m, n, k, &alpha, da,
                                     data_type<In>, lda, lda * (left ? m : k), db, data_type<In>, ldb,
                                     ldb * (right ? k : n), &beta, dc, data_type<Out>, ldc, ldc * n, count,
                                     compute_type<Factor>, CUBLAS_GEMM_DEFAULT));
    dc.expect(want);
  }
}

inline const std::vector<const char *> kAllLayouts = {"NN", "NT", "TN", "TT"};

inline cublasHandle_t handle_for(const char *route) {
  setenv("HIPSPV_BLAS", route, 1);
  cublasHandle_t handle;
  CHECK(cublasCreate(&handle));
  return handle;
}
