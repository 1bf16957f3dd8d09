// hipBLAS and rocBLAS: batches, streams, graphs, scalars on the device, copies, and bad arguments.
// FLAGS: -lhipblas -lrocblas
#include <hipblas/hipblas.h>
#include <rocblas/rocblas.h>

#include "matrices.h"

constexpr int m = 35, n = 34, k = 9, count = 3;
const float two = 2, zero = 0, one = 1;

void batches(hipblasHandle_t handle) {
  const Dense a = random<float>(m, k * count), b = random<float>(n, k * count);
  const Dense product = batch_of(count, [&](int i) { return member(a, i, count) * member(b, i, count).after(1); });
  Stored<float> da(a), db(b), dc(product, by_columns(m), true), dd(product, by_columns(m + 1), true);
  CHECK(hipblasSgemmStridedBatched_64(handle, HIPBLAS_OP_N, HIPBLAS_OP_T, m, n, k, &two, da, m, m * k, db, n, n * k,
                                      &zero, dc, m, m * n, count));
  Pointers<float> pa(da, m * k, count), pb(db, n * k, count), pc(dc, m * n, count);
  CHECK(hipblasSgemmBatched(handle, HIPBLAS_OP_N, HIPBLAS_OP_T, m, n, k, &one, pa, m, pb, n, &two, pc, m, count));
  dc.expect(product * 5);

  rocblas_handle roc;
  CHECK(rocblas_create_handle(&roc));
  const auto f32 = rocblas_datatype_f32_r;
  CHECK(rocblas_gemm_strided_batched_ex(roc, rocblas_operation_none, rocblas_operation_transpose, m, n, k, &one, da,
                                        f32, m, m * k, db, f32, n, n * k, &two, dc, f32, m, m * n, dd, f32, m + 1,
                                        (m + 1) * n, count, f32, rocblas_gemm_algo_standard, 0, 0));
  dd.expect(product * 11), dc.expect(product * 5);
  float dots[count];
  CHECK(rocblas_sdot_batched(roc, n, pa, 1, pb, 1, count, dots));
  for (int i = 0; i < count; i++) {
    Number want = 0;
    for (int row = 0; row < n; row++) want += a(row, (count - 1 - i) * k) * b(row, (count - 1 - i) * k);
    CHECK_EQ_AT(i, dots[i], want.real());
  }
  CHECK_ERROR(rocblas_sdot(roc, n, nullptr, 1, db, 1, dots), rocblas_status_invalid_pointer);
  CHECK_ERROR(rocblas_sgemv(roc, rocblas_operation_none, m, k, &one, da, m - 1, db, 1, &one, dc, 1),
              rocblas_status_invalid_size);
  CHECK(rocblas_destroy_handle(roc));
  CHECK_ERROR(rocblas_sdot(roc, n, da, 1, db, 1, dots), rocblas_status_invalid_handle);
}

// Each launch adds x . x times x to y, with the factor taken from the device.
void graph(hipblasHandle_t handle) {
  const int length = 9001;
  const Dense x = random<float>(length), squares = x.after(1) * x;
  Stored<float> dx(x), dy(x), factor(squares, by_columns(1), true);
  hipStream_t stream, told;
  CHECK(hipStreamCreate(&stream));
  CHECK(hipblasSetStream(handle, stream));
  CHECK(hipblasGetStream(handle, &told));
  CHECK_EQ(told, stream);
  CHECK(hipStreamBeginCapture(stream, hipStreamCaptureModeGlobal));
  float on_host;
  CHECK_ERROR(hipblasSdot(handle, length, dx, 1, dx, 1, &on_host), HIPBLAS_STATUS_NOT_SUPPORTED);
  CHECK(hipblasSetPointerMode(handle, HIPBLAS_POINTER_MODE_DEVICE));
  CHECK(hipblasSdot(handle, length, dx, 1, dx, 1, factor));
  CHECK(hipblasSaxpy(handle, length, factor, dx, 1, dy, 1));
  hipGraph_t graph;
  hipGraphExec_t ready;
  CHECK(hipStreamEndCapture(stream, &graph));
  dy.expect(x);
  CHECK(hipGraphInstantiate(&ready, graph, nullptr, nullptr, 0));
  for (int i = 0; i < 2; i++) CHECK(hipGraphLaunch(ready, stream));
  dy.expect(x * (1.0 + 2.0 * squares(0)));

  // An alpha of zero hides the factors, even if only the device knows it.
  const Dense c = random<float>(m, n);
  Stored<float> unset(c, by_columns(m), true), dc(c), scalars(Dense(2, 1, [](int i, int) { return 3 * i; }));
  CHECK(hipblasSgemm(handle, HIPBLAS_OP_N, HIPBLAS_OP_N, m, n, k, scalars, unset, m, unset, m, scalars + 1, dc, m));
  dc.expect(c * 3);
  CHECK(hipblasSetPointerMode(handle, HIPBLAS_POINTER_MODE_HOST));
  CHECK(hipblasSetStream(handle, nullptr));
  CHECK(hipGraphExecDestroy(ready));
  CHECK(hipGraphDestroy(graph));
  CHECK(hipStreamDestroy(stream));
}

void copies() {
  const float host[] = {1, 2, 3, 4, 5, 6};
  const Dense matrix(2, 2, [&](int i, int j) { return host[i + 3 * j]; });
  Stored<float> device(matrix, by_columns(4), true);
  CHECK(hipblasSetMatrix(2, 2, sizeof(float), host, 3, device, 4));
  device.expect(matrix);
  float row[3] = {};
  CHECK(hipblasGetVector(2, sizeof(float), device + 1, 4, row, 2));
  CHECK_THAT(row[0] == 2 && row[1] == 0 && row[2] == 5);
  CHECK_ERROR(hipblasGetVector(2, sizeof(float), device, 0, row, 1), HIPBLAS_STATUS_INVALID_VALUE);
}

void refusals(hipblasHandle_t handle) {
  const Dense c = random<float>(4, 4);
  Stored<float> d(c);
  const auto N = HIPBLAS_OP_N;
  const auto invalid = HIPBLAS_STATUS_INVALID_VALUE;
  CHECK_ERROR(hipblasSgemm(nullptr, N, N, 4, 4, 4, &two, d, 4, d, 4, &two, d, 4), HIPBLAS_STATUS_NOT_INITIALIZED);
  CHECK_ERROR(hipblasSgemm(handle, hipblasOperation_t(0), N, 4, 4, 4, &two, d, 4, d, 4, &two, d, 4),
              HIPBLAS_STATUS_INVALID_ENUM);
  CHECK_ERROR(hipblasSgemm(handle, N, N, 4, -1, 4, &two, d, 4, d, 4, &two, d, 4), invalid);
  CHECK_ERROR(hipblasSgemm(handle, N, N, 4, 4, 4, &two, d, 4, d, 3, &two, d, 4), invalid);
  CHECK_ERROR(hipblasSgemm(handle, N, N, 4, 4, 4, nullptr, d, 4, d, 4, &two, d, 4), invalid);
  CHECK_ERROR(hipblasSgemm(handle, N, N, 4, 4, 4, &two, d, 4, nullptr, 4, &two, d, 4), invalid);
  CHECK_ERROR(hipblasSgemv(handle, N, 4, 4, &two, d, 4, d, 0, &two, d, 1), invalid);
  CHECK_ERROR(hipblasSscalStridedBatched(handle, 4, &two, d, 1, 4, -1), invalid);
  CHECK_ERROR(hipblasSsyr(handle, HIPBLAS_FILL_MODE_FULL, 4, &two, d, 1, d, 4), invalid);
  CHECK_ERROR(hipblasSgeam(handle, HIPBLAS_OP_T, N, 4, 4, &two, d, 4, &two, d, 4, d, 4), invalid);
  CHECK_ERROR(hipblasSgemv_64(handle, N, 1, 1ll << 40, &two, d, 4, d, 1, &two, d, 1), HIPBLAS_STATUS_NOT_SUPPORTED);
  CHECK_ERROR(hipblasGemmEx(handle, N, N, 2, 2, 2, &two, d, HIP_R_64F, 2, d, HIP_R_32F, 2, &two, d, HIP_R_32F, 2,
                            HIPBLAS_COMPUTE_32F, HIPBLAS_GEMM_DEFAULT),
              HIPBLAS_STATUS_NOT_SUPPORTED);
  CHECK_ERROR(hipblasStrtri(handle, HIPBLAS_FILL_MODE_UPPER, HIPBLAS_DIAG_UNIT, 4, d, 4, d, 4),
              HIPBLAS_STATUS_NOT_SUPPORTED);
  int info;
  CHECK_ERROR(hipblasSgetrs(handle, N, 4, 1, d, 3, nullptr, d, 4, &info), invalid);
  CHECK_EQ(info, -5);
  // With nothing to do, pointers are not looked at.
  CHECK(hipblasSgemm(handle, N, N, 0, 4, 4, nullptr, nullptr, 1, nullptr, 4, nullptr, nullptr, 1));
  CHECK(hipblasSgemm(handle, N, N, 4, 4, 4, &zero, nullptr, 4, nullptr, 4, &one, d, 4));
  CHECK(hipblasSaxpy(handle, -1, &two, nullptr, 1, nullptr, 1));
  CHECK(hipblasIsamax(handle, 0, nullptr, 1, &info));
  CHECK_EQ(info, 0);
  d.expect(c);
  CHECK_THAT(!strcmp(hipblasStatusToString(invalid), "HIPBLAS_STATUS_INVALID_VALUE"));
}

int main() {
  for (const char *route : {"kernels", ""}) {
    setenv("HIPSPV_BLAS", route, 1);
    hipblasHandle_t handle;
    CHECK(hipblasCreate(&handle));
    batches(handle), graph(handle), refusals(handle);
    CHECK(hipblasDestroy(handle));
    CHECK_ERROR(hipblasDestroy(handle), HIPBLAS_STATUS_NOT_INITIALIZED);
  }
  copies();
  return pass();
}
