// cuBLASXt, on matrices in pageable memory and on the device.
// FLAGS: -O0 -lcublas
// SLOW-ON: mesa zink pocl system source radeonsi neo
#include <cublasXt.h>

#include "matrices.h"

constexpr int m = 7, n = 5, k = 3;
constexpr float kGap = 99;

// Each column is followed by one element that is not the matrix's.
std::vector<float> on_host(const Dense &matrix) {
  std::vector<float> elements;
  for (int j = 0; j < matrix.columns; j++) {
    for (int i = 0; i < matrix.rows; i++) elements.push_back(matrix(i, j).real());
    elements.push_back(kGap);
  }
  return elements;
}

int main() {
  cublasXtHandle_t handle;
  int device = 0, side;
  CHECK(cublasXtCreate(&handle));
  CHECK(cublasXtDeviceSelect(handle, 1, &device));
  CHECK(cublasXtSetBlockDim(handle, 64));
  CHECK(cublasXtGetBlockDim(handle, &side));
  CHECK_EQ(side, 64);

  const float one = 1, two = 2;
  const Dense a = random<float>(k, m), b = random<float>(k, n), c = random<float>(m, n), square = random<float>(n, n);
  const Stored<float> on_device(b);
  auto result = on_host(c);
  auto gemm = [&](size_t lda) {
    return cublasXtSgemm(handle, CUBLAS_OP_T, CUBLAS_OP_N, m, n, k, &two, on_host(a).data(), lda, on_device, k, &one,
                         result.data(), m + 1);
  };
  CHECK_ERROR(gemm(k - 1), CUBLAS_STATUS_INVALID_VALUE);
  CHECK(gemm(k + 1));
  CHECK_THAT(result == on_host(a.after(1) * b * 2 + c));

  const Dense gram = b.after(1) * b + square;
  result = on_host(square);
  CHECK(cublasXtSsyrk(handle, CUBLAS_FILL_MODE_LOWER, CUBLAS_OP_T, n, k, &one, on_host(b).data(), k + 1, &one,
                      result.data(), n + 1));
  CHECK_THAT(result == on_host(Dense(n, n, [&](int i, int j) { return i >= j ? gram(i, j) : square(i, j); })));

  const Dense upper(n, n, [&](int i, int j) { return i < j ? square(i, j) : Number(i == j); });
  result = on_host(c * upper);
  CHECK(cublasXtStrsm(handle, CUBLAS_SIDE_RIGHT, CUBLAS_FILL_MODE_UPPER, CUBLAS_OP_N, CUBLAS_DIAG_UNIT, m, n, &one,
                      on_host(square).data(), n + 1, result.data(), m + 1));
  CHECK_THAT(result == on_host(c));
  CHECK(cublasXtDestroy(handle));
  return pass();
}
