// Products of large, skinny and batched shapes, GEMV and level 1. Build with -lcublas.
#include <cublas_v2.h>
#include <cuda_runtime.h>

#include <string>
#include <vector>

#include "../cuda/timing.h"

void check(cublasStatus_t status) { require(status == CUBLAS_STATUS_SUCCESS, cublasGetStatusString(status)); }

// -1, 0 or 1, so that every sum is exact.
int element(size_t index) { return int(unsigned(index) * 2654435761u >> 16) % 3 - 1; }

// It holds the elements from `first` on.
template <class T>
struct Array {
  T *data;
  size_t first;

  Array(size_t count, size_t first) : first(first) {
    const T values[] = {T(-1.0f), T(0.0f), T(1.0f)};
    std::vector<T> host(count);
    for (size_t i = 0; i < count; i++) host[i] = values[initial(i) + 1];
    check(cudaMalloc(&data, count * sizeof(T)));
    check(cudaMemcpy(data, host.data(), count * sizeof(T), cudaMemcpyHostToDevice));
  }
  Array(const Array &) = delete;
  ~Array() { check(cudaFree(data)); }

  int initial(size_t i) const { return element(first + i); }
  float operator[](size_t i) const {
    T value;
    check(cudaMemcpy(&value, data + i, sizeof value, cudaMemcpyDeviceToHost));
    return float(value);
  }
};

// `multiply` gets A, B and C. A is stored transposed if `by_rows`.
template <class T, class Multiply>
void product(const std::string &name, bool by_rows, size_t m, size_t n, size_t k, size_t count, Multiply multiply) {
  const Array<T> a(m * k * count, 0), b(k * n * count, 12345), c(m * n * count, 0);
  report(
      name.c_str(), [&] { check(multiply(a.data, b.data, c.data)); },
      [&] {
        for (size_t at = 0; at < m * n * count; at += m * n * count / 100 | 1) {
          const size_t i = at % m, column = at / m, first = column / n * m * k;
          int sum = 0;
          for (size_t l = 0; l < k; l++)
            sum += a.initial(first + (by_rows ? l + i * k : i + l * m)) * b.initial(l + column * k);
          require(c[at] == float(T(float(sum))), "a product is wrong");
        }
      });
}

const float one = 1, zero = 0;

template <class T>
void gemm(cublasHandle_t handle, bool by_rows, int m, int n, int k, int count = 1, bool is_tf32 = false) {
  const cudaDataType type = sizeof(T) == 2 ? CUDA_R_16F : CUDA_R_32F;
  std::string name = std::string(sizeof(T) == 2 ? "hgemm_"
                                 : is_tf32      ? "tf32gemm_"
                                                : "sgemm_") +
                     (by_rows ? "tn_" : "nn_");
  name += std::to_string(m) + "x" + std::to_string(n) + "x" + std::to_string(k);
  if (count > 1) name += "_times_" + std::to_string(count);
  product<T>(name, by_rows, m, n, k, count, [&](const T *a, const T *b, T *c) {
    return cublasGemmStridedBatchedEx(handle, by_rows ? CUBLAS_OP_T : CUBLAS_OP_N, CUBLAS_OP_N, m, n, k, &one, a, type,
                                      by_rows ? k : m, 1ll * m * k, b, type, k, 1ll * k * n, &zero, c, type, m,
                                      1ll * m * n, count, is_tf32 ? CUBLAS_COMPUTE_32F_FAST_TF32 : CUBLAS_COMPUTE_32F,
                                      CUBLAS_GEMM_DEFAULT);
  });
}

void gemv(cublasHandle_t handle, bool by_rows, int n) {
  product<float>(by_rows ? "sgemv_t" : "sgemv_n", by_rows, n, 1, n, 1, [&](const float *a, const float *x, float *y) {
    return cublasSgemv(handle, by_rows ? CUBLAS_OP_T : CUBLAS_OP_N, n, n, &one, a, n, x, 1, &zero, y, 1);
  });
}

void level1(cublasHandle_t handle, int n) {
  const Array<float> x(n, 0), y(n, 777);
  double products = 0, squares = 0;
  for (int i = 0; i < n; i++) products += x.initial(i) * y.initial(i), squares += x.initial(i) * x.initial(i);
  float result;
  auto is_near = [&](double got, double want) { require(std::abs(got - want) <= 1e-4 * n, "a sum is wrong"); };
  report(
      "sdot", [&] { check(cublasSdot(handle, n, x.data, 1, y.data, 1, &result)); }, [&] { is_near(result, products); });
  report(
      "snrm2", [&] { check(cublasSnrm2(handle, n, x.data, 1, &result)); }, [&] { is_near(result * result, squares); });
  auto holds = [&](const Array<float> &array, auto want) {
    for (int i = n - 1; i >= 0; i -= n / 100) require(array[i] == want(i), "an element is wrong");
  };
  report(
      "saxpy", [&] { check(cublasSaxpy(handle, n, &one, x.data, 1, y.data, 1)); },
      [&] { holds(y, [&](int i) { return x.initial(i) + y.initial(i); }); });
  const float minus_one = -1;
  report(
      "sscal", [&] { check(cublasSscal(handle, n, &minus_one, x.data, 1)); },
      [&] { holds(x, [&](int i) { return -x.initial(i); }); });
}

int main() {
  cublasHandle_t handle;
  check(cublasCreate(&handle));
  const bool is_large = is_large_gpu();
  const int n = is_large ? 4096 : 1024, count = is_large ? 4096 : 64;
  for (bool by_rows : {false, true}) {
    gemm<float>(handle, by_rows, n, n, n), gemm<half>(handle, by_rows, n, n, n);
    gemm<float>(handle, by_rows, n, n, n, 1, true), gemm<float>(handle, by_rows, 64, 1024, 1024, count / 64, true);
    gemm<float>(handle, by_rows, n, 16, n), gemm<half>(handle, by_rows, n, 16, n);
    gemv(handle, by_rows, is_large ? 16384 : 2048);
  }
  gemm<float>(handle, true, 64, 64, 16 * n);
  gemm<float>(handle, false, 32, 32, 32, count), gemm<float>(handle, false, 128, 128, 128, count / 8);
  gemm<half>(handle, true, 512, 512, 64, count / 32);
  level1(handle, is_large ? 1 << 26 : 1 << 22);
  check(cublasDestroy(handle));
}
