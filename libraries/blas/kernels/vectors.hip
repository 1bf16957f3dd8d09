// Level 1: transformations and reductions of vectors.
#include "norm.h"
#include "views.h"

template <class S, class T>
INLINE void transform(const Transform &p) {
  if (batch_index() >= p.batches) return;
  S *const x = Matrix(p.x).pointer<S>(), *const y = Matrix(p.y).pointer<S>();
  T h[4];
  UNROLLED(int i = 0; i < 4; i++) h[i] = value_of<T>(p.scalars[i]);
  if (p.mode == AXPY && h[0] == T(0)) return;
  if (p.mode == ROTATE) h[2] = h[1], h[1] = -conjugate(h[1]), h[3] = h[0];
  if constexpr (kSame<S, Real<T>>) {
    if (p.param.address) {
      const T *param = Matrix(p.param).pointer<T>(), flag = param[0];
      if (flag == -2) return;
      h[0] = flag == 0 ? 1 : param[1], h[1] = flag > 0 ? -1 : param[2];
      h[2] = flag > 0 ? 1 : param[3], h[3] = flag == 0 ? 1 : param[4];
    }
  }

  auto apply = [&]<int kCount>(Pack<S, kCount> &a, Pack<S, kCount> &b) {
    if (p.mode <= SWAP) return exchange(a, b);
    UNROLLED(int i = 0; i < kCount; i++) {
      const T u = T(a.at[i]), v = T(b.at[i]);
      if (p.mode == SCALE)
        a.at[i] = S(scale(h[0], u));
      else if (p.mode == AXPY)
        b.at[i] = S(multiply_add(h[0], u, v));
      else
        a.at[i] = S(h[0] * u + h[2] * v), b.at[i] = S(h[1] * u + h[3] * v);
    }
  };
  const bool writes_x = p.mode != COPY && p.mode != AXPY, writes_y = p.mode != SCALE;
  const bool reads_y = writes_y && p.mode != COPY;
  Index first = Index(blockIdx.x) * THREADS + threadIdx.x, step = Index(gridDim.x) * THREADS, done = 0;
  // With an increment of zero, each element's result goes into the next.
  if ((writes_x && p.x.row_step == 0) || (writes_y && p.y.row_step == 0)) {
    if (first > 0) return;
    step = 1;
  }

  using P = Pack<S>;
  if (p.x.row_step == 1 && p.y.row_step == 1 && P::can_start(x) && P::can_start(y)) {
    done = p.n & -P::kSize;
    ROLLED(Index i = first * P::kSize; i < done; i += step * P::kSize) {
      P a = P::read(x + i), b = reads_y ? P::read(y + i) : P{};
      apply(a, b);
      if (writes_x) a.write(x + i);
      if (writes_y) b.write(y + i);
    }
  }
  ROLLED(Index i = done + first; i < p.n; i += step) {
    Pack<S, 1> a = {x[i * p.x.row_step]}, b = {};
    if (reads_y) b.at[0] = y[i * p.y.row_step];
    apply(a, b);
    if (writes_x) x[i * p.x.row_step] = a.at[0];
    if (writes_y) y[i * p.y.row_step] = b.at[0];
  }
}

constexpr Index kNowhere = __LONG_LONG_MAX__;

// A sum is in `middle`, with its imaginary part in `small`. So is the best size so far, which is found at `index`.
template <class R>
struct Partial : Squares<R> {
  Index index;

  INLINE void consider(R size, Index at) {
    if (size > this->middle || (size == this->middle && at < index)) this->middle = size, index = at;
  }
};
static_assert(sizeof(Partial<double>) <= PARTIAL_BYTES);

template <class S, class T>
INLINE void reduce(const Reduce &p) {
  using R = Real<T>;
  const unsigned batch = batch_index();
  if (batch >= p.batches) return;
  const bool seeks = p.mode >= LARGEST;
  auto merge = [&](Partial<R> a, Partial<R> b) -> Partial<R> {
    if (!seeks) return {a + b, 0};
    a.consider(b.middle, b.index);
    return a;
  };
  Partial<R> mine = {{seeks ? -R(INFINITY) : 0, 0, 0}, kNowhere};
  Partial<R> *const partials = (Partial<R> *)p.partials;

  if (p.partial_count) {
    ROLLED(unsigned i = threadIdx.x; i < p.partial_count; i += THREADS) {
      mine = merge(mine, partials[Index(batch) * p.partial_count + i]);
    }
  } else {
    auto take = [&]<int kCount>(const Pack<S, kCount> &a, const Pack<S, kCount> &b, Index at) {
      if (p.mode == DOT) {
        T sum = 0;
        UNROLLED(int i = 0; i < kCount; i++)
        sum = multiply_add(conjugate(T(a.at[i]), p.x.is_conjugate), T(b.at[i]), sum);
        mine.middle += real(sum), mine.small += imaginary(sum);
      } else if (p.mode == ABSOLUTE_SUM) {
        UNROLLED(int i = 0; i < kCount; i++) mine.middle += absolute_sum(T(a.at[i]));
      } else if (p.mode == NORM) {
        UNROLLED(int i = 0; i < kCount; i++) mine.add(T(a.at[i]));
      } else {
        UNROLLED(int i = 0; i < kCount; i++)
        mine.consider((p.mode == LARGEST ? 1 : -1) * absolute_sum(T(a.at[i])), at + i);
      }
    };
    const S *x = Matrix(p.x).pointer<S>(), *y = Matrix(p.y).pointer<S>();
    const Index first = Index(blockIdx.x) * THREADS + threadIdx.x, step = Index(gridDim.x) * THREADS;
    Index done = 0;
    // 32 bytes at a time keep enough loads in flight.
    using P = Pack<S, 32 / sizeof(S)>;
    if (p.x.row_step == 1 && p.y.row_step == 1 && P::can_start(x) && P::can_start(y)) {
      done = p.n & -P::kSize;
      ROLLED(Index i = first * P::kSize; i < done; i += step * P::kSize) {
        take(P::read(x + i), p.mode == DOT ? P::read(y + i) : P{}, i);
      }
    }
    ROLLED(Index i = done + first; i < p.n; i += step) {
      take(Pack<S, 1>{x[i * p.x.row_step]}, Pack<S, 1>{y[i * p.y.row_step]}, i);
    }
  }

  __shared__ Partial<R> shared[THREADS];
  mine = reduce_lanes(shared, mine, THREADS, merge);
  if (threadIdx.x > 0) return;
  const Index place = mine.index == kNowhere ? 1 : mine.index + 1;
  if (gridDim.x > 1)
    partials[Index(batch) * gridDim.x + blockIdx.x] = mine;
  else if (p.result_type == TYPE_I64)
    ((Index *)p.results)[batch] = place;
  else if (p.result_type == TYPE_I32)
    ((int *)p.results)[batch] = place;
  else if (kIsComplex<T> && p.mode == DOT)
    ((Complex<R> *)p.results)[batch] = {mine.middle, mine.small};
  else
    store<R>(p.results, batch, p.result_type, p.mode == NORM ? mine.root() : mine.middle);
}

#define DEFINE(suffix, S, T)                                              \
  KERNEL(THREADS) transform_##suffix(Transform p) { transform<S, T>(p); } \
  KERNEL(THREADS) reduce_##suffix(Reduce p) { reduce<S, T>(p); }
FOR_STORED_TYPES(DEFINE)
