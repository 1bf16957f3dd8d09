// Products with dense matrices.
#include "common.h"

// C = alpha A B + beta C. A thread reads a row of A once for several columns. Its neighbours take the next columns if
// these are adjacent in B, and otherwise the next rows.
template <class T>
INLINE void spmm(SpmmArguments a) {
  if (is_shut(a.gate)) return;
  T alpha = value_of<T>(a.alpha), beta = value_of<T>(a.beta);
  int64_t groups = (a.columns + SPMM_COLUMNS - 1) / SPMM_COLUMNS;
  for_each(a.a.rows, groups, a.b.column_stride == 1, [&](int64_t row, int64_t group) {
    T sums[SPMM_COLUMNS] = {};
    for (int64_t entry = load(a.a.offsets, row), end = load(a.a.offsets, row + 1); entry < end; entry++) {
      int64_t k = load(a.a.columns, entry);
      T value = value_of<T>(a.a, entry);
#pragma unroll
      for (int i = 0; i < SPMM_COLUMNS; i++) {
        sums[i] = sums[i] + value * value_of<T>(a.b, k, min(group + i * groups, a.columns - 1));
      }
    }
#pragma unroll
    for (int i = 0; i < SPMM_COLUMNS; i++) {
      int64_t column = group + i * groups;
      if (column < a.columns) update(at<T>(a.c.values, position(a.c, row, column)), alpha * sums[i], beta);
    }
  });
}

// C = alpha A B + beta C, at the entries of a sparse C. So many lanes share each entry.
template <class T, int kLanes>
INLINE void sddmm(SddmmArguments a) {
  T alpha = value_of<T>(a.alpha), beta = value_of<T>(a.beta);
  for_each((a.entries * kLanes + kWarp - 1) / kWarp * kWarp, [&](uint64_t item) {
    int64_t entry = min(int64_t(item / kLanes), a.entries - 1);
    int64_t row = key_of(a.rows, entry), column = key_of(a.columns, entry);
    T sum{};
    for (int64_t k = item % kLanes; k < a.depth; k += kLanes) {
      sum = sum + value_of<T>(a.a, row, k) * value_of<T>(a.b, k, column);
    }
    if constexpr (kLanes > 1) sum = sum_lanes(sum, kLanes);
    if (int64_t(item) == entry * kLanes) update(at<T>(a.values, entry), alpha * sum, beta);
  });
}

FOR_EACH_TYPE(spmm, SpmmArguments, spmm)
FOR_EACH_TYPE(sddmm, SddmmArguments, sddmm, 1)
FOR_EACH_TYPE(sddmm_lanes, SddmmArguments, sddmm, SDDMM_LANES)
