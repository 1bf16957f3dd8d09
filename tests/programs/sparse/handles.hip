// hipSPARSE's names: streams, graphs, buffers that are shared or too small, and the statuses for bad input.
// FLAGS: -lhipsparse -Xarch_host -O0
// SLOW-ON: pocl system source
#include <hipsparse/hipsparse.h>

#include <cstring>
#include <initializer_list>

#include "../check.h"

constexpr hipsparseOperation_t kAsIs = HIPSPARSE_OPERATION_NON_TRANSPOSE, kTransposed = HIPSPARSE_OPERATION_TRANSPOSE;
constexpr hipsparseStatus_t kInvalid = HIPSPARSE_STATUS_INVALID_VALUE, kUnsupported = HIPSPARSE_STATUS_NOT_SUPPORTED;
constexpr hipsparseIndexType_t kInt = HIPSPARSE_INDEX_32I;
constexpr hipsparseIndexBase_t kZero = HIPSPARSE_INDEX_BASE_ZERO;
const float one = 1, zero = 0;

hipsparseHandle_t handle;
hipStream_t stream;
hipsparseSpMatDescr_t a;
hipsparseDnVecDescr_t x, y;
int *offsets, *columns;
float *values, *x_values, *y_values;

template <class T>
T *upload(std::initializer_list<T> items) {
  T *array;
  CHECK(hipMalloc(&array, items.size() * sizeof(T)));
  CHECK(hipMemcpy(array, items.begin(), items.size() * sizeof(T), hipMemcpyHostToDevice));
  return array;
}

bool holds(float *array, std::initializer_list<float> want) {
  float got[3];
  CHECK(hipMemcpyAsync(got, array, sizeof got, hipMemcpyDeviceToHost, stream));
  CHECK(hipStreamSynchronize(stream));
  return !memcmp(got, want.begin(), sizeof got);
}

hipsparseStatus_t spmv(hipsparseOperation_t op, void *buffer, hipsparseSpMatDescr_t matrix = a) {
  return hipsparseSpMV(handle, op, &one, matrix, x, &zero, y, HIP_R_32F, HIPSPARSE_SPMV_ALG_DEFAULT, buffer);
}

template <class Function, class... Last>
hipsparseStatus_t spsv(Function step, hipsparseOperation_t op, hipsparseSpMatDescr_t matrix, Last... last) {
  return step(handle, op, &one, matrix, y, y, HIP_R_32F, HIPSPARSE_SPSV_ALG_DEFAULT, last...);
}

void buffers() {
  CHECK(spmv(kAsIs, nullptr));
  CHECK_THAT(holds(y_values, {2, 9, 22}));
  float *small = upload<float>({7, 7, 7});
  CHECK(spmv(kTransposed, small));
  CHECK_THAT(holds(y_values, {4, 23, 12}) && holds(small, {7, 7, 7}));

  // What hipSPARSE prepares is not in the buffer.
  size_t bytes;
  void *buffer;
  auto algorithm = HIPSPARSE_SPMV_ALG_DEFAULT;
  CHECK(hipsparseSpMV_bufferSize(handle, kTransposed, &one, a, x, &zero, y, HIP_R_32F, algorithm, &bytes));
  CHECK(hipMalloc(&buffer, bytes));
  CHECK(hipsparseSpMV_preprocess(handle, kTransposed, &one, a, x, &zero, y, HIP_R_32F, algorithm, buffer));
  CHECK(hipMemsetAsync(buffer, 0xff, bytes, stream));
  CHECK(spmv(kAsIs, buffer));
  CHECK(spmv(kTransposed, buffer));
  CHECK_THAT(holds(y_values, {4, 23, 12}));
  CHECK(hipsparseCsrSetPointers(a, offsets, columns, values));
}

// A product and then its inverse, with the analysis in the graph too.
void graphs() {
  hipsparseSpSVDescr_t descr;
  hipGraph_t graph;
  hipGraphExec_t executable;
  CHECK(hipsparseSpSV_createDescr(&descr));
  CHECK(hipStreamBeginCapture(stream, hipStreamCaptureModeGlobal));
  CHECK(spmv(kTransposed, nullptr));
  CHECK(spsv(hipsparseSpSV_analysis, kTransposed, a, descr, nullptr));
  CHECK(spsv(hipsparseSpSV_solve, kTransposed, a, descr));
  // One that has to wait refuses, and leaves the capture whole.
  hipsparseMatDescr_t general;
  int total;
  CHECK(hipsparseCreateMatDescr(&general));
  CHECK_ERROR(hipsparseSnnz(handle, HIPSPARSE_DIRECTION_ROW, 3, 1, general, x_values, 3, columns, &total),
              kUnsupported);
  CHECK(hipsparseDestroyMatDescr(general));
  CHECK(hipStreamEndCapture(stream, &graph));
  CHECK_THAT(holds(y_values, {4, 23, 12}));
  CHECK(hipGraphInstantiate(&executable, graph, nullptr, nullptr, 0));
  for (int round = 0; round < 2; round++) {
    CHECK(hipMemsetAsync(y_values, 0, 3 * sizeof(float), stream));
    CHECK(hipGraphLaunch(executable, stream));
    CHECK_THAT(holds(y_values, {1, 2, 3}));
  }
  CHECK(hipGraphExecDestroy(executable));
  CHECK(hipGraphDestroy(graph));
  CHECK(hipsparseSpSV_destroyDescr(descr));
}

void bad_descriptors() {
  hipsparseSpMatDescr_t bad = nullptr;
  auto create = [&](int64_t rows, int64_t nnz, hipsparseIndexType_t index = kInt, hipDataType type = HIP_R_32F) {
    return hipsparseCreateCsr(&bad, rows, 3, nnz, offsets, columns, values, index, index, kZero, type);
  };
  CHECK_ERROR(create(-1, 0), kInvalid);
  CHECK_ERROR(create(3, 10), kInvalid);
  CHECK_ERROR(create(1ll << 32, 5), kInvalid);
  CHECK_ERROR(create(3, 5, HIPSPARSE_INDEX_16U), kUnsupported);
  CHECK_ERROR(create(3, 5, kInt, hipDataType(99)), kInvalid);
  CHECK_ERROR(hipsparseCreateDnMat(&bad, 3, 2, 2, values, HIP_R_32F, HIPSPARSE_ORDER_COL), kInvalid);
  CHECK_ERROR(hipsparseCooSetPointers(a, offsets, columns, values), kInvalid);
  CHECK_ERROR(hipsparseCreateCooAoS(&bad, 3, 3, 1, columns, values, kInt, kZero, HIP_R_32F), kUnsupported);
  CHECK_EQ(bad, nullptr);

  CHECK(create(2, 3));
  CHECK_ERROR(spmv(kAsIs, nullptr, bad), kInvalid);
  CHECK(hipsparseDestroySpMat(bad));
  CHECK_ERROR(spmv(kAsIs, nullptr, bad), kInvalid);
  CHECK_ERROR(hipsparseDestroySpMat(bad), kInvalid);
  CHECK(create(3, 5, kInt, HIP_R_16F));
  CHECK_ERROR(spmv(kAsIs, nullptr, bad), kUnsupported);
  CHECK(create(3, 5));
  CHECK(hipsparseSpMatSetValues(bad, nullptr));
  CHECK_ERROR(spmv(kAsIs, nullptr, bad), kInvalid);
  CHECK_ERROR(spmv(kAsIs, nullptr, x), kInvalid);
  CHECK_ERROR(spmv(hipsparseOperation_t(3), nullptr), kInvalid);
  CHECK_ERROR(hipsparseSpMV(nullptr, kAsIs, &one, a, x, &zero, y, HIP_R_32F, HIPSPARSE_SPMV_ALG_DEFAULT, 0), kInvalid);
  CHECK_ERROR(hipsparseSpMV(handle, kAsIs, nullptr, a, x, &zero, y, HIP_R_32F, HIPSPARSE_SPMV_ALG_DEFAULT, 0),
              kInvalid);
  CHECK_THAT(holds(y_values, {1, 2, 3}));
}

void bad_patterns() {
  hipsparseSpMatDescr_t bad, c;
  hipsparseSpSVDescr_t descr;
  CHECK(hipsparseCreateCsr(&bad, 3, 3, 5, offsets, upload({0, 0, 1, 1, 3}), values, kInt, kInt, kZero, HIP_R_32F));
  CHECK(hipsparseSpSV_createDescr(&descr));
  CHECK_ERROR(spsv(hipsparseSpSV_solve, kAsIs, a, descr), kInvalid);
  CHECK_ERROR(spsv(hipsparseSpSV_analysis, kAsIs, bad, descr, nullptr), kInvalid);
  CHECK(hipsparseCreateCoo(&c, 3, 3, 5, upload({0, 1, 3, 1, 2}), columns, values, kInt, kZero, HIP_R_32F));
  CHECK_ERROR(spsv(hipsparseSpSV_analysis, kAsIs, c, descr, nullptr), kInvalid);
  CHECK(spsv(hipsparseSpSV_analysis, kAsIs, a, descr, nullptr));
  CHECK_ERROR(spsv(hipsparseSpSV_solve, kTransposed, a, descr), kInvalid);
  CHECK_THAT(holds(y_values, {1, 2, 3}));

  hipsparseSpGEMMDescr_t product;
  size_t bytes = 4;
  CHECK(hipsparseCsrSetPointers(bad, offsets, upload({0, 1, 0, 1, 2}), values));
  CHECK(hipsparseCreateCsr(&c, 3, 3, 0, nullptr, nullptr, nullptr, kInt, kInt, kZero, HIP_R_32F));
  CHECK(hipsparseSpGEMM_createDescr(&product));
  CHECK_ERROR(hipsparseSpGEMM_compute(handle, kAsIs, kAsIs, &one, a, bad, &zero, c, HIP_R_32F, HIPSPARSE_SPGEMM_DEFAULT,
                                      product, &bytes, upload({0})),
              kInvalid);
}

void getters() {
  int64_t rows, width, nnz;
  const void *arrays[3];
  hipsparseIndexType_t types[2];
  hipsparseIndexBase_t base;
  hipDataType type;
  CHECK(hipsparseConstCsrGet(a, &rows, &width, &nnz, arrays, arrays + 1, arrays + 2, types, types + 1, &base, &type));
  CHECK_THAT(rows == 3 && width == 3 && nnz == 5 && arrays[0] == offsets && arrays[1] == columns &&
             arrays[2] == values);
  CHECK_THAT(types[0] == kInt && types[1] == kInt && base == kZero && type == HIP_R_32F);
  hipStream_t own;
  CHECK(hipsparseGetStream(handle, &own));
  CHECK_EQ(own, stream);
  hipsparseMatDescr_t descr, copy;
  CHECK(hipsparseCreateMatDescr(&descr));
  CHECK(hipsparseCreateMatDescr(&copy));
  CHECK(hipsparseSetMatType(descr, HIPSPARSE_MATRIX_TYPE_SYMMETRIC));
  CHECK(hipsparseCopyMatDescr(copy, descr));
  CHECK_EQ(hipsparseGetMatType(copy), HIPSPARSE_MATRIX_TYPE_SYMMETRIC);
  int total;
  CHECK_ERROR(hipsparseSnnz(handle, HIPSPARSE_DIRECTION_ROW, 3, 1, copy, x_values, 3, columns, &total),
              HIPSPARSE_STATUS_MATRIX_TYPE_NOT_SUPPORTED);
  CHECK_THAT(!strcmp(hipsparseGetErrorName(kInvalid), "HIPSPARSE_STATUS_INVALID_VALUE"));
}

int main() {
  CHECK(hipsparseCreate(&handle));
  CHECK(hipStreamCreateWithFlags(&stream, hipStreamNonBlocking));
  CHECK(hipsparseSetStream(handle, stream));
  offsets = upload({0, 1, 3, 5}), columns = upload({0, 0, 1, 1, 2}), values = upload<float>({2, 1, 4, 5, 4});
  x_values = upload<float>({1, 2, 3}), y_values = upload<float>({0, 0, 0});
  CHECK(hipsparseCreateCsr(&a, 3, 3, 5, offsets, columns, values, kInt, kInt, kZero, HIP_R_32F));
  CHECK(hipsparseCreateDnVec(&x, 3, x_values, HIP_R_32F));
  CHECK(hipsparseCreateDnVec(&y, 3, y_values, HIP_R_32F));
  buffers();
  graphs();
  bad_descriptors();
  bad_patterns();
  getters();
  CHECK(hipsparseDestroy(handle));
  CHECK_ERROR(spmv(kAsIs, nullptr), kInvalid);
  CHECK(hipGetLastError());
  return pass();
}
