// Triangular systems, and LU and QR with a block for each matrix.
#include "norm.h"
#include "views.h"

constexpr int kWarps = THREADS / 32;
static_assert(kWarps == SOLVED_COLUMNS);

// Solves A X = B in place, for a triangular A of any storage. A block has a few columns of B. It solves 32 rows in
// shared memory, and then takes them out of the rows that follow. An upper triangle is walked backwards.
template <class T>
INLINE void substitute(const Solve &p) {
  if (batch_index() >= p.batches) return;
  const Matrix a(p.a), b(p.b);
  const bool is_upper = a.below == 0;
  const int n = p.n, reach = is_upper ? a.above : a.below, lane = threadIdx.x % 32, warp = threadIdx.x / 32;
  const int left = blockIdx.x * kWarps, columns = min(kWarps, p.columns - left);
  auto turned = [&](int i) { return is_upper ? n - 1 - i : i; };
  __shared__ T diagonal[32][33], x[kWarps][32], solved[kWarps][32];

  ROLLED(int top = 0; top < n; top += 32) {
    const int size = min(32, n - top);
    const bool is_mine = lane < size && warp < columns;
    ROLLED(int j = warp; j <= lane && lane < size; j += kWarps)
    diagonal[j][lane] = a.element<T>(turned(top + lane), turned(top + j));
    T *const mine = b.pointer<T>(turned(top + lane), left + warp);
    if (is_mine) x[warp][lane] = *mine;
    __syncthreads();
    ROLLED(int j = 0; j < size; j++) {
      if (is_mine && lane >= j && lane - j <= reach) {
        const T value = x[warp][j] / diagonal[j][j];
        if (lane == j)
          *mine = solved[warp][j] = value;
        else
          x[warp][lane] = multiply_add(-diagonal[j][lane], value, x[warp][lane]);
      }
      __syncthreads();
    }
    // All threads share the rows of a single column.
    const int next = top + size, rows = min(n - next, reach), team = columns == 1 ? THREADS : 32;
    const int column = columns == 1 ? 0 : warp;
    ROLLED(int i = next + (threadIdx.x & (team - 1)); column < columns && i < next + rows; i += team) {
      T sum = 0;
      ROLLED(int j = max(i - reach - top, 0); j < size; j++)
      sum = multiply_add(a.element<T>(turned(i), turned(top + j)), solved[column][j], sum);
      T &target = *b.pointer<T>(turned(i), left + column);
      target = target - sum;
    }
    __syncthreads();
  }
}

// LU by columns, with partial pivoting if there is room for the pivots.
template <class T>
INLINE void factor_lu(const Solve &p) {
  if (batch_index() >= p.batches) return;
  struct Candidate {
    Real<T> size;
    int row;
  };
  __shared__ Candidate shared[THREADS];
  const Matrix matrix(p.a);
  auto a = [&](int i, int j) -> T & { return *matrix.pointer<T>(i, j); };
  auto better = [](Candidate a, Candidate b) { return b.size > a.size || (b.size == a.size && b.row < a.row) ? b : a; };
  const int n = p.n, thread = threadIdx.x;
  int info = 0;
  ROLLED(int k = 0; k < n; k++) {
    if (p.pivots.address) {
      Candidate best = {-1, k};
      ROLLED(int i = k + thread; i < n; i += THREADS) best = better(best, {absolute_sum(a(i, k)), i});
      // The first warp alone has candidates in a small matrix.
      reduce_lanes(shared, best, n - k <= 32 ? 32 : THREADS, better);
      const int chosen = shared[0].row;
      if (thread == 0) *Matrix(p.pivots).pointer<int>(k) = chosen + 1;
      ROLLED(int j = thread; chosen != k && j < n; j += THREADS) exchange(a(k, j), a(chosen, j));
      __syncthreads();
    }
    const T pivot = a(k, k);
    if (pivot == T(0) && info == 0) info = k + 1;
    ROLLED(int i = k + 1 + thread; !(pivot == T(0)) && i < n; i += THREADS) a(i, k) = a(i, k) / pivot;
    __syncthreads();
    ROLLED(int j = k + 1 + thread / 32; j < n; j += kWarps) {
      const T factor = -a(k, j);
      ROLLED(int i = k + 1 + thread % 32; i < n; i += 32) a(i, j) = multiply_add(a(i, k), factor, a(i, j));
    }
    __syncthreads();
  }
  if (thread == 0 && p.infos) p.infos[batch_index()] = info;
}

// Householder's QR, stored as LAPACK does. Each reflection is applied to B too.
template <class T>
INLINE void factor_qr(const Solve &p) {
  using R = Real<T>;
  if (batch_index() >= p.batches) return;
  __shared__ Squares<R> shared_squares[THREADS];
  __shared__ T shared_sums[THREADS];
  const Matrix a(p.a), b(p.b);
  const int m = p.m, thread = threadIdx.x, lane = thread % 32, all_columns = p.n + p.columns;
  ROLLED(int k = 0; k < min(m, p.n); k++) {
    T *const v = a.pointer<T>(0, k);
    const T head = v[k];
    Squares<R> squares = {};
    ROLLED(int i = k + 1 + thread; i < m; i += THREADS) squares.add(v[i]);
    const R tail = sum_lanes(shared_squares, squares, THREADS).root();
    const bool reflects = tail != 0 || imaginary(head) != 0;
    const R length = -copysign(hypot(magnitude(head), tail), real(head));
    const T tau = reflects ? (T(length) - head) / length : T(0);
    ROLLED(int i = k + 1 + thread; reflects && i < m; i += THREADS) v[i] = v[i] / (head - T(length));
    if (thread == 0 && reflects) v[k] = length;
    if (thread == 0 && p.pivots.address) *Matrix(p.pivots).pointer<T>(k) = tau;
    __syncthreads();
    ROLLED(int left = k + 1; left < all_columns; left += kWarps) {
      const int j = left + thread / 32, end = j < all_columns ? m : 0;
      T *const column = j < p.n ? a.pointer<T>(0, j) : b.pointer<T>(0, j - p.n);
      T sum = 0;
      ROLLED(int i = k + lane; i < end; i += 32) sum = multiply_add(i == k ? T(1) : conjugate(v[i]), column[i], sum);
      const T factor = -conjugate(tau) * sum_lanes(shared_sums, sum, 32);
      ROLLED(int i = k + lane; i < end; i += 32) column[i] = multiply_add(i == k ? T(1) : v[i], factor, column[i]);
      __syncthreads();
    }
  }
}

// Exchanges the rows of B as LU did those of A, with a thread for each column, or reports A's first zero pivot.
template <class T>
INLINE void pivot(const Solve &p) {
  const int j = blockIdx.x * THREADS + threadIdx.x;
  if (batch_index() >= p.batches || j >= p.columns) return;
  const Matrix a(p.a), b(p.b), pivots(p.pivots);
  int info = 0;
  ROLLED(int step = 0; step < p.n; step++) {
    const int k = p.mode == PERMUTE ? step : p.n - 1 - step;
    if (p.mode == FIND_ZERO_PIVOT) {
      if (*a.pointer<T>(k, k) == T(0)) info = k + 1;
    } else if (const unsigned row = *pivots.pointer<int>(k) - 1; row < unsigned(p.n)) {
      exchange(*b.pointer<T>(k, j), *b.pointer<T>(row, j));
    }
  }
  if (p.mode == FIND_ZERO_PIVOT) p.infos[batch_index()] = info;
}

#define DEFINE(suffix, T)                                            \
  KERNEL(THREADS) substitute_##suffix(Solve p) { substitute<T>(p); } \
  KERNEL(THREADS) factor_lu_##suffix(Solve p) { factor_lu<T>(p); }   \
  KERNEL(THREADS) factor_qr_##suffix(Solve p) { factor_qr<T>(p); }   \
  KERNEL(THREADS) pivot_##suffix(Solve p) { pivot<T>(p); }
FOR_BLAS_TYPES(DEFINE)
