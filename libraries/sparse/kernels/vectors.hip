// A sparse vector x, and a dense one y.
#include "common.h"

// y[indices] += factor x. Without an x, y *= factor.
template <class T>
INLINE void axpy(VectorArguments a) {
  T factor = value_of<T>(a.factor);
  for_each(a.count, [&](int64_t i) {
    if (!a.x) return update(at<T>(a.y, i), T{}, factor);
    T &y = at<T>(a.y, load(a.indices, i));
    y = y + factor * at<T>(a.x, i);
  });
}

// Each block gives its part of the sum of x y[indices]. Without a y, of the sum of x.
template <class T>
INLINE void dot(VectorArguments a) {
  __shared__ T sums[BLOCK];
  T sum{};
  for_each(a.count, [&](int64_t i) {
    T x = conjugate(at<T>(a.x, i), a.is_conjugate);
    sum = sum + (a.y ? x * at<T>(a.y, load(a.indices, i)) : x);
  });
  sums[threadIdx.x] = sum;
  __syncthreads();
  if (threadIdx.x > 0) return;
  for (int i = 1; i < BLOCK; i++) sum = sum + sums[i];
  at<T>(a.result, blockIdx.x) = sum;
}

FOR_EACH_TYPE(axpy, VectorArguments, axpy)
FOR_EACH_TYPE(dot, VectorArguments, dot)
