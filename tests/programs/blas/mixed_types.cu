// Halves, bfloat16 and bytes without matrix units.
// FLAGS: -lcublas
// SLOW-ON: mesa zink separate pocl system source radeonsi neo
#include "products.h"

template <class T>
void vectors(cublasHandle_t handle) {
  const int n = 301;
  const Dense x = random<T>(n), y = random<T>(n), sum = (y + x * 2) * 2;
  Stored<T> dx(x), dy(y);
  const float two = 2;
  CHECK(cublasAxpyEx(handle, n, &two, CUDA_R_32F, dx, data_type<T>, 1, dy, data_type<T>, 1, CUDA_R_32F));
  CHECK(cublasScalEx(handle, n, &two, CUDA_R_32F, dy, data_type<T>, 1, CUDA_R_32F));
  dy.expect(sum);
  T result;
  CHECK(cublasDotEx(handle, n, dx, data_type<T>, 1, dy, data_type<T>, 1, &result, data_type<T>, CUDA_R_32F));
  CHECK_EQ(float(result), float(narrow<T>((x.after(1) * sum)(0))));
  CHECK(cublasNrm2Ex(handle, n, dx, data_type<T>, 1, &result, data_type<T>, CUDA_R_32F));
  CHECK_EQ(float(result), float(narrow<T>(std::sqrt((x.after(1) * x)(0)))));
  CHECK_ERROR(cublasAxpyEx(handle, n, &two, CUDA_R_64F, dx, data_type<T>, 1, dy, data_type<T>, 1, CUDA_R_32F),
              CUBLAS_STATUS_NOT_SUPPORTED);
}

void widening_gemv(cublasHandle_t handle) {
  const Dense a = random<__half>(9, 2 * 40), x = random<__half>(9, 2);
  const Dense y = batch_of(2, [&](int i) { return member(a, i, 2).after(1) * member(x, i, 2) * 0.5; });
  Stored<float> dy(y, by_columns(40), true);
  const float alpha = 0.5f, beta = 0;
  CHECK(cublasHSSgemvStridedBatched(handle, CUBLAS_OP_T, 9, 40, &alpha, Stored<__half>(a), 9, 9 * 40, Stored<__half>(x),
                                    1, 9, &beta, dy, 1, 40, 2));
  dy.expect(y);
}

int main() {
  for (const char *route : {"kernels", ""}) {
    const auto handle = handle_for(route);
    product<__half, __half, __half>(handle, 67, 35, 21, kAllLayouts, 0, 2);
    product<__half, float, float>(handle, 300, 1, 150, kAllLayouts);
    product<__nv_bfloat16, __nv_bfloat16, float>(handle, 64, 65, 40, kAllLayouts);
    product<signed char, int, int>(handle, 67, 65, 21, kAllLayouts);
    product<signed char, float, float>(handle, 5, 1, 21, kAllLayouts);
    vectors<__half>(handle), vectors<__nv_bfloat16>(handle), widening_gemv(handle);
    CHECK(cublasDestroy(handle));
  }
  return pass();
}
