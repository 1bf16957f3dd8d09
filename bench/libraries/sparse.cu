// SpMV on CSR, with regular rows and with skewed ones. Build with -lcusparse.
#include <cuda_runtime.h>
#include <cusparse.h>

#include <cmath>
#include <random>
#include <string>
#include <vector>

#include "../cuda/timing.h"

void check(cusparseStatus_t status) { require(status == CUSPARSE_STATUS_SUCCESS, cusparseGetErrorString(status)); }

// Of a square matrix.
struct Pattern {
  std::vector<int> offsets{0}, columns;

  int rows() const { return offsets.size() - 1; }
  void end_row() { offsets.push_back(columns.size()); }
};

// A cube's points, each with its 6 nearest neighbours or with all 26.
Pattern stencil(int side, bool has_corners) {
  Pattern pattern;
  auto is_inside = [&](int i) { return i >= 0 && i < side; };
  for (int row = 0; row < side * side * side; row++) {
    for (int i = 0; i < 27; i++) {
      int dx = i % 3 - 1, dy = i / 3 % 3 - 1, dz = i / 9 - 1;
      if (!has_corners && dx * dx + dy * dy + dz * dz > 1) continue;
      int x = row % side + dx, y = row / side % side + dy, z = row / side / side + dz;
      if (is_inside(x) && is_inside(y) && is_inside(z)) pattern.columns.push_back((z * side + y) * side + x);
    }
    pattern.end_row();
  }
  return pattern;
}

// Each row's entries are spread at random over its whole width.
template <class Length>
Pattern scattered(int rows, Length length_of) {
  Pattern pattern;
  std::minstd_rand random;
  for (int row = 0; row < rows; row++) {
    int length = std::min<double>(length_of(row, random), rows);
    for (int i = 0; i < length; i++) pattern.columns.push_back(i * (rows / length) + random() % (rows / length));
    pattern.end_row();
  }
  return pattern;
}

template <class T>
T *upload(const std::vector<T> &items) {
  T *array;
  check(cudaMalloc(&array, items.size() * sizeof(T)));
  check(cudaMemcpy(array, items.data(), items.size() * sizeof(T), cudaMemcpyHostToDevice));
  return array;
}

template <class T>
void measure(cusparseHandle_t handle, const std::string &name, const Pattern &pattern, cudaDataType type) {
  int rows = pattern.rows();
  // Small integers, so that sums are exact in any order.
  std::vector<T> values(pattern.columns.size()), x(rows), y(rows);
  for (size_t i = 0; i < values.size(); i++) values[i] = T(i % 3) - 1;
  for (int i = 0; i < rows; i++) x[i] = i % 5;
  void *arrays[] = {upload(pattern.offsets), upload(pattern.columns), upload(values), upload(x), upload(y)}, *buffer;
  cusparseSpMatDescr_t a;
  cusparseDnVecDescr_t in, out;
  check(cusparseCreateCsr(&a, rows, rows, values.size(), arrays[0], arrays[1], arrays[2], CUSPARSE_INDEX_32I,
                          CUSPARSE_INDEX_32I, CUSPARSE_INDEX_BASE_ZERO, type));
  check(cusparseCreateDnVec(&in, rows, arrays[3], type));
  check(cusparseCreateDnVec(&out, rows, arrays[4], type));
  const T one = 1, zero = 0;
  auto step = [&](auto function, auto last) {
    check(function(handle, CUSPARSE_OPERATION_NON_TRANSPOSE, &one, a, in, &zero, out, type, CUSPARSE_SPMV_ALG_DEFAULT,
                   last));
  };
  size_t bytes;
  step(cusparseSpMV_bufferSize, &bytes);
  check(cudaMalloc(&buffer, bytes));
  auto verify = [&] {
    check(cudaMemcpy(y.data(), arrays[4], rows * sizeof(T), cudaMemcpyDeviceToHost));
    for (int row = 0; row < rows; row++) {
      T sum = 0;
      for (int i = pattern.offsets[row]; i < pattern.offsets[row + 1]; i++) sum += values[i] * x[pattern.columns[i]];
      require(y[row] == sum, "wrong product");
    }
  };
  report(name.c_str(), [&] { step(cusparseSpMV, buffer); }, verify);
  step(cusparseSpMV_preprocess, buffer);
  report((name + "_preprocessed").c_str(), [&] { step(cusparseSpMV, buffer); }, verify);
  check(cusparseDestroySpMat(a));
  check(cusparseDestroyDnVec(in));
  check(cusparseDestroyDnVec(out));
  for (void *array : arrays) check(cudaFree(array));
  check(cudaFree(buffer));
}

int main() {
  cusparseHandle_t handle;
  check(cusparseCreate(&handle));
  auto run = [&](const std::string &name, const Pattern &pattern) {
    measure<float>(handle, "spmv_" + name + "_float", pattern, CUDA_R_32F);
    measure<double>(handle, "spmv_" + name + "_double", pattern, CUDA_R_64F);
  };
  int side = is_large_gpu() ? 160 : 32, rows = side * side * side;
  run("stencil7", stencil(side, false));
  run("stencil27", stencil(side, true));
  run("long_rows", scattered(rows / 32, [](int, auto &) { return 256; }));
  // A Pareto distribution, as the degrees of a web graph have. A third of the rows are empty.
  run("power_law",
      scattered(rows, [](int, auto &random) { return 3 * (std::pow(double(random()) / random.max(), -0.7) - 1); }));
  run("dense_rows", scattered(rows, [&](int row, auto &) { return row % (rows / 4) == 7 ? rows : 4; }));
  check(cusparseDestroy(handle));
}
