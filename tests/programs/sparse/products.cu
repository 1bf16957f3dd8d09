// SpMV, SpMM, SDDMM and the operations on vectors, against sums on the host.
// FLAGS: -lcusparse -Xarch_host -O0
// ALSO-ENV: SPARSE_TYPE=z
// SLOW-ON: pocl system source neo
#include "matrices.h"

const Value alpha = typed(2, -1), beta = typed(-3, 2);
const HostScalar host_alpha(alpha), host_beta(beta), host_zero(Value{});

// Rows of every length from none to several tiles, and a run of empty ones that is longer than a tile.
Matrix skewed_matrix() {
  Matrix matrix = random_matrix(400, 7001, 1500);
  matrix.rows = 3000;
  for (int row : {0, 100, 101, 250, 399, 2990}) {
    for (int column = 0; column < 7001; column += row == 100 ? 1 : row / 2 + 9) matrix.add(row, column);
  }
  matrix.sort();
  return matrix;
}

void check_spmv(const Matrix &matrix, Storage storage, cusparseOperation_t op) {
  Matrix applied = matrix.apply(op);
  Values x = random_values(applied.columns), y = random_values(applied.rows), product = applied.times(x);
  Sparse a(matrix, storage);
  Vector in(x), out(y), unset(Values(y.size(), {NAN, NAN}));
  auto step = [&](auto function, const void *first, const void *second, Vector &result, auto last) {
    WORKS(function(handle, op, first, a.descr, in.descr, second, result.descr, kType, CUSPARSE_SPMV_ALG_DEFAULT, last));
  };
  size_t bytes;
  step(cusparseSpMV_bufferSize, &host_alpha, &host_beta, out, &bytes);
  EXPECT(bytes <= a.major.bytes + a.minor.bytes + a.values.bytes + in.array.bytes + out.array.bytes + 1024);
  Array buffer(bytes), scalars(Values{alpha, {}});
  step(cusparseSpMV, &host_alpha, &host_beta, out, buffer.data);
  EXPECT(is_near(out.array.values(), combine(alpha, product, beta, y)));

  // After preprocessing the values may change. With a beta of zero, y is not read.
  SUCCEEDS(cudaMemset(buffer.data, 0xff, bytes));
  step(cusparseSpMV_preprocess, &host_alpha, &host_beta, out, buffer.data);
  Array doubled(combine({2}, a.stored.values()));
  WORKS(cusparseSpMatSetValues(a.descr, doubled.data));
  WORKS(cusparseSetPointerMode(handle, CUSPARSE_POINTER_MODE_DEVICE));
  step(cusparseSpMV, scalars.data, scalars.data + kValueBytes, unset, buffer.data);
  WORKS(cusparseSetPointerMode(handle, CUSPARSE_POINTER_MODE_HOST));
  EXPECT(is_near(unset.array.values(), combine(alpha * Value{2}, product)));
}

void spmv() {
  Matrix skewed = skewed_matrix();
  for (Storage storage : kStorages) {
    for (auto op : operations()) check_spmv(skewed, storage, op);
  }
  for (auto op : operations()) check_spmv(skewed, kUnsorted, op);
  Matrix long_row{3, 80000};
  for (int column = 0; column < long_row.columns; column++) long_row.add(1, column);
  for (const Matrix &matrix :
       {long_row, random_matrix(150, 90, 9000), random_matrix(1, 1, 1), random_matrix(5, 3, 0)}) {
    check_spmv(matrix, {}, kAsIs);
  }
  check_spmv(random_matrix(5, 3, 0), {kCoo}, kTransposed);
  check_spmv(random_matrix(5, 0, 0), {}, kAsIs);
  check_spmv(random_matrix(0, 5, 0), {}, kAsIs);
}

// With values whose sums depend on their order.
void spmv_repeats() {
  Matrix matrix = skewed_matrix();
  for (Entry &it : matrix.entries) it.value = it.value * Value{1.0 / (1 + random_below(1000))};
  Sparse a(matrix, {kCsc, false, 1});
  Vector x(random_values(matrix.columns)), y(Values(matrix.rows));
  auto step = [&](auto function, auto last) {
    WORKS(function(handle, kAsIs, &host_alpha, a.descr, x.descr, &host_zero, y.descr, kType, CUSPARSE_SPMV_CSR_ALG2,
                   last));
    return y.array.values();
  };
  size_t bytes;
  step(cusparseSpMV_bufferSize, &bytes);
  Array buffer(bytes);
  Values first = step(cusparseSpMV, buffer.data);
  EXPECT(is_near(first, combine(alpha, matrix.times(x.array.values())), 1e-2));
#ifdef __HIPSPV__
  for (int round = 0; round < 3; round++) EXPECT(is_near(step(cusparseSpMV, buffer.data), first));
#endif
}

void check_spmm(Storage storage, cusparseOperation_t op, int width) {
  Matrix matrix = random_matrix(37, 70, 300), applied = matrix.apply(op);
  Values right = random_values(applied.columns * width), old = random_values(applied.rows * width);
  auto op_b = operations()[random_below(operations().size())];
  Sparse a(matrix, storage);
  Dense b(applied.columns, width, right, random_below(2), op_b), c(applied.rows, width, old, random_below(2));
  auto step = [&](auto function, auto last) {
    WORKS(function(handle, op, op_b, &host_alpha, a.descr, b.descr, &host_beta, c.descr, kType,
                   CUSPARSE_SPMM_ALG_DEFAULT, last));
  };
  size_t bytes;
  step(cusparseSpMM_bufferSize, &bytes);
  Array buffer(bytes);
  if (storage.is_wide) step(cusparseSpMM_preprocess, buffer.data);
  step(cusparseSpMM, buffer.data);
  EXPECT(c.holds(combine(alpha, applied.times(right, width), beta, old)));
}

void spmm() {
  for (Storage storage : kStorages) {
    for (auto op : operations()) check_spmm(storage, op, op == kAsIs ? 9 : 1 + random_below(4));
  }
  check_spmm(kUnsorted, kAsIs, 9);
}

// One pattern, two sets of values, and one B.
void batched_spmm() {
  Matrix matrix = random_matrix(6, 5, 14);
  Values right = random_values(5 * 3), both = matrix.values(), want = matrix.times(right, 3);
  for (Value value : combine({3}, both)) both.push_back(value);
  for (Value value : combine({3}, want)) want.push_back(value);
  Integers columns = matrix.list(&Entry::column);
  for (long long column : Integers(columns)) columns.push_back(column);
  Sparse a(matrix);
  Dense b(5, 3, right, true);
  Array values(both), indices(columns), result(Values(2 * 6 * 3));
  cusparseDnMatDescr_t c;
  WORKS(cusparseCreateDnMat(&c, 6, 3, 3, result.data, kType, CUSPARSE_ORDER_ROW));
  WORKS(cusparseCsrSetPointers(a.descr, a.major.data, indices.data, values.data));
  WORKS(cusparseCsrSetStridedBatch(a.descr, 2, 0, matrix.entries.size()));
  WORKS(cusparseDnMatSetStridedBatch(c, 2, 6 * 3));
  auto step = [&](auto function, auto last) {
    WORKS(function(handle, kAsIs, kAsIs, &host_alpha, a.descr, b.descr, &host_zero, c, kType, CUSPARSE_SPMM_CSR_ALG2,
                   last));
  };
  size_t bytes;
  step(cusparseSpMM_bufferSize, &bytes);
  step(cusparseSpMM, Array(bytes).data);
  EXPECT(is_near(result.values(), combine(alpha, want)));
  WORKS(cusparseDestroyDnMat(c));
}

void sddmm() {
  const int rows = 23, columns = 41, depth = 19;
  int round = 0;
  for (Storage storage : kStorages) {
    Values left = random_values(rows * depth), right = random_values(depth * columns);
    Matrix matrix = random_matrix(rows, columns, 150), want = matrix;
    for (Entry &it : want.entries) {
      Value sum;
      for (int k = 0; k < depth; k++) sum = sum + left[it.row * depth + k] * right[k * columns + it.column];
      it.value = alpha * sum + beta * it.value;
    }
    auto op_a = round / 2 % 2 ? kTransposed : kAsIs, op_b = round++ % 2 ? kTransposed : kAsIs;
    Dense a(rows, depth, left, false, op_a), b(depth, columns, right, false, op_b);
    Sparse c(matrix, storage);
    auto step = [&](auto function, auto last) {
      WORKS(function(handle, op_a, op_b, &host_alpha, a.descr, b.descr, &host_beta, c.descr, kType,
                     CUSPARSE_SDDMM_ALG_DEFAULT, last));
    };
    size_t bytes;
    step(cusparseSDDMM_bufferSize, &bytes);
    Array buffer(bytes);
    step(cusparseSDDMM_preprocess, buffer.data);
    step(cusparseSDDMM, buffer.data);
    EXPECT(is_near(c.values.values(), Sparse(want, storage).stored.values()));
  }
}

void vectors() {
  Matrix row = random_matrix(1, 9000, 3000);
  Values y = random_values(row.columns), want = combine(beta, y), gathered;
  Array indices(row.list(&Entry::column), true, 1), values(row.values()), sum(Values(1));
  Vector dense(y);
  cusparseSpVecDescr_t x;
  WORKS(cusparseCreateSpVec(&x, row.columns, row.entries.size(), indices.data, values.data, CUSPARSE_INDEX_64I,
                            CUSPARSE_INDEX_BASE_ONE, kType));
  size_t bytes;
  HostScalar dot(Value{});
  auto op = kIsComplex ? kAdjoint : kAsIs;
  WORKS(cusparseSpVV_bufferSize(handle, op, x, dense.descr, &dot, kType, &bytes));
  WORKS(cusparseSpVV(handle, op, x, dense.descr, &dot, kType, Array(bytes).data));
  EXPECT(is_near(Array(kValueBytes, &dot).values(), row.apply(kAdjoint).apply(kTransposed).times(y)));

  WORKS(cusparseAxpby(handle, &host_alpha, x, &host_beta, dense.descr));
  for (const Entry &it : row.entries) gathered.push_back(want[it.column] = want[it.column] + alpha * it.value);
  EXPECT(is_near(dense.array.values(), want));
  WORKS(cusparseGather(handle, dense.descr, x));
  EXPECT(is_near(values.values(), gathered));
  Vector other(y);
  WORKS(cusparseScatter(handle, x, other.descr));
  for (const Entry &it : row.entries) y[it.column] = want[it.column];
  EXPECT(is_near(other.array.values(), y));
  WORKS(cusparseDestroySpVec(x));
}

int main() { return run_tests({spmv, spmv_repeats, spmm, batched_spmm, sddmm, vectors}); }
