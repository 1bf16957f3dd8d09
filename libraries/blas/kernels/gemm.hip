// Products of matrices by plain arithmetic. Tiles of both factors pass through two stages of shared memory, and each
// thread keeps its sums in registers, in squares of four by four.
#include "epilogue.h"

// Brings `kWidth` rows of a factor to shared memory, `kStep` columns at a time. Threads read along whichever direction
// is contiguous, and the tile is always stored by columns.
template <class S, class T, int kWidth, int kStep, int kThreads, Layout kLayout>
struct Loader {
  using P = Pack<S, 4>;
  // Padded, so that a transposing store meets no bank twice.
  using Tile = T[kStep][kWidth + 4];
  static constexpr int kPacks = kWidth * kStep / 4, kRounds = (kPacks + kThreads - 1) / kThreads;

  const S *from;
  Index inner_step, next_round, next_tile;
  int rows;
  bool along_k, is_whole, is_conjugate;
  P packs[kRounds];

  INLINE Loader(const Matrix &matrix, int first_row, int first_column, int all_rows) {
    along_k = kLayout == kEither ? matrix.row_step != 1 : kLayout == kByRows, is_conjugate = matrix.is_conjugate;
    const Index line_step = along_k ? matrix.row_step : matrix.column_step;
    inner_step = along_k && kLayout == kEither ? matrix.column_step : 1, next_round = lines(along_k) * line_step,
    next_tile = kStep * matrix.column_step;
    rows = all_rows - first_row;
    const S *corner = matrix.pointer<S>(first_row, first_column);
    is_whole = rows >= kWidth && inner_step == 1 && (kLayout != kEither || P::can_start(corner, line_step));
    from = corner + row(along_k) * matrix.row_step + column(along_k) * matrix.column_step;
  }

  // Where the thread's first pack is, and how many lines on the next one is.
  static INLINE int row(bool along_k) { return along_k ? threadIdx.x / (kStep / 4) : threadIdx.x % (kWidth / 4) * 4; }
  static INLINE int column(bool along_k) {
    return along_k ? threadIdx.x % (kStep / 4) * 4 : threadIdx.x / (kWidth / 4);
  }
  static INLINE int lines(bool along_k) { return kThreads / ((along_k ? kStep : kWidth) / 4); }
  static INLINE bool has_work() { return kPacks >= kThreads || threadIdx.x < kPacks; }

  // `columns` are left.
  INLINE void fetch(int columns) {
    if (!has_work()) return;
    if (is_whole && columns >= kStep) {
      UNROLLED(int r = 0; r < kRounds; r++) packs[r] = P::read(from + r * next_round);
    } else {
      const int down = rows - row(along_k), across = columns - column(along_k);
      const int count = along_k ? across : down, lines_left = along_k ? down : across;
      UNROLLED(int r = 0; r < kRounds; r++) {
        packs[r] = P::gather(from + r * next_round, inner_step, r * lines(along_k) < lines_left ? count : 0);
      }
    }
    from += next_tile;
  }

  INLINE void deliver(Tile &tile) const {
    if (!has_work()) return;
    UNROLLED(int r = 0; r < kRounds; r++) {
      Pack<T, 4> values;
      UNROLLED(int i = 0; i < 4; i++) values.at[i] = conjugate(T(packs[r].at[i]), is_conjugate);
      if (along_k) {
        UNROLLED(int i = 0; i < 4; i++) tile[column(true) + i][row(true) + r * lines(true)] = values.at[i];
      } else {
        values.write(&tile[column(false) + r * lines(false)][row(false)]);
      }
    }
  }
};

// The threads stand `kDown` by `kAcross`, and each has `kSquares` by `kSquares` squares.
template <class S, class T, int kDown, int kAcross, int kSquares, int kStep, Layout kLeft, Layout kRight>
INLINE void gemm(const Product &p) {
  constexpr int kHeight = kDown * 4 * kSquares, kWidth = kAcross * 4 * kSquares, kFours = kSquares * 4 * kSquares;
  using Left = Loader<S, T, kHeight, kStep, kDown * kAcross, kLeft>;
  using Right = Loader<S, T, kWidth, kStep, kDown * kAcross, kRight>;
  using Four = Pack<T, 4>;
  __shared__ __align__(16) typename Left::Tile a_tiles[2];
  __shared__ __align__(16) typename Right::Tile b_tiles[2];

  const Share share(p, kHeight, kWidth);
  if (share.is_idle(p, kHeight, kWidth)) return;
  Left a(p.a, share.row, share.first, p.m);
  Right b(p.b, share.column, share.first, p.n);
  // A warp is 8 by 4 threads, so that it reads at most 128 bytes of floats at once.
  const unsigned lane = threadIdx.x % 32, warp = threadIdx.x / 32;
  const unsigned row = (warp % (kDown / 8) * 8 + lane % 8) * 4, column = (warp / (kDown / 8) * 4 + lane / 8) * 4;

  Four sums[kFours] = {};
  a.fetch(share.depth), b.fetch(share.depth);
  unsigned stage = 0;
  ROLLED(int left = share.depth; left > 0; left -= kStep, stage ^= 1) {
    a.deliver(a_tiles[stage]), b.deliver(b_tiles[stage]);
    __syncthreads();
    if (left > kStep) a.fetch(left - kStep), b.fetch(left - kStep);
    UNROLLED(int k = 0; k < kStep; k++) {
      Four x[kSquares], y[kSquares];
      UNROLLED(int s = 0; s < kSquares; s++) x[s] = Four::read(&a_tiles[stage][k][row + s * 4 * kDown]);
      UNROLLED(int s = 0; s < kSquares; s++) y[s] = Four::read(&b_tiles[stage][k][column + s * 4 * kAcross]);
      UNROLLED(int j = 0; j < 4 * kSquares; j++) {
        UNROLLED(int i = 0; i < 4 * kSquares; i++) {
          T &sum = sums[j * kSquares + i / 4].at[i % 4];
          sum = multiply_add(x[i / 4].at[i % 4], y[j / 4].at[j % 4], sum);
        }
      }
    }
  }

  const Output<T> output(p, share.split);
  auto down = [&](unsigned s) { return row + s % kSquares * 4 * kDown; };
  auto across = [&](unsigned s) { return column + s / kSquares / 4 * 4 * kAcross + s / kSquares % 4; };
  auto list = [&](auto write) __attribute__((always_inline)) {
    UNROLLED(unsigned s = 0; s < kFours; s++) write(down(s), across(s), sums[s]);
  };
  if (output.write_plain(share.row, share.column, kHeight, kWidth, list)) return;
  ROLLED(unsigned s = 0; s < kFours; s++) {
    output.write(share.row + down(s), share.column + across(s), sums[0]);
    UNROLLED(int i = 1; i < kFours; i++) sums[i - 1] = sums[i];
  }
}

// The name has the tile's size, by which src/work/tiles.rs chooses.
#define DEFINE(name, S, T, down, across, squares, step) \
  KERNEL(down *across) gemm_##name(Product p) { gemm<S, T, down, across, squares, step, kEither, kEither>(p); }
DEFINE(128x128_f32, float, float, 16, 16, 2, 8)
DEFINE(64x64_f32, float, float, 16, 16, 1, 16)
DEFINE(128x16_f32, float, float, 32, 4, 1, 16)
DEFINE(32x32_f32, float, float, 8, 8, 1, 16)
DEFINE(128x128_f64, double, double, 16, 16, 2, 8)
DEFINE(64x64_f64, double, double, 16, 16, 1, 8)
DEFINE(64x64_c32, Complex<float>, Complex<float>, 16, 16, 1, 8)
DEFINE(64x64_c64, Complex<double>, Complex<double>, 16, 16, 1, 4)
DEFINE(128x128_f16, Half, float, 16, 16, 2, 8)
DEFINE(64x64_f16, Half, float, 16, 16, 1, 8)
DEFINE(128x128_bf16, Bfloat, float, 16, 16, 2, 8)
DEFINE(64x64_bf16, Bfloat, float, 16, 16, 1, 8)
// Unsigned sums wrap, as those of the matrix units do.
DEFINE(64x64_i8_i32, signed char, unsigned, 16, 16, 1, 8)
DEFINE(64x64_i8, signed char, float, 16, 16, 1, 8)

// Few instructions beside the sums, and two blocks to a multiprocessor of NVIDIA's. The letters are as in mma.hip.
#define DEFINE_LAYOUT(letters, left, right) \
  KERNEL(256, 2) gemm_128x128_##letters##_f32(Product p) { gemm<float, float, 16, 16, 2, 16, left, right>(p); }
DEFINE_LAYOUT(cc, kByColumns, kByColumns)
DEFINE_LAYOUT(cr, kByColumns, kByRows)
DEFINE_LAYOUT(rc, kByRows, kByColumns)
DEFINE_LAYOUT(rr, kByRows, kByRows)
