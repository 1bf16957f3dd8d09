// Triangular solves and incomplete factorisations, by level scheduling. A launch has either one level, or one block
// for each independent problem, so no block waits for another.
#include "common.h"

// Calls `work(row, column)`.
template <class Work>
INLINE void for_each_row(Levels levels, int rows, int columns, Work work) {
  for (int level = levels.first; level < levels.end; level++) {
    int first = levels.rows ? at<int32_t>(levels.offsets, level) : levels.is_upper ? rows - 1 - level : level;
    int64_t width = levels.rows ? at<int32_t>(levels.offsets, level + 1) - first : 1;
    int64_t begin = blockIdx.x * levels.chunk, end = min(begin + levels.chunk, width * columns);
    for (int64_t item = begin + threadIdx.x; item < end; item += blockDim.x) {
      int64_t place = item / columns;
      work(in_order(levels.rows, first + place), item - place * columns);
    }
    __syncthreads();
  }
}

// A X = alpha B. Entries outside the triangle do not count, and rows need not be sorted.
template <class T>
INLINE void solve(SolveArguments a) {
  T alpha = value_of<T>(a.alpha);
  int first_column = blockIdx.y * a.group;
  for_each_row(a.levels, a.a.rows, min(a.group, a.columns - first_column), [&](int64_t row, int64_t column) {
    column += first_column;
    T sum = alpha * value_of<T>(a.b, row, column), diagonal{};
    for (int64_t entry = load(a.a.offsets, row), end = load(a.a.offsets, row + 1); entry < end; entry++) {
      int64_t k = load(a.a.columns, entry);
      T value = value_of<T>(a.a, entry);
      if (k == row) diagonal = diagonal + value;
      if (a.levels.is_upper ? k > row : k < row) sum = sum - value * value_of<T>(a.x, k, column);
    }
    if (a.diagonal) diagonal = conjugate(at<T>(a.diagonal, row), a.a.is_conjugate);
    at<T>(a.x.values, position(a.x, row, column)) = a.is_unit ? sum : sum / diagonal;
  });
}

// The entry at `column` among those from `begin` up to `end` of a sorted row, or -1.
INLINE int64_t find(Rows matrix, int64_t begin, int64_t end, int64_t column) {
  int64_t entry = partition_point(begin, end, [&](int64_t i) { return load(matrix.columns, i) < column; });
  return entry < end && load(matrix.columns, entry) == column ? entry : -1;
}

INLINE int64_t find_diagonal(Rows matrix, int64_t row) {
  return find(matrix, load(matrix.offsets, row), load(matrix.offsets, row + 1), row);
}

INLINE void report_zero_pivot(FactorArguments a, int64_t row) {
  atomicMin(&at<unsigned>(a.zero_pivot, 0), unsigned(row));
}

KERNEL find_missing_pivot(FactorArguments a) {
  for_each(a.a.rows, [&](int64_t row) {
    if (find_diagonal(a.a, row) < 0) report_zero_pivot(a, row);
  });
}

template <class T>
INLINE auto real_part(T value) {
  if constexpr (is_complex<T>) {
    return value.re;
  } else {
    return value;
  }
}

// Compares the magnitude with a double. For floats it goes by the bits, as a device may have no doubles.
template <class T>
INLINE bool is_within(T value, int64_t tolerance) {
  auto size = fabs(real_part(value));
  if constexpr (is_complex<T>) {
    auto large = fmax(size, fabs(value.im)), ratio = fmin(size, fabs(value.im)) / large;
    size = large == 0 ? large : large * sqrt(1 + ratio * ratio);
  }
  if constexpr (sizeof size == 8) {
    return size <= __builtin_bit_cast(double, tolerance);
  } else {
    int64_t bits = __builtin_bit_cast(int32_t, size);
    return (bits ? (bits << 29) + (int64_t(1023 - 127) << 52) : 0) <= tolerance;
  }
}

// A row of ILU(0). A multiplier stays as it is where the pivot is zero.
template <class T>
INLINE void lu_row(FactorArguments a, int64_t row) {
  T *values = static_cast<T *>(a.a.values);
  int64_t entry = load(a.a.offsets, row), end = load(a.a.offsets, row + 1);
  for (; entry < end && load(a.a.columns, entry) < row; entry++) {
    int64_t k = load(a.a.columns, entry), pivot = find_diagonal(a.a, k);
    if (pivot < 0 || values[pivot] == T{}) continue;
    T multiplier = values[entry] = values[entry] / values[pivot];
    for (int64_t above = pivot + 1, last = load(a.a.offsets, k + 1); above < last; above++) {
      int64_t own = find(a.a, entry + 1, end, load(a.a.columns, above));
      if (own >= 0) values[own] = values[own] - multiplier * values[above];
    }
  }
  if (entry == end || load(a.a.columns, entry) != row) return report_zero_pivot(a, row);
  if (a.is_boosted && is_within(values[entry], value_of<int64_t>(a.tolerance))) values[entry] = value_of<T>(a.boost);
  if (values[entry] == T{}) report_zero_pivot(a, row);
}

// A row of IC(0), in the lower triangle. A pivot that is not positive becomes zero.
template <class T>
INLINE void cholesky_row(FactorArguments a, int64_t row) {
  T *values = static_cast<T *>(a.a.values);
  int64_t begin = load(a.a.offsets, row), end = load(a.a.offsets, row + 1);
  bool has_pivot = false;
  for (int64_t entry = begin; entry < end && load(a.a.columns, entry) <= row; entry++) {
    int64_t k = load(a.a.columns, entry), pivot = find_diagonal(a.a, k);
    T sum = values[entry];
    for (int64_t above = load(a.a.offsets, k); above < pivot; above++) {
      int64_t own = find(a.a, begin, entry, load(a.a.columns, above));
      if (own >= 0) sum = sum - values[own] * conjugate(values[above]);
    }
    if (k == row) {
      has_pivot = real_part(sum) > 0;
      values[entry] = has_pivot ? T{sqrt(real_part(sum))} : T{};
    } else if (pivot >= 0 && values[pivot] != T{}) {
      values[entry] = sum / values[pivot];
    }
  }
  if (!has_pivot) report_zero_pivot(a, row);
}

template <class T>
INLINE void factor(FactorArguments a) {
  a.a.offsets.is_wide = a.a.columns.is_wide = false;
  for_each_row(a.levels, a.a.rows, 1,
               [&](int64_t row, int64_t) { a.is_cholesky ? cholesky_row<T>(a, row) : lu_row<T>(a, row); });
}

FOR_EACH_TYPE(solve, SolveArguments, solve)
FOR_EACH_TYPE(factor, FactorArguments, factor)
