// Matrices element by element, in any storage: sums, copies, conversions, and updates of rank one and two.
#include "views.h"

template <class T>
INLINE void combine(const Combine &p) {
  if (batch_index() >= p.batches) return;
  const Matrix a(p.a), b(p.b), d(p.d);
  const T alpha = value_of<T>(p.alpha), beta = value_of<T>(p.beta);
  const bool is_hermitian = d.mirror == MIRROR_HERMITIAN;
  if (p.mode >= RANK_1 && alpha == T(0)) return;
  // A square patch, so that the cache serves a transposed operand.
  const unsigned down = (p.m + PATCH - 1) / PATCH;
  const int i = blockIdx.x % down * PATCH + threadIdx.x % PATCH, left = blockIdx.x / down * PATCH;
  if (i >= p.m) return;
  ROLLED(int j = left + threadIdx.x / PATCH; j < min(left + PATCH, p.n); j += THREADS / PATCH) {
    if (!d.stores(i, j)) continue;
    T x = 0;
    if (p.mode < RANK_1) {
      const bool has_a = !(alpha == T(0)), has_b = !(beta == T(0));
      const T u = has_a ? scale(alpha, a.element<T>(i, j)) : 0, v = has_b ? scale(beta, b.element<T>(i, j)) : 0;
      x = p.mode == HADAMARD ? u * v : has_b ? u + v : u;
    } else {
      auto term = [&](int row, int column) {
        return scale(alpha, *a.pointer<T>(row) * conjugate(*b.pointer<T>(column), b.is_conjugate));
      };
      x = ((const T *)d.address)[d.index(i, j)] + term(i, j);
      if (p.mode == RANK_2) x = x + conjugate(term(j, i), is_hermitian);
    }
    store<T>(d.address, d.index(i, j), d.type, i == j && is_hermitian ? T(real(x)) : x);
  }
}

#define DEFINE(suffix, T) \
  KERNEL(THREADS) combine_##suffix(Combine p) { combine<T>(p); }
FOR_BLAS_TYPES(DEFINE)
