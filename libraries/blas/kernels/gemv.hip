// Products of a matrix and a vector, which run at the speed of memory, and the last step of split products.
#include "epilogue.h"

// B as a vector. With a null address it holds ones, and the product sums the rows of A.
template <class S, class T>
struct Vector {
  const S *first;
  Index step;
  bool is_ones, is_conjugate;

  INLINE Vector(const Matrix &b, int k)
      : first(b.pointer<S>(0, k)), step(b.column_step), is_ones(!b.address), is_conjugate(b.is_conjugate) {}
  INLINE T value(S stored) const { return is_ones ? T(1) : conjugate(T(stored), is_conjugate); }
  INLINE T operator[](int k) const { return value(is_ones ? S() : first[k * step]); }
};

// Loads that a thread has in flight.
constexpr int kAhead = 4;

// A is contiguous by columns. Each of 32 lanes has a pack of rows, and the warps take turns along k.
template <class S, class T>
INLINE void gemv_columns(const Product &p) {
  using P = Pack<S>;
  constexpr int kHeight = 32 * P::kSize, kWarps = THREADS / 32;
  const Share share(p, kHeight, 1);
  if (batch_index() >= p.batches) return;
  const int lane = threadIdx.x % 32, warp = threadIdx.x / 32, row = share.row + lane * P::kSize;
  const S *a = Matrix(p.a).pointer<S>(row, share.first);
  const Index step = p.a.column_step;
  const Vector<S, T> x(p.b, share.first);

  T sums[P::kSize] = {};
  auto add = [&](const P &pack, T factor) {
    UNROLLED(int i = 0; i < P::kSize; i++)
    sums[i] = multiply_add(conjugate(T(pack.at[i]), p.a.is_conjugate), factor, sums[i]);
  };
  int k = warp;
  if (row + P::kSize <= p.m && P::can_start(a, step)) {
    ROLLED(; k + (kAhead - 1) * kWarps < share.depth; k += kAhead * kWarps) {
      P packs[kAhead];
      T factors[kAhead];
      UNROLLED(int i = 0; i < kAhead; i++)
      packs[i] = P::read(a + (k + i * kWarps) * step),
      factors[i] = x[k + i * kWarps];
      UNROLLED(int i = 0; i < kAhead; i++) add(packs[i], factors[i]);
    }
  }
  ROLLED(; k < share.depth; k += kWarps) add(P::gather(a + k * step, 1, p.m - row), x[k]);

  __shared__ T shared[kWarps][kHeight];
  UNROLLED(int i = 0; i < P::kSize; i++) shared[warp][lane * P::kSize + i] = sums[i];
  __syncthreads();
  if (threadIdx.x >= kHeight || share.row + int(threadIdx.x) >= p.m) return;
  T sum = 0;
  UNROLLED(int i = 0; i < kWarps; i++) sum = sum + shared[i][threadIdx.x];
  Output<T>(p, share.split).write(share.row + threadIdx.x, 0, sum);
}

// Any other A, but best one that is contiguous by rows. `lanes` threads share each.
template <class S, class T>
INLINE void gemv_rows(const Product &p) {
  using P = Pack<S>;
  const int shift = __builtin_ctz(p.lanes), lane = threadIdx.x & (p.lanes - 1);
  const Share share(p, THREADS >> shift, 1);
  if (batch_index() >= p.batches) return;
  const int row = share.row + (threadIdx.x >> shift), depth = row < p.m ? share.depth : 0;
  const S *a = Matrix(p.a).pointer<S>(row, share.first);
  const Vector<S, T> x(p.b, share.first);

  T sum = 0;
  auto add = [&](S element, T factor) { sum = multiply_add(conjugate(T(element), p.a.is_conjugate), factor, sum); };
  int done = 0;
  if (p.a.column_step == 1 && x.step == 1 && !x.is_ones && P::can_start(a) && P::can_start(x.first)) {
    const int round = p.lanes * P::kSize;
    done = depth & -(kAhead * round);
    ROLLED(int k = lane * P::kSize; k < done; k += kAhead * round) {
      P packs[kAhead], factors[kAhead];
      UNROLLED(int i = 0; i < kAhead; i++)
      packs[i] = P::read(a + k + i * round),
      factors[i] = P::read(x.first + k + i * round);
      UNROLLED(int i = 0; i < kAhead; i++) {
        UNROLLED(int j = 0; j < P::kSize; j++) add(packs[i].at[j], x.value(factors[i].at[j]));
      }
    }
  }
  for (int k = done + lane; k < depth; k += p.lanes) add(a[k * p.a.column_step], x[k]);

  __shared__ T shared[THREADS];
  sum = sum_lanes(shared, sum, p.lanes);
  if (lane == 0 && row < p.m) Output<T>(p, share.split).write(row, 0, sum);
}

// A is banded, packed, triangular or mirrored. Each warp takes a run of the columns that 32 rows reach.
template <class T>
INLINE void gemv_structured(const Product &p) {
  constexpr int kWarps = THREADS / 32;
  if (batch_index() >= p.batches) return;
  const Matrix a(p.a);
  const Vector<T, T> x(p.b, 0);
  const int lane = threadIdx.x % 32, warp = threadIdx.x / 32, top = blockIdx.x * 32, row = top + lane;
  const int below = a.mirror ? max(a.below, a.above) : a.below, above = a.mirror ? below : a.above;
  const int first = max(top - below, 0), end = min(Index(top) + 32 + above, Index(p.k));
  const int run = (max(end - first, 0) + kWarps - 1) / kWarps;
  T sum = 0;
  ROLLED(int k = first + warp * run; row < p.m && k < min(end, first + (warp + 1) * run); k++) {
    if (row - k <= below && k - row <= above) sum = multiply_add(a.element<T>(row, k), x[k], sum);
  }
  __shared__ T shared[kWarps][32];
  shared[warp][lane] = sum;
  __syncthreads();
  if (warp > 0 || row >= p.m) return;
  UNROLLED(int i = 1; i < kWarps; i++) sum = sum + shared[i][lane];
  Output<T>(p, 0).write(row, 0, sum);
}

// Adds the splits' sums in order, so results repeat. With no splits, it only scales C.
template <class T, bool kIsScaled = false>
INLINE void finish(const Product &p) {
  const Share share(p, PATCH, THREADS / PATCH);
  if (batch_index() >= p.batches) return;
  const int i = share.row + threadIdx.x % PATCH, j = share.column + threadIdx.x / PATCH;
  if (i >= p.m || j >= p.n) return;
  const T *partial = Matrix(p.a).pointer<T>(i, j);
  T sum = 0;
  for (int split = 0; split < p.splits; split++) sum = sum + partial[Index(split) * p.m * p.n];
  [[maybe_unused]] const T result = Output<T, kIsScaled>(p, 0).write(i, j, sum);
  if constexpr (kIsScaled) {
    // The bits of sizes are in their order.
    unsigned *largest = (unsigned *)p.scales.largest_d, size = __float_as_uint(fabs(result));
    if (largest && size > *(volatile unsigned *)largest) atomicMax(largest, size);
  }
}

#define DEFINE_STORED(suffix, S, T)                                           \
  KERNEL(THREADS) gemv_columns_##suffix(Product p) { gemv_columns<S, T>(p); } \
  KERNEL(THREADS) gemv_rows_##suffix(Product p) { gemv_rows<S, T>(p); }
FOR_STORED_TYPES(DEFINE_STORED)

#define DEFINE(suffix, T)                                                        \
  KERNEL(THREADS) gemv_structured_##suffix(Product p) { gemv_structured<T>(p); } \
  KERNEL(THREADS) finish_##suffix(Product p) { finish<T>(p); }
FOR_BLAS_TYPES(DEFINE)
KERNEL(THREADS) finish_i32(Product p) { finish<unsigned>(p); }
KERNEL(THREADS) finish_scaled(Product p) { finish<float, true>(p); }
