// Triangular solves and incomplete factorisations. Their results are multiplied out on the host.
// FLAGS: -lcusparse -Xarch_host -O0
// ALSO-ENV: SPARSE_TYPE=z
// SLOW-ON: mesa pocl system source neo
#include "matrices.h"

const Value alpha = typed(2, -1);
const HostScalar host_alpha(alpha);
const double tolerance = kIsDouble ? 1e-10 : 1e-3;

// Its diagonal dominates. Its first rows form a chain.
Matrix square_matrix(int size, int chain) {
  Matrix matrix = random_matrix(size, size, size);
  for (int row = 0; row < size; row++) matrix.add(row, row);
  for (int row = 1; row < chain; row++) matrix.add(row, row - 1), matrix.add(row - 1, row);
  matrix.sort();
  for (Entry &it : matrix.entries) it.value = it.row == it.column ? typed(4, 2) : it.value * Value{0.125};
  return matrix;
}

Matrix triangle(const Matrix &matrix, bool is_upper, bool is_unit) {
  Matrix part{matrix.rows, matrix.columns};
  for (Entry it : matrix.entries) {
    if (it.row == it.column && is_unit) it.value = {1};
    if (is_upper ? it.column >= it.row : it.column <= it.row) part.entries.push_back(it);
  }
  return part;
}

void choose_triangle(Sparse &a, bool is_upper, bool is_unit) {
  auto fill = is_upper ? CUSPARSE_FILL_MODE_UPPER : CUSPARSE_FILL_MODE_LOWER;
  auto diagonal = is_unit ? CUSPARSE_DIAG_TYPE_UNIT : CUSPARSE_DIAG_TYPE_NON_UNIT;
  WORKS(cusparseSpMatSetAttribute(a.descr, CUSPARSE_SPMAT_FILL_MODE, &fill, sizeof fill));
  WORKS(cusparseSpMatSetAttribute(a.descr, CUSPARSE_SPMAT_DIAG_TYPE, &diagonal, sizeof diagonal));
}

// An analysis reads back the pattern, and a driver that runs no kernel gives only zeros.
bool can_analyse(Storage storage, cusparseOperation_t op) {
  return !getenv("CHECK_CALLS_ONLY") || (storage.format == kCsr && storage.base == 0 && op == kAsIs);
}

void check_spsv(Matrix matrix, Storage storage, cusparseOperation_t op, bool is_upper, bool is_unit) {
  if (!can_analyse(storage, op)) return;
  Values x = random_values(matrix.rows);
  Sparse a(matrix, storage);
  choose_triangle(a, is_upper, is_unit);
  Vector in(x), out(x);
  cusparseSpSVDescr_t descr;
  WORKS(cusparseSpSV_createDescr(&descr));
  auto step = [&](auto function, Vector &result, auto... last) {
    WORKS(function(handle, op, &host_alpha, a.descr, in.descr, result.descr, kType, CUSPARSE_SPSV_ALG_DEFAULT, descr,
                   last...));
  };
  auto is_solved = [&](Vector &result) {
    Values product = triangle(matrix, is_upper, is_unit).apply(op).times(result.array.values());
    return is_near(product, combine(alpha, x), tolerance);
  };
  size_t bytes;
  step(cusparseSpSV_bufferSize, out, &bytes);
  Array buffer(bytes);
  step(cusparseSpSV_analysis, out, buffer.data);
  step(cusparseSpSV_solve, out);
  EXPECT(is_solved(out));

  // With other values, and in place.
  for (Entry &it : matrix.entries) it.value = it.row == it.column ? typed(-8, 1) : it.value * Value{-1};
  WORKS(cusparseSpSV_updateMatrix(handle, descr, Array(combine({-1}, a.stored.values())).data,
                                  CUSPARSE_SPSV_UPDATE_GENERAL));
  WORKS(cusparseSpSV_updateMatrix(handle, descr, Array(Values(matrix.rows, typed(-8, 1))).data,
                                  CUSPARSE_SPSV_UPDATE_DIAGONAL));
  step(cusparseSpSV_solve, in);
  EXPECT(is_solved(in));
  WORKS(cusparseSpSV_destroyDescr(descr));
}

void spsv() {
  Matrix matrix = square_matrix(300, 40);
  int round = 0;
  for (Storage storage : kStorages) {
    for (auto op : operations()) check_spsv(matrix, storage, op, random_below(2), round++ % 3 == 1);
  }
  check_spsv(matrix, kUnsorted, kAsIs, false, false);
  // Levels that take several blocks.
  for (bool is_upper : {false, true}) check_spsv(square_matrix(9000, 40), {}, kAsIs, is_upper, false);
  check_spsv(square_matrix(0, 0), {}, kAsIs, false, false);
}

void spsm() {
  int round = 0;
  for (Storage storage : kStorages) {
    int size = round == 0 ? 2000 : 50, width = 19;
    auto op = operations()[round % operations().size()], op_b = round / 2 == 1 ? kTransposed : kAsIs;
    bool is_upper = round++ > 2;
    if (!can_analyse(storage, op)) continue;
    Matrix matrix = square_matrix(size, 10);
    Values want = random_values(size * width), right = triangle(matrix, is_upper, false).apply(op).times(want, width);
    Sparse a(matrix, storage);
    choose_triangle(a, is_upper, false);
    Dense b(size, width, right, random_below(2), op_b), c(size, width, right, random_below(2));
    cusparseSpSMDescr_t descr;
    WORKS(cusparseSpSM_createDescr(&descr));
    auto step = [&](auto function, auto... last) {
      WORKS(function(handle, op, op_b, &host_alpha, a.descr, b.descr, c.descr, kType, CUSPARSE_SPSM_ALG_DEFAULT, descr,
                     last...));
    };
    size_t bytes;
    step(cusparseSpSM_bufferSize, &bytes);
    Array buffer(bytes);
    step(cusparseSpSM_analysis, buffer.data);
    step(cusparseSpSM_solve);
    EXPECT(c.holds(combine(alpha, want), tolerance));
    WORKS(cusparseSpSM_destroyDescr(descr));
  }
}

// Calls the function of the type under test, for which `as(pointer)` casts.
#define TYPED(name, ...)                                                                     \
  (kLetter == 's'   ? [&](auto as) { return cusparseS##name(__VA_ARGS__); }(cast<float>)     \
   : kLetter == 'd' ? [&](auto as) { return cusparseD##name(__VA_ARGS__); }(cast<double>)    \
   : kLetter == 'c' ? [&](auto as) { return cusparseC##name(__VA_ARGS__); }(cast<cuComplex>) \
                    : [&](auto as) { return cusparseZ##name(__VA_ARGS__); }(cast<cuDoubleComplex>))

template <class T>
T *cast(void *pointer) {
  return static_cast<T *>(pointer);
}

// Leaves the factors in `matrix`. Returns the row of the zero pivot, from one, or -1.
int factorise(Matrix &matrix, bool is_cholesky, Value *boost = nullptr) {
  int base = can_analyse({kCsr, false, 1}, kAsIs) ? 1 : 0;
  Sparse a(matrix, {kCsr, false, base});
  cusparseMatDescr_t descr;
  WORKS(cusparseCreateMatDescr(&descr));
  WORKS(cusparseSetMatIndexBase(descr, cusparseIndexBase_t(base)));
  int bytes, position = 0;
  cusparseStatus_t status;
#define OPERANDS \
  handle, matrix.rows, matrix.entries.size(), descr, as(a.values.data), a.major.ints(), a.minor.ints(), info
#define FACTORISE(name)                                                                  \
  WORKS(TYPED(name##_bufferSize, OPERANDS, &bytes));                                     \
  Array buffer(bytes);                                                                   \
  WORKS(TYPED(name##_analysis, OPERANDS, CUSPARSE_SOLVE_POLICY_USE_LEVEL, buffer.data)); \
  WORKS(TYPED(name, OPERANDS, CUSPARSE_SOLVE_POLICY_USE_LEVEL, buffer.data));            \
  status = cusparseX##name##_zeroPivot(handle, info, &position);
  if (is_cholesky) {
    csric02Info_t info;
    WORKS(cusparseCreateCsric02Info(&info));
    FACTORISE(csric02)
    WORKS(cusparseDestroyCsric02Info(info));
  } else {
    csrilu02Info_t info;
    WORKS(cusparseCreateCsrilu02Info(&info));
    double within = 0.5;
    HostScalar value(boost ? *boost : Value{});
    if (boost) WORKS(TYPED(csrilu02_numericBoost, handle, info, 1, &within, as(&value)));
    FACTORISE(csrilu02)
    WORKS(cusparseDestroyCsrilu02Info(info));
  }
  EXPECT(status == (position < 0 ? CUSPARSE_STATUS_SUCCESS : CUSPARSE_STATUS_ZERO_PIVOT));
  WORKS(cusparseDestroyMatDescr(descr));
  Values values = a.values.values();
  for (size_t i = 0; i < values.size(); i++) matrix.entries[i].value = values[i];
  return position;
}

// The product of the factors equals the matrix wherever that has an entry.
void factorisations() {
  const int size = 40;
  for (bool is_cholesky : {false, true}) {
    Matrix matrix = random_matrix(size, size, 400);
    for (int row = 0; row < size; row++) matrix.add(row, row);
    matrix.sort();
    for (Entry &it : matrix.entries) it.value = it.row == it.column ? Value{50} : it.value;
    Matrix factors = matrix;
    EXPECT(factorise(factors, is_cholesky) == -1);
    Matrix lower = triangle(factors, false, !is_cholesky);
    Values product = lower.times((is_cholesky ? lower.apply(kAdjoint) : triangle(factors, true, false)).dense(), size);
    for (Entry &it : factors.entries) {
      if (!is_cholesky || it.column <= it.row) it.value = product[it.row * size + it.column];
    }
    EXPECT(is_near(factors.values(), matrix.values(), tolerance));
  }
}

void zero_pivots() {
  const Matrix singular{3, 3, {{0, 0, {1}}, {0, 1, {2}}, {1, 0, {2}}, {1, 1, {4}}, {2, 2, {0.75}}}};
  const Matrix gapped{3, 3, {{0, 0, {1}}, {1, 1, {1}}, {2, 1, {1}}}};
  Matrix factors;
  for (bool is_cholesky : {false, true}) {
    EXPECT(factorise(factors = singular, is_cholesky) == 2);
    EXPECT(factorise(factors = gapped, is_cholesky) == 3);
  }
  Value boost{7};
  factors = singular, factors.entries[3].value = {4.25};
  EXPECT(factorise(factors, false, &boost) == -1);
  EXPECT(is_near(factors.values(), {{1}, {2}, {2}, {7}, {0.75}}));
}

int main() { return run_tests({spsv, spsm, factorisations, zero_pivots}); }
