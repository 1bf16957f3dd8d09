// cuBLASLt's epilogues and their gradients, orders, scales and floats of 8 bits, and hipBLASLt's own numbers.
// FLAGS: -lcublasLt -lhipblaslt
// SLOW-ON: mesa zink separate pocl system source radeonsi neo
#include <cublasLt.h>
#include <cuda_fp8.h>
#include <hipblaslt/hipblaslt.h>

#include "products.h"

constexpr int m = 70, n = 37, k = 12;

double gelu(double x) { return x / 2 * (1 + std::tanh(std::sqrt(2 / M_PI) * (x + 0.044715 * x * x * x))); }
double gelu_slope(double x) { return (gelu(x + 1e-5) - gelu(x - 1e-5)) / 2e-5; }

template <class Function>
Dense each(Function function) {
  return Dense(m, n, function);
}
Dense row_sums(const Dense &a) {
  return a * Dense(a.columns, 1, [](int, int) { return 1; });
}

struct Layout {
  cublasLtMatrixLayout_t handle;
  Layout(cudaDataType type, int rows, int columns, cublasLtOrder_t order = CUBLASLT_ORDER_COL) {
    CHECK(cublasLtMatrixLayoutCreate(&handle, type, rows, columns, order == CUBLASLT_ORDER_COL ? rows : columns));
    CHECK(cublasLtMatrixLayoutSetAttribute(handle, CUBLASLT_MATRIX_LAYOUT_ORDER, &order, sizeof order));
  }
  ~Layout() { CHECK(cublasLtMatrixLayoutDestroy(handle)); }
  operator cublasLtMatrixLayout_t() const { return handle; }
};

struct Matmul {
  cublasLtMatmulDesc_t handle;
  Matmul() {
    CHECK(cublasLtMatmulDescCreate(&handle, CUBLAS_COMPUTE_32F, CUDA_R_32F));
    set(CUBLASLT_MATMUL_DESC_TRANSA, CUBLAS_OP_T);
  }
  ~Matmul() { CHECK(cublasLtMatmulDescDestroy(handle)); }
  template <class T>
  void set(cublasLtMatmulDescAttributes_t attribute, T value) {
    CHECK(cublasLtMatmulDescSetAttribute(handle, attribute, &value, sizeof value));
  }
};

const float quarter = 0.25f, one = 1, zero = 0;

template <class T>
void epilogues(cublasLtHandle_t lt, double tolerance) {
  const Dense a = random<T>(m, k), b = random<T>(k, n), c = random<T>(m, n), bias = random<T>(m);
  const Dense plain = a * b * 0.25 + c, biased = each([&](int i, int j) { return plain(i, j) + bias(i); });
  Stored<T> da(a.after(1)), db(b), dc(c), dd(c, by_columns(m), true), dbias(bias), aux(c, by_columns(128), true);
  const Layout la(data_type<T>, k, m), lb(data_type<T>, k, n), lc(data_type<T>, m, n);
  cublasLtMatmulPreference_t preference;
  CHECK(cublasLtMatmulPreferenceCreate(&preference));
  auto run = [&](cublasLtEpilogue_t epilogue, T *vector, void *auxiliary) {
    Matmul it;
    it.set(CUBLASLT_MATMUL_DESC_EPILOGUE, epilogue);
    it.set(CUBLASLT_MATMUL_DESC_BIAS_POINTER, vector);
    it.set(CUBLASLT_MATMUL_DESC_EPILOGUE_AUX_POINTER, auxiliary);
    it.set(CUBLASLT_MATMUL_DESC_EPILOGUE_AUX_LD, int64_t(128));
    cublasLtMatmulHeuristicResult_t found;
    int count = 0;
    CHECK(cublasLtMatmulAlgoGetHeuristic(lt, it.handle, la, lb, lc, lc, preference, 1, &found, &count));
    CHECK_EQ(count, 1);
    return cublasLtMatmul(lt, it.handle, &quarter, da, la, db, lb, &one, dc, lc, dd, lc, &found.algo, nullptr, 0,
                          nullptr);
  };
  CHECK(run(CUBLASLT_EPILOGUE_BIAS, dbias, nullptr));
  dd.expect(biased);
  CHECK_ERROR(run(CUBLASLT_EPILOGUE_GELU_AUX, nullptr, nullptr), CUBLAS_STATUS_INVALID_VALUE);
  dd.expect(biased);
  CHECK(run(CUBLASLT_EPILOGUE_GELU_AUX_BIAS, dbias, aux));
  dd.expect(each([&](int i, int j) { return gelu(biased(i, j).real()); }), tolerance), aux.expect(biased);

  Stored<T> sums(bias, by_columns(m), true), b_sums(random<T>(n), by_columns(n), true);
  CHECK(run(CUBLASLT_EPILOGUE_DGELU_BGRAD, sums, aux));
  const Dense gradient = each([&](int i, int j) { return plain(i, j) * gelu_slope(biased(i, j).real()); });
  dd.expect(gradient, tolerance), sums.expect(row_sums(gradient), 8 * tolerance);

  Stored<int> mask(random<int>(128 / 32, n));
  CHECK(run(CUBLASLT_EPILOGUE_RELU_AUX_BIAS, dbias, mask));
  dd.expect(each([&](int i, int j) { return std::max(biased(i, j).real(), 0.0); }));
  CHECK(run(CUBLASLT_EPILOGUE_DRELU_BGRAD, sums, mask));
  const Dense masked = each([&](int i, int j) { return biased(i, j).real() > 0 ? plain(i, j) : 0; });
  dd.expect(masked), sums.expect(row_sums(masked));

  CHECK(run(CUBLASLT_EPILOGUE_BGRADA, sums, nullptr));
  CHECK(run(CUBLASLT_EPILOGUE_BGRADB, b_sums, nullptr));
  dd.expect(plain), dc.expect(c), sums.expect(row_sums(a)), b_sums.expect(row_sums(b.after(1)));
  CHECK(cublasLtMatmulPreferenceDestroy(preference));
}

void orders(cublasLtHandle_t lt) {
  const Dense a = random<float>(m, k), b = random<float>(k, n), alphas = random<float>(m), product = a * b;
  const Dense want = each([&](int i, int j) { return alphas(i) * product(i, j); });
  Stored<float> da(a), db(b), dalphas(alphas), dd(want.after(1), by_columns(n), true);
  const Layout la(CUDA_R_32F, k, m, CUBLASLT_ORDER_ROW), lb(CUDA_R_32F, k, n), ld(CUDA_R_32F, m, n, CUBLASLT_ORDER_ROW);
  Matmul it;
  it.set(CUBLASLT_MATMUL_DESC_POINTER_MODE, CUBLASLT_POINTER_MODE_ALPHA_DEVICE_VECTOR_BETA_ZERO);
  CHECK(cublasLtMatmul(lt, it.handle, dalphas, da, la, db, lb, nullptr, dd, ld, dd, ld, nullptr, nullptr, 0, nullptr));
  CHECK_ERROR(
      cublasLtMatmul(lt, it.handle, dalphas, da, lb, db, lb, nullptr, dd, ld, dd, ld, nullptr, nullptr, 0, nullptr),
      CUBLAS_STATUS_INVALID_VALUE);
  dd.expect(want.after(1));
  int mode;
  size_t size;
  CHECK(cublasLtMatmulDescGetAttribute(it.handle, CUBLASLT_MATMUL_DESC_POINTER_MODE, &mode, sizeof mode, &size));
  CHECK_THAT(mode == CUBLASLT_POINTER_MODE_ALPHA_DEVICE_VECTOR_BETA_ZERO && size == sizeof mode);
  CHECK_ERROR(cublasLtMatmulDescSetAttribute(it.handle, CUBLASLT_MATMUL_DESC_BIAS_POINTER, &mode, sizeof mode),
              CUBLAS_STATUS_INVALID_VALUE);

  cublasLtMatrixTransformDesc_t transform;
  CHECK(cublasLtMatrixTransformDescCreate(&transform, CUDA_R_32F));
  Stored<__half> halves(want, by_columns(m), true);
  CHECK(cublasLtMatrixTransform(lt, transform, &quarter, dd, ld, &zero, nullptr, nullptr, halves,
                                Layout(CUDA_R_16F, m, n), nullptr));
  halves.expect(want * 0.25);
  CHECK(cublasLtMatrixTransformDescDestroy(transform));
}

void scaled(cublasLtHandle_t lt) {
  using Byte = __nv_fp8_e4m3;
  const Dense a = random<Byte>(m, k), b = random<Byte>(k, n), c = random<Byte>(m, n), want = a * b * (0.25 * 2 * 4) + c;
  Stored<Byte> da(a.after(1)), dd(c, by_columns(m), true);
  Stored<__nv_fp8_e5m2> db(b);
  Stored<__nv_bfloat16> dc(c);
  Stored<float> scales(Dense(4, 1, [](int i, int) { return 2 << i * (i < 3 ? 1 : 5); }));
  Matmul it;
  it.set(CUBLASLT_MATMUL_DESC_A_SCALE_POINTER, scales + 0), it.set(CUBLASLT_MATMUL_DESC_B_SCALE_POINTER, scales + 1);
  it.set(CUBLASLT_MATMUL_DESC_D_SCALE_POINTER, scales + 2), it.set(CUBLASLT_MATMUL_DESC_AMAX_D_POINTER, scales + 3);
  CHECK(cublasLtMatmul(lt, it.handle, &quarter, da, Layout(CUDA_R_8F_E4M3, k, m), db, Layout(CUDA_R_8F_E5M2, k, n),
                       &one, dc, Layout(CUDA_R_16BF, m, n), dd, Layout(CUDA_R_8F_E4M3, m, n), nullptr, nullptr, 0,
                       nullptr));
  dd.expect(want * 8);
  double largest = 0;
  for (Number x : want.elements) largest = std::max(largest, std::abs(x));
  CHECK_EQ(scales.download()[3], largest);
}

// A batch of two, with one B for both.
void by_hip_names() {
  const Dense a = random<float>(m, 2 * k), b = random<float>(n, k), bias = random<float>(m);
  const Dense product = batch_of(2, [&](int i) { return member(a, i, 2) * b.after(1); });
  const Dense biased(m, 2 * n, [&](int i, int j) { return product(i, j) + bias(i); });
  Stored<float> da(a), db(b), dbias(bias), dd(biased, by_columns(m), true);
  hipblasLtHandle_t lt;
  CHECK(hipblasLtCreate(&lt));
  auto layout = [](int rows, int columns, int64_t stride) {
    hipblasLtMatrixLayout_t it;
    const int count = 2;
    CHECK(hipblasLtMatrixLayoutCreate(&it, HIP_R_32F, rows, columns, rows));
    CHECK(hipblasLtMatrixLayoutSetAttribute(it, HIPBLASLT_MATRIX_LAYOUT_BATCH_COUNT, &count, sizeof count));
    CHECK(hipblasLtMatrixLayoutSetAttribute(it, HIPBLASLT_MATRIX_LAYOUT_STRIDED_BATCH_OFFSET, &stride, sizeof stride));
    return it;
  };
  const auto la = layout(m, k, m * k), lb = layout(n, k, 0), ld = layout(m, n, m * n);
  hipblasLtMatmulDesc_t it;
  CHECK(hipblasLtMatmulDescCreate(&it, HIPBLAS_COMPUTE_32F, HIP_R_32F));
  auto set = [&](auto attribute, auto value) {
    CHECK(hipblasLtMatmulDescSetAttribute(it, attribute, &value, sizeof value));
  };
  set(HIPBLASLT_MATMUL_DESC_TRANSB, HIPBLAS_OP_T);
  set(HIPBLASLT_MATMUL_DESC_EPILOGUE, HIPBLASLT_EPILOGUE_SWISH_BIAS_EXT);
  set(HIPBLASLT_MATMUL_DESC_BIAS_POINTER, dbias + 0);
  CHECK(hipblasLtMatmul(lt, it, &one, da, la, db, lb, &zero, dd, ld, dd, ld, nullptr, nullptr, 0, nullptr));
  dd.expect(Dense(m, 2 * n, [&](int i, int j) { return biased(i, j) / (1.0 + std::exp(-biased(i, j))); }), 1e-5);
  for (auto each : {la, lb, ld}) CHECK(hipblasLtMatrixLayoutDestroy(each));
  CHECK_ERROR(hipblasLtMatmul(lt, it, &one, da, la, db, lb, &zero, dd, ld, dd, ld, nullptr, nullptr, 0, nullptr),
              HIPBLAS_STATUS_INVALID_VALUE);
  CHECK(hipblasLtMatmulDescDestroy(it));
  CHECK(hipblasLtDestroy(lt));
}

int main() {
  for (const char *route : {"kernels", ""}) {
    setenv("HIPSPV_BLAS", route, 1);
    cublasLtHandle_t lt;
    CHECK(cublasLtCreate(&lt));
    epilogues<float>(lt, 1e-5), epilogues<__half>(lt, 2e-3), orders(lt), scaled(lt), by_hip_names();
    CHECK(cublasLtDestroy(lt));
  }
  return pass();
}
