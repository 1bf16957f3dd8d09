// Reading and writing through a View.
#pragma once

#include "numbers.h"

// A batch spans the grid's y and z, and may not fill them.
INLINE unsigned batch_index() { return blockIdx.z * gridDim.y + blockIdx.y; }

// One matrix of a batch.
struct Matrix : View {
  INLINE Matrix(const View &view, unsigned batch = batch_index()) : View(view) {
    if (is_array) address = ((char *const *)address)[batch];
    offset += batch * stride;
  }

  INLINE bool stores(int i, int j) const { return i - j <= below && j - i <= above; }
  // Unless it is packed.
  INLINE Index strided(Index i, Index j) const { return offset + i * row_step + j * column_step; }
  INLINE Index index(Index i, Index j) const {
    return strided(i, j) + (i * (i + 1) >> 1) * row_curve + (j * (j + 1) >> 1) * column_curve;
  }
  template <class S>
  INLINE S *pointer(Index i = 0, Index j = 0) const {
    return (S *)address + strided(i, j);
  }

  // The element that it stands for, whether that is stored or not.
  template <class T>
  INLINE T element(int i, int j) const {
    if (i == j && is_unit) return 1;
    const bool is_mirrored = !stores(i, j), is_hermitian = mirror == MIRROR_HERMITIAN;
    if (is_mirrored) exchange(i, j);
    if (is_mirrored && !(mirror && stores(i, j))) return 0;
    const T value = load<T>(address, index(i, j), type);
    return i == j && is_hermitian ? T(real(value))
                                  : conjugate(value, bool(is_conjugate) != (is_mirrored && is_hermitian));
  }
};

// Combines the values of each `lanes` neighbouring threads, always in the same order, and gives all of them the result.
template <class T, class Merge>
INLINE T reduce_lanes(T *shared, T value, unsigned lanes, Merge merge) {
  const unsigned thread = threadIdx.x, lane = thread & (lanes - 1);
  shared[thread] = value;
  __syncthreads();
  ROLLED(unsigned half = lanes / 2; half > 0; half /= 2) {
    if (lane < half) shared[thread] = merge(shared[thread], shared[thread + half]);
    __syncthreads();
  }
  return shared[thread - lane];
}

template <class T>
INLINE T sum_lanes(T *shared, T value, unsigned lanes) {
  return reduce_lanes(shared, value, lanes, [](T a, T b) { return a + b; });
}
