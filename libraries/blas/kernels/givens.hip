// The making of plane rotations, with a thread for each problem.
#include "views.h"

template <class T>
INLINE void rotg(T &a, T &b, Real<T> &c, T &s) {
  using R = Real<T>;
  const R size_a = magnitude(a), size_b = magnitude(b), length = hypot(size_a, size_b);
  if (size_b == 0) {
    c = 1, s = 0;
  } else if constexpr (kIsComplex<T>) {
    const T phase = size_a == 0 ? T(1) : a / size_a;
    c = size_a / length, s = phase * (conjugate(b) / length), a = length * phase;
  } else {
    const R r = copysign(length, size_a > size_b ? a : b);
    c = a / r, s = b / r;
    // b becomes the one number from which c and s can be recovered.
    a = r, b = size_a > size_b ? s : c != 0 ? 1 / c : 1;
  }
}

// The modified rotation, whose flag says which elements of H are not ones.
template <class R>
INLINE void rotmg(R &d1_out, R &d2_out, R &x_out, R y, R *param) {
  R d1 = d1_out, d2 = d2_out, x = x_out, flag = -1, h11 = 0, h21 = 0, h12 = 0, h22 = 0;
  const R p1 = d1 * x, p2 = d2 * y, q1 = p1 * x, q2 = p2 * y;
  if (d1 >= 0 && p2 == 0) {
    param[0] = -2;
    return;
  }
  const bool x_leads = fabs(q1) > fabs(q2);
  const R u = x_leads ? 1 + p2 / p1 * (y / x) : 1 + p1 / p2 * (x / y);
  if (d1 < 0 || (x_leads ? u <= 0 : q2 < 0)) {
    d1 = d2 = x = 0;
  } else if (x_leads) {
    flag = 0, h11 = h22 = 1, h21 = -y / x, h12 = p2 / p1, d1 /= u, d2 /= u, x *= u;
  } else {
    exchange(d1, d2);
    flag = 1, h11 = p1 / p2, h22 = x / y, h21 = -1, h12 = 1, d1 /= u, d2 /= u, x = y * u;
  }
  // Keeps a weight between 2^-24 and 2^24, and gives what its row of H is to be multiplied by.
  auto rescale = [&](R &d) {
    R factor = 1;
    while (d != 0 && isfinite(d) && (fabs(d) <= R(0x1p-24) || fabs(d) >= R(0x1p24))) {
      const R step = fabs(d) < 1 ? R(0x1p-12) : R(0x1p12);
      flag = -1, d /= step * step, factor *= step;
    }
    return factor;
  };
  const R first = rescale(d1), second = rescale(d2);
  d1_out = d1, d2_out = d2, x_out = x * first, param[0] = flag;
  if (flag != 0) param[1] = h11 * first, param[4] = h22 * second;
  if (flag != 1) param[2] = h21 * second, param[3] = h12 * first;
}

template <class T>
INLINE void givens(const Givens &p) {
  const unsigned batch = blockIdx.x * THREADS + threadIdx.x;
  if (batch >= p.batches) return;
  auto at = [&](int i) { return Matrix(p.values[i], batch).pointer<T>(); };
  if (!p.is_modified)
    rotg(*at(0), *at(1), *Matrix(p.values[2], batch).pointer<Real<T>>(), *at(3));
  else if constexpr (!kIsComplex<T>)
    rotmg(*at(0), *at(1), *at(2), *at(3), at(4));
}

#define DEFINE(suffix, T) \
  KERNEL(THREADS) givens_##suffix(Givens p) { givens<T>(p); }
FOR_BLAS_TYPES(DEFINE)
