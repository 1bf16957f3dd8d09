// BLAS on a CPU device, beside OpenBLAS called directly.
#include <cblas.h>

#include "rivals.h"

int main() {
  cublasHandle_t handle;
  check(cublasCreate(&handle));
  constexpr int n = 2048, count = n * n;
  const float one = 1, zero = 0;
  const std::vector<float> a = small_integers(count);
  std::vector<float> c(count);
  float *const da = upload(a), *const dc = upload(c), ours = 0, theirs = 0;
  auto run = [&](const std::string &name, auto by_us, auto directly) {
    race(
        name, "OpenBLAS", [&] { check(by_us()); }, directly,
        [&] { return download(dc, count) == c && ours == theirs; });
    c = download(dc, count);
  };
  for (int side : {128, 1024}) {
    run(
        "sgemm_" + std::to_string(side),
        [&] {
          return cublasSgemm(handle, CUBLAS_OP_N, CUBLAS_OP_N, side, side, side, &one, da, n, da, n, &zero, dc, n);
        },
        [&] {
          cblas_sgemm(CblasColMajor, CblasNoTrans, CblasNoTrans, side, side, side, 1, &a[0], n, &a[0], n, 0, &c[0], n);
        });
  }
  run(
      "sgemv", [&] { return cublasSgemv(handle, CUBLAS_OP_N, n, n, &one, da, n, da, 1, &zero, dc, 1); },
      [&] { cblas_sgemv(CblasColMajor, CblasNoTrans, n, n, 1, &a[0], n, &a[0], 1, 0, &c[0], 1); });
  run(
      "sdot", [&] { return cublasSdot(handle, count, da, 1, da, 1, &ours); },
      [&] { theirs = cblas_sdot(count, &a[0], 1, &a[0], 1); });
  run(
      "saxpy", [&] { return cublasSaxpy(handle, count, &one, da, 1, dc, 1); },
      [&] { cblas_saxpy(count, 1, &a[0], 1, &c[0], 1); });
}
