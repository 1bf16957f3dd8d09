// The operations that make patterns: SpGEMM, conversions and sorts.
// FLAGS: -lcusparse -Xarch_host -O0
// ALSO-ENV: SPARSE_TYPE=z
// SLOW-ON: mesa pocl system source neo
#include "matrices.h"

const Value alpha = typed(2, -1);
const HostScalar host_alpha(alpha), host_zero(Value{}), host_one(Value{1});

int64_t entries_of(cusparseSpMatDescr_t matrix) {
  int64_t rows, columns, entries;
  WORKS(cusparseSpMatGetSize(matrix, &rows, &columns, &entries));
  return entries;
}

Matrix product_of(const Matrix &a, const Matrix &b) {
  Matrix c{a.rows, b.columns};
  for (const Entry &left : a.entries) {
    for (const Entry &right : b.entries) {
      if (left.column == right.row) c.add(left.row, right.column);
    }
  }
  c.sort();
  Values values = a.times(b.dense(), b.columns);
  for (Entry &it : c.entries) it.value = alpha * values[it.row * c.columns + it.column];
  return c;
}

// Room for a result, which first has no entries and no arrays.
struct Result {
  Sparse want, got;

  Result(const Matrix &matrix, Storage as) : want(matrix, as), got(matrix, as), format(as.format) {
    for (Array *array : {&got.major, &got.minor, &got.values}) SUCCEEDS(cudaMemset(array->data, 0xff, array->bytes));
    auto index = as.is_wide ? CUSPARSE_INDEX_64I : CUSPARSE_INDEX_32I;
    auto base = cusparseIndexBase_t(as.base);
    auto compressed = format == kCsr ? cusparseCreateCsr : cusparseCreateCsc;
    int m = matrix.rows, n = matrix.columns;
    WORKS(cusparseDestroySpMat(got.descr));
    WORKS(format == kCoo
              ? cusparseCreateCoo(&got.descr, m, n, 0, nullptr, nullptr, nullptr, index, base, kType)
              : compressed(&got.descr, m, n, 0, got.major.data, nullptr, nullptr, index, index, base, kType));
  }
  void allocate() {
    EXPECT(entries_of(got.descr) == entries_of(want.descr));
    auto set = format == kCsr   ? cusparseCsrSetPointers
               : format == kCsc ? cusparseCscSetPointers
                                : cusparseCooSetPointers;
    WORKS(set(got.descr, got.major.data, got.minor.data, got.values.data));
  }
  bool is_right(double times = 1) const {
    return got.major.integers() == want.major.integers() && got.minor.integers() == want.minor.integers() &&
           is_near(got.values.values(), combine({times}, want.stored.values()));
  }

 private:
  cusparseFormat_t format;
};

void check_spgemm(const Matrix &left, const Matrix &right, Storage storage, cusparseOperation_t op) {
  Sparse a(left.apply(op), storage), b(right.apply(op), storage);
  Result c(product_of(left, right), {kCsr, storage.is_wide, storage.base});
  cusparseSpGEMMDescr_t descr;
  WORKS(cusparseSpGEMM_createDescr(&descr));
  auto step = [&](auto function, auto... last) {
    WORKS(function(handle, op, op, &host_alpha, a.descr, b.descr, &host_zero, c.got.descr, kType,
                   CUSPARSE_SPGEMM_DEFAULT, descr, last...));
  };
  size_t bytes;
  step(cusparseSpGEMM_workEstimation, &bytes, nullptr);
  Array first(bytes);
  step(cusparseSpGEMM_workEstimation, &bytes, first.data);
  step(cusparseSpGEMM_compute, &bytes, nullptr);
  Array second(bytes);
  step(cusparseSpGEMM_compute, &bytes, second.data);
  c.allocate();
  step(cusparseSpGEMM_copy);
  EXPECT(c.is_right());
  WORKS(cusparseSpGEMM_destroyDescr(descr));
}

void spgemm() {
  Matrix left = random_matrix(45, 60, 400), right = random_matrix(60, 170, 200);
  check_spgemm(left, right, {}, kAsIs);
  check_spgemm(random_matrix(2500, 9, 700), random_matrix(9, 7, 12), {}, kAsIs);
  check_spgemm(left, random_matrix(60, 5, 0), {}, kAsIs);
#ifdef __HIPSPV__
  // NVIDIA's takes only CSR, as it is.
  for (Storage storage : kStorages) check_spgemm(left, right, storage, storage.base ? operations().back() : kAsIs);
  check_spgemm(left, random_matrix(60, 1, 40), kUnsorted, kAsIs);
#endif
}

void spgemm_reuse() {
  Matrix left = random_matrix(20, 30, 90), right = random_matrix(30, 25, 70);
  Sparse a(left), b(right);
  Result c(product_of(left, right), {});
  cusparseSpGEMMDescr_t descr;
  WORKS(cusparseSpGEMM_createDescr(&descr));
  auto step = [&](auto function, auto... last) {
    WORKS(function(handle, kAsIs, kAsIs, a.descr, b.descr, c.got.descr, CUSPARSE_SPGEMM_DEFAULT, descr, last...));
  };
  size_t bytes[5];
  step(cusparseSpGEMMreuse_workEstimation, &bytes[0], nullptr);
  Array first(bytes[0]);
  step(cusparseSpGEMMreuse_workEstimation, &bytes[0], first.data);
  step(cusparseSpGEMMreuse_nnz, &bytes[1], nullptr, &bytes[2], nullptr, &bytes[3], nullptr);
  Array second(bytes[1]), third(bytes[2]), fourth(bytes[3]);
  step(cusparseSpGEMMreuse_nnz, &bytes[1], second.data, &bytes[2], third.data, &bytes[3], fourth.data);
  c.allocate();
  step(cusparseSpGEMMreuse_copy, &bytes[4], nullptr);
  Array fifth(bytes[4]);
  step(cusparseSpGEMMreuse_copy, &bytes[4], fifth.data);
  EXPECT(c.got.minor.integers() == c.want.minor.integers());
  for (const HostScalar *beta : {&host_zero, &host_one}) {
    WORKS(cusparseSpGEMMreuse_compute(handle, kAsIs, kAsIs, &host_alpha, a.descr, b.descr, beta, c.got.descr, kType,
                                      CUSPARSE_SPGEMM_DEFAULT, descr));
  }
  EXPECT(c.is_right(2));
  WORKS(cusparseSpGEMM_destroyDescr(descr));
}

void check_dense(const Matrix &matrix, Storage storage, bool is_by_rows) {
  int rows = matrix.rows, columns = matrix.columns;
  // Its zeros are negative.
  Values values = matrix.dense();
  for (Value &value : values) value = value.re == 0 ? Value{-0.0, -0.0} : value;
  Dense from(rows, columns, values, is_by_rows), to(rows, columns, random_values(rows * columns), !is_by_rows);
  Result sparse(matrix, storage);
  size_t bytes;
  auto step = [&](auto function, auto last) {
    WORKS(function(handle, from.descr, sparse.got.descr, CUSPARSE_DENSETOSPARSE_ALG_DEFAULT, last));
  };
  step(cusparseDenseToSparse_bufferSize, &bytes);
  Array buffer(bytes);
  step(cusparseDenseToSparse_analysis, buffer.data);
  sparse.allocate();
  step(cusparseDenseToSparse_convert, buffer.data);
  EXPECT(sparse.is_right());
  auto algorithm = CUSPARSE_SPARSETODENSE_ALG_DEFAULT;
  WORKS(cusparseSparseToDense_bufferSize(handle, sparse.want.descr, to.descr, algorithm, &bytes));
  WORKS(cusparseSparseToDense(handle, sparse.want.descr, to.descr, algorithm, Array(bytes).data));
  EXPECT(to.holds(values));
}

void dense() {
  for (Storage storage : kStorages) check_dense(random_matrix(70, 131, 500), storage, storage.is_wide);
  check_dense(random_matrix(4, 3, 0), {}, true);
}

void count_nonzeros() {
  const float values[] = {1, 0, 2, 9, -0.0f, 0, NAN, 9};
  Array matrix(sizeof values, values), by_row(Integers(3)), by_column(Integers(2)), on_device(Integers(1));
  cusparseMatDescr_t descr;
  WORKS(cusparseCreateMatDescr(&descr));
  int total = 0;
  WORKS(cusparseSnnz(handle, CUSPARSE_DIRECTION_ROW, 3, 2, descr, (float *)matrix.data, 4, by_row.ints(), &total));
  EXPECT(total == 3 && by_row.integers() == Integers{1, 0, 2});
  WORKS(cusparseSetPointerMode(handle, CUSPARSE_POINTER_MODE_DEVICE));
  WORKS(cusparseSnnz(handle, CUSPARSE_DIRECTION_COLUMN, 3, 2, descr, (float *)matrix.data, 4, by_column.ints(),
                     on_device.ints()));
  WORKS(cusparseSetPointerMode(handle, CUSPARSE_POINTER_MODE_HOST));
  EXPECT(on_device.integers()[0] == 3 && by_column.integers() == Integers{2, 1});
  WORKS(cusparseDestroyMatDescr(descr));
}

void check_formats(const Matrix &matrix, int base) {
  int m = matrix.rows, n = matrix.columns, nnz = matrix.entries.size();
  auto index_base = cusparseIndexBase_t(base);
  Sparse csr(matrix, {kCsr, false, base});
  Result csc(matrix, {kCsc, false, base});
  auto step = [&](auto function, auto last) {
    WORKS(function(handle, m, n, nnz, csr.values.data, csr.major.ints(), csr.minor.ints(), csc.got.values.data,
                   csc.got.major.ints(), csc.got.minor.ints(), kType, CUSPARSE_ACTION_NUMERIC, index_base,
                   CUSPARSE_CSR2CSC_ALG1, last));
  };
  size_t bytes;
  step(cusparseCsr2cscEx2_bufferSize, &bytes);
  step(cusparseCsr2cscEx2, Array(bytes).data);
  EXPECT(csc.is_right());
  Array rows{Integers(nnz)}, offsets{Integers(m + 1)};
  WORKS(cusparseXcsr2coo(handle, csr.major.ints(), nnz, m, rows.ints(), index_base));
  EXPECT(rows.integers(base) == matrix.list(&Entry::row));
  WORKS(cusparseXcoo2csr(handle, rows.ints(), nnz, m, offsets.ints(), index_base));
  EXPECT(offsets.integers(base) == matrix.offsets());
}

void formats() {
  check_formats(random_matrix(700, 5000, 9000), 1);
  check_formats(random_matrix(3, 4, 0), 0);
}

// The sizes are powers of two and count from one, so the last index needs one bit more.
void sorts() {
  Matrix sorted = random_matrix(64, 4096, 5000);
  sorted.add(63, 4095), sorted.add(63, 0), sorted.sort();
  int m = sorted.rows, n = sorted.columns, nnz = sorted.entries.size();
  cusparseMatDescr_t descr;
  WORKS(cusparseCreateMatDescr(&descr));
  WORKS(cusparseSetMatIndexBase(descr, CUSPARSE_INDEX_BASE_ONE));
  for (int kind = 0; kind < 4; kind++) {
    bool is_coo = kind < 2;
    Matrix shuffled = sorted;
    Integers offsets = sorted.offsets();
    for (int i = 0; i < nnz; i++) {
      int first = is_coo ? 0 : offsets[sorted.entries[i].row];
      std::swap(shuffled.entries[i], shuffled.entries[first + random_below(i - first + 1)]);
    }
    Array major(is_coo ? shuffled.list(&Entry::row) : offsets, false, 1),
        minor(shuffled.list(&Entry::column), false, 1);
    Array order{Integers(nnz)};
    WORKS(cusparseCreateIdentityPermutation(handle, nnz, order.ints()));
    int *a = major.ints(), *b = minor.ints();
    size_t bytes;
    if (kind == 0) WORKS(cusparseXcoosort_bufferSizeExt(handle, m, n, nnz, a, b, &bytes));
    if (kind == 1) WORKS(cusparseXcoosort_bufferSizeExt(handle, n, m, nnz, b, a, &bytes));
    if (kind == 2) WORKS(cusparseXcsrsort_bufferSizeExt(handle, m, n, nnz, a, b, &bytes));
    if (kind == 3) WORKS(cusparseXcscsort_bufferSizeExt(handle, n, m, nnz, a, b, &bytes));
    Array buffer(bytes);
    if (kind == 0) WORKS(cusparseXcoosortByRow(handle, m, n, nnz, a, b, order.ints(), buffer.data));
    if (kind == 1) WORKS(cusparseXcoosortByColumn(handle, n, m, nnz, b, a, order.ints(), buffer.data));
    if (kind == 2) WORKS(cusparseXcsrsort(handle, m, n, nnz, descr, a, b, order.ints(), buffer.data));
    if (kind == 3) WORKS(cusparseXcscsort(handle, n, m, nnz, descr, a, b, order.ints(), buffer.data));
    EXPECT(major.integers(1) == (is_coo ? sorted.list(&Entry::row) : offsets));
    EXPECT(minor.integers(1) == sorted.list(&Entry::column));
    Integers from = order.integers();
    for (int i = 0; i < nnz; i++) {
      const Entry &was = shuffled.entries[size_t(from[i]) % nnz], &is = sorted.entries[i];
      EXPECT(was.row == is.row && was.column == is.column);
    }
  }
  WORKS(cusparseDestroyMatDescr(descr));
}

int main() { return run_tests({spgemm, spgemm_reuse, dense, count_nonzeros, formats, sorts}); }
