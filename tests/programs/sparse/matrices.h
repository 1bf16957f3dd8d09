// What the tests of cuSPARSE's names share. nvcc can build them too. The host computes in complex doubles, whatever the
// device's type. Values are small integers, so that most results are exact.
#pragma once

#include <cusparse.h>

#include <algorithm>
#include <cmath>
#include <cstring>
#include <vector>

#include "../cuda/expect.h"

#define WORKS(...) expect(__LINE__, #__VA_ARGS__, (__VA_ARGS__) == CUSPARSE_STATUS_SUCCESS, true)

constexpr cusparseOperation_t kAsIs = CUSPARSE_OPERATION_NON_TRANSPOSE, kTransposed = CUSPARSE_OPERATION_TRANSPOSE,
                              kAdjoint = CUSPARSE_OPERATION_CONJUGATE_TRANSPOSE;
constexpr cusparseFormat_t kCsr = CUSPARSE_FORMAT_CSR, kCsc = CUSPARSE_FORMAT_CSC, kCoo = CUSPARSE_FORMAT_COO;

struct Value {
  double re = 0, im = 0;
  Value operator+(Value b) const { return {re + b.re, im + b.im}; }
  Value operator*(Value b) const { return {re * b.re - im * b.im, re * b.im + im * b.re}; }
  Value conjugate() const { return {re, -im}; }
};
using Values = std::vector<Value>;
using Integers = std::vector<long long>;

// The environment's SPARSE_TYPE is s, d, c or z.
inline const char kLetter = getenv("SPARSE_TYPE") ? *getenv("SPARSE_TYPE") : 's';
inline const bool kIsComplex = kLetter == 'c' || kLetter == 'z', kIsDouble = kLetter == 'd' || kLetter == 'z';
inline const cudaDataType kType = kIsComplex  ? (kIsDouble ? CUDA_C_64F : CUDA_C_32F)
                                  : kIsDouble ? CUDA_R_64F
                                              : CUDA_R_32F;
inline const int kParts = kIsComplex ? 2 : 1, kValueBytes = kParts * (kIsDouble ? 8 : 4);

inline int random_below(int bound) {
  static unsigned long long state = 1;
  state = state * 6364136223846793005 + 1442695040888963407;
  return (state >> 33) % bound;
}

inline Value typed(double re, double im) { return {re, kIsComplex ? im : 0}; }

inline Values random_values(size_t count) {
  Values values(count);
  for (Value &value : values) value = typed(random_below(2) ? random_below(3) + 1 : -2, random_below(5) - 2);
  return values;
}

inline bool is_near(const Values &got, const Values &want, double tolerance = 0) {
  for (size_t i = 0; i < want.size(); i++) {
    if (std::fabs(got[i].re - want[i].re) + std::fabs(got[i].im - want[i].im) <= tolerance) continue;
    if (getenv("CHECK_CALLS_ONLY")) return false;
    printf("at %zu: got %g%+gi, want %g%+gi\n", i, got[i].re, got[i].im, want[i].re, want[i].im);
    return false;
  }
  return true;
}

inline void pack(Value value, void *to) {
  double doubles[] = {value.re, value.im};
  float floats[] = {float(value.re), float(value.im)};
  memcpy(to, kIsDouble ? (void *)doubles : floats, kValueBytes);
}

struct HostScalar {
  alignas(16) char bytes[16];
  HostScalar(Value value) { pack(value, bytes); }
};

// Device memory, with a guard after it that nothing may change.
struct Array {
  static constexpr size_t kGuard = 64;
  char *data;
  size_t bytes;
  int item_bytes = 1;

  explicit Array(size_t bytes, const void *from = nullptr) : bytes(bytes) {
    std::vector<char> host(bytes + kGuard, 0x5a);
    if (from) memcpy(host.data(), from, bytes);
    SUCCEEDS(cudaMalloc(&data, host.size()));
    SUCCEEDS(cudaMemcpy(data, host.data(), host.size(), cudaMemcpyHostToDevice));
  }
  explicit Array(const Values &values) : Array(values.size() * kValueBytes, packed(values).data()) {}
  explicit Array(const Integers &items, bool is_wide = false, int base = 0)
      : Array(items.size() * (is_wide ? 8 : 4), packed(items, is_wide ? 8 : 4, base).data()) {
    item_bytes = is_wide ? 8 : 4;
  }
  Array(const Array &) = delete;
  ~Array() {
    fetch();
    SUCCEEDS(cudaFree(data));
  }

  int *ints() const { return (int *)data; }

  Values values() const {
    std::vector<char> host = fetch();
    auto part = [&](size_t i) { return kIsDouble ? ((double *)host.data())[i] : ((float *)host.data())[i]; };
    Values values(bytes / kValueBytes);
    for (size_t i = 0; i < values.size(); i++) values[i] = {part(i * kParts), kIsComplex ? part(2 * i + 1) : 0};
    return values;
  }

  Integers integers(int base = 0) const {
    std::vector<char> host = fetch();
    Integers items(bytes / item_bytes);
    for (size_t i = 0; i < items.size(); i++) {
      items[i] = (item_bytes == 8 ? ((long long *)host.data())[i] : ((int *)host.data())[i]) - base;
    }
    return items;
  }

 private:
  std::vector<char> fetch() const {
    std::vector<char> host(bytes + kGuard);
    SUCCEEDS(cudaMemcpy(host.data(), data, host.size(), cudaMemcpyDeviceToHost));
    EXPECT(std::count(host.begin() + bytes, host.end(), 0x5a) == kGuard);
    return host;
  }
  static std::vector<char> packed(const Values &values) {
    std::vector<char> host(values.size() * kValueBytes);
    for (size_t i = 0; i < values.size(); i++) pack(values[i], &host[i * kValueBytes]);
    return host;
  }
  static std::vector<char> packed(const Integers &items, int size, int base) {
    std::vector<char> host(items.size() * size);
    for (size_t i = 0; i < items.size(); i++) {
      long long item = items[i] + base;
      memcpy(&host[i * size], &item, size);
    }
    return host;
  }
};

struct Entry {
  int row, column;
  Value value;
};

// Its entries are sorted by row, and then by column.
struct Matrix {
  int rows, columns;
  std::vector<Entry> entries;

  void sort() {
    auto is_before = [](const Entry &a, const Entry &b) {
      return a.row != b.row ? a.row < b.row : a.column < b.column;
    };
    auto is_same = [](const Entry &a, const Entry &b) { return a.row == b.row && a.column == b.column; };
    std::sort(entries.begin(), entries.end(), is_before);
    entries.erase(std::unique(entries.begin(), entries.end(), is_same), entries.end());
  }
  void add(int row, int column) { entries.push_back({row, column, random_values(1)[0]}); }

  Matrix apply(cusparseOperation_t op) const {
    if (op == kAsIs) return *this;
    Matrix result{columns, rows, entries};
    for (Entry &it : result.entries) it = {it.column, it.row, op == kAdjoint ? it.value.conjugate() : it.value};
    result.sort();
    return result;
  }

  Matrix shuffled() const {
    Matrix result = *this;
    for (size_t i = 1; i < entries.size(); i++) std::swap(result.entries[i], result.entries[random_below(i + 1)]);
    return result;
  }

  Integers offsets() const {
    Integers offsets(rows + 1);
    for (const Entry &entry : entries) offsets[entry.row + 1]++;
    for (int row = 0; row < rows; row++) offsets[row + 1] += offsets[row];
    return offsets;
  }
  Integers list(int Entry::*field) const {
    Integers items;
    for (const Entry &entry : entries) items.push_back(entry.*field);
    return items;
  }
  Values values() const {
    Values values;
    for (const Entry &entry : entries) values.push_back(entry.value);
    return values;
  }
  // By rows, as are the next function's operand and result.
  Values dense() const {
    Values values(size_t(rows) * columns);
    for (const Entry &entry : entries) values[entry.row * columns + entry.column] = entry.value;
    return values;
  }
  Values times(const Values &b, int width = 1) const {
    Values c(size_t(rows) * width);
    for (const Entry &it : entries) {
      for (int j = 0; j < width; j++)
        c[it.row * width + j] = c[it.row * width + j] + it.value * b[it.column * width + j];
    }
    return c;
  }
};

inline Matrix random_matrix(int rows, int columns, int entries) {
  Matrix matrix{rows, columns};
  for (int i = 0; i < entries; i++) matrix.add(random_below(rows), random_below(columns));
  matrix.sort();
  return matrix;
}

inline Values combine(Value alpha, Values a, Value beta = {}, const Values &b = {}) {
  for (size_t i = 0; i < a.size(); i++) a[i] = alpha * a[i] + (b.empty() ? Value{} : beta * b[i]);
  return a;
}

struct Storage {
  cusparseFormat_t format = kCsr;
  bool is_wide = false;
  int base = 0;
  bool is_shuffled = false;
};

// Each format, with each width of index and each base.
inline const Storage kStorages[] = {{kCsr, false, 0}, {kCsr, true, 1},  {kCsc, false, 1},
                                    {kCsc, true, 0},  {kCoo, false, 1}, {kCoo, true, 0}};

#ifdef __HIPSPV__
inline const Storage kUnsorted{kCoo, false, 1, true};
#else
inline const Storage kUnsorted{kCoo, false, 1};
#endif

inline std::vector<cusparseOperation_t> operations() {
  if (kIsComplex) return {kAsIs, kTransposed, kAdjoint};
  return {kAsIs, kTransposed};
}

struct Sparse {
  Matrix stored;
  Array major, minor, values;
  cusparseSpMatDescr_t descr;

  Sparse(const Matrix &matrix, Storage as = {})
      : stored(as.is_shuffled ? matrix.shuffled() : matrix.apply(as.format == kCsc ? kTransposed : kAsIs)),
        major(as.format == kCoo ? stored.list(&Entry::row) : stored.offsets(), as.is_wide, as.base),
        minor(stored.list(&Entry::column), as.is_wide, as.base),
        values(stored.values()) {
    auto index = as.is_wide ? CUSPARSE_INDEX_64I : CUSPARSE_INDEX_32I;
    auto base = cusparseIndexBase_t(as.base);
    int64_t m = matrix.rows, n = matrix.columns, nnz = matrix.entries.size();
    auto compressed = as.format == kCsr ? cusparseCreateCsr : cusparseCreateCsc;
    WORKS(as.format == kCoo
              ? cusparseCreateCoo(&descr, m, n, nnz, major.data, minor.data, values.data, index, base, kType)
              : compressed(&descr, m, n, nnz, major.data, minor.data, values.data, index, index, base, kType));
  }
  ~Sparse() { WORKS(cusparseDestroySpMat(descr)); }
};

struct Vector {
  Array array;
  cusparseDnVecDescr_t descr;

  Vector(const Values &values) : array(values) { WORKS(cusparseCreateDnVec(&descr, values.size(), array.data, kType)); }
  ~Vector() { WORKS(cusparseDestroyDnVec(descr)); }
};

// A matrix whose `op` has the given values, by rows. Its lines are padded.
struct Dense {
  int rows, columns;
  cusparseOperation_t op;
  bool is_along_rows;
  Array array;
  cusparseDnMatDescr_t descr;

  Dense(int rows, int columns, const Values &values, bool is_by_rows, cusparseOperation_t op = kAsIs)
      : rows(rows), columns(columns), op(op), is_along_rows(is_by_rows == (op == kAsIs)), array(padded(values)) {
    WORKS(cusparseCreateDnMat(&descr, op == kAsIs ? rows : columns, op == kAsIs ? columns : rows, leading(), array.data,
                              kType, is_by_rows ? CUSPARSE_ORDER_ROW : CUSPARSE_ORDER_COL));
  }
  ~Dense() { WORKS(cusparseDestroyDnMat(descr)); }

  bool holds(const Values &values, double tolerance = 0) const {
    return is_near(array.values(), padded(values), tolerance);
  }

 private:
  int leading() const { return (is_along_rows ? columns : rows) + 3; }
  Values padded(const Values &values) const {
    Values all(size_t(leading()) * (is_along_rows ? rows : columns), Value{77});
    for (int i = 0; i < rows * columns; i++) {
      int row = i / columns, column = i % columns;
      all[is_along_rows ? row * leading() + column : column * leading() + row] =
          op == kAdjoint ? values[i].conjugate() : values[i];
    }
    return all;
  }
};

inline cusparseHandle_t handle;

inline int run_tests(std::initializer_list<void (*)()> tests) {
  WORKS(cusparseCreate(&handle));
  for (auto test : tests) test();
  WORKS(cusparseDestroy(handle));
  SUCCEEDS(cudaGetLastError());
  puts("PASS");
  return 0;
}
