// The end of every product: scaling, C, Lt's bias and activation, and the store to D.
#pragma once

#include "views.h"

// GELU as both vendors approximate it is x times the logistic function of this.
template <class T>
INLINE T gelu_argument(T x) {
  return T(1.5957691216057308) * x * (1 + T(0.044715) * x * x);
}
template <class T>
INLINE T gelu_argument_slope(T x) {
  return T(1.5957691216057308) * (1 + T(3 * 0.044715) * x * x);
}

// With `kIsScaled` it takes Scales and floats of 8 bits, whose code is too long for every kernel.
template <class T, bool kIsScaled = false>
struct Output {
  const Product &p;
  Matrix c, d;
  T alpha, beta;

  INLINE Output(const Product &p, int split)
      : p(p), c(p.c), d(p.d), alpha(value_of<T>(p.alpha)), beta(value_of<T>(p.beta)) {
    d.offset += Index(split) * p.m * p.n;
    if constexpr (kIsScaled) alpha *= factor(p.scales.a) * factor(p.scales.b), beta *= factor(p.scales.c);
  }

  static INLINE float factor(const float *scale) { return scale ? *scale : 1; }

  INLINE T activate(T x, int i, int j) const {
    const Matrix aux(p.epilogue.aux);
    const Activation activation = p.epilogue.activation;
    const Index at = aux.strided(i, j);
    if (aux.address && aux.type == TYPE_NONE) {
      unsigned *word = (unsigned *)aux.address + (at >> 5), bit = 1u << (at & 31);
      if (activation == RELU_GRADIENT) return *word & bit ? x : 0;
      x > 0 ? atomicOr(word, bit) : atomicAnd(word, ~bit);
    } else if (aux.address && activation != GELU_GRADIENT) {
      store(aux.address, at, aux.type, x);
    }
    if (activation == RELU) return x < 0 ? 0 : x;
    const T input = activation == GELU_GRADIENT ? load<T>(aux.address, at, aux.type) : x;
    const T gate = 1 / (1 + exp(-(activation == SWISH ? input : gelu_argument(input))));
    return x * (activation == GELU_GRADIENT ? gate + gate * (1 - gate) * input * gelu_argument_slope(input) : gate);
  }

  // Gives the result before D's scale.
  INLINE T write(int i, int j, T sum) const {
    if (!d.stores(i, j)) return 0;
    const Epilogue &epilogue = p.epilogue;
    auto of = [&](const View &view) { return load<T>(view.address, Matrix(view).strided(i, j), view.type); };
    const bool is_real = i == j && d.mirror == MIRROR_HERMITIAN && !(alpha == T(0) && beta == T(1));
    T x = alpha == T(0) ? T(0) : scale(alpha, sum);
    if constexpr (!kIsComplex<T>) {
      if (epilogue.alphas.address) x *= of(epilogue.alphas);
    }
    if (!(beta == T(0))) x = x + scale(beta, load<T, kIsScaled>(c.address, c.strided(i, j), c.type));
    if constexpr (kSame<T, float>) {
      if (epilogue.bias.address) x += of(epilogue.bias);
      if (epilogue.activation != IDENTITY) x = activate(x, i, j);
    }
    T stored = is_real ? T(real(x)) : x;
    if constexpr (kIsScaled) stored *= factor(p.scales.d);
    store<T, kIsScaled>(d.address, d.strided(i, j), d.type, stored);
    return x;
  }

  // Of four rows from i. They may lie outside D.
  INLINE void write(int i, int j, Pack<T, 4> sums) const {
    if (j >= p.n) return;
    ROLLED(int row = i; row < min(i + 4, p.m); row++) {
      write(row, j, sums.at[0]);
      // Shifted, since an array with a variable index cannot stay in registers.
      UNROLLED(int r = 0; r < 3; r++) sums.at[r] = sums.at[r + 1];
    }
  }

  // Many times faster, for the common kind of tile. Gives false, and writes nothing, for any other. `list` calls its
  // argument as it would `write`, for rows and columns that count from the tile's.
  template <class List>
  INLINE bool write_plain(int row, int column, int height, int width, List list) const {
    const Matrix bias(p.epilogue.bias);
    const bool adds_c = !(beta == T(0)), adds_bias = kSame<T, float> && bias.address;
    const bool is_plain = !p.epilogue.alphas.address && p.epilogue.activation == IDENTITY && !(alpha == T(0));
    const bool is_stored = d.stores(row + height, column) && d.stores(row - 1, column + width - 1);
    if (!is_plain || !is_stored || (p.m - row < height && p.m % 4 != 0)) return false;
    bool is_done = false;
    with_type<T, false>(d.address, d.type, [&]<class S>(S *) {
      using P = Pack<S, 4>;
      auto has_packs = [&](const Matrix &it) {
        return it.type == d.type && it.row_step == 1 && P::can_start(it.pointer<S>(row, column), it.column_step);
      };
      is_done = has_packs(d) && (!adds_c || has_packs(c)) && (!adds_bias || has_packs(bias));
      if (!is_done) return;
      auto place = [&](const Matrix &it, unsigned i, unsigned j) __attribute__((always_inline)) {
        return (S *)it.address + (it.offset + row + column * it.column_step) + (i + j * it.column_step);
      };
      auto finish = [&](bool is_bare, unsigned i, unsigned j, Pack<T, 4> sums) __attribute__((always_inline)) {
        if (!is_bare && (row + i >= p.m || column + j >= p.n)) return;
        UNROLLED(int r = 0; r < 4; r++) sums.at[r] = scale(alpha, sums.at[r]);
        auto add = [&](const Matrix &it, T factor) __attribute__((always_inline)) {
          const P pack = P::read(place(it, i, j));
          UNROLLED(int r = 0; r < 4; r++) sums.at[r] = sums.at[r] + scale(factor, T(pack.at[r]));
        };
        if (!is_bare && adds_c) add(c, beta);
        if (!is_bare && adds_bias) add(bias, 1);
        P pack;
        UNROLLED(int r = 0; r < 4; r++) pack.at[r] = S(sums.at[r]);
        pack.write(place(d, i, j));
      };
      // A block has too few warps to hide the tests, so the commonest case goes without.
      if (!adds_c && !adds_bias && p.m - row >= height && p.n - column >= width)
        list([&](auto... pack) __attribute__((always_inline)) { finish(true, pack...); });
      else
        list([&](auto... pack) __attribute__((always_inline)) { finish(false, pack...); });
    });
    return is_done;
  }
};

// Which way a factor is contiguous. Where memory sets the pace, one kernel serves both, at any alignment. The others
// need lines that start at multiples of 16 bytes.
enum Layout { kByColumns, kByRows, kEither };

// A block's part of a product: a tile of D, and a range of k.
struct Share {
  int row, column, split, first, depth;

  INLINE Share(const Product &p, unsigned height, unsigned width) {
    // Blocks that run together cover a patch of D, whose factors stay in the cache.
    constexpr unsigned kBand = 16;
    const unsigned down = (p.m + height - 1) / height, across = (p.n + width - 1) / width;
    split = blockIdx.x / (down * across);
    const unsigned tile = blockIdx.x - split * down * across, top = tile / (kBand * across) * kBand;
    const unsigned rows = min(kBand, down - top), within = tile - top * across;
    row = (top + within % rows) * height, column = within / rows * width;
    first = split * p.depth, depth = min(p.depth, p.k - first);
  }

  INLINE bool is_idle(const Product &p, int height, int width) const {
    return batch_index() >= p.batches || row - (column + width - 1) > p.d.below ||
           column - (row + height - 1) > p.d.above;
  }
};
