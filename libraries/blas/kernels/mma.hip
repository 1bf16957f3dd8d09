// Products of halves, bfloat16, TF32 and bytes on the matrix units. A block's warps share stages of shared memory,
// which are filled in the background, and each loads its next fragments while it multiplies the present ones.
#include <hip/detail/fragments.h>

#include "epilogue.h"

namespace fragments = __hipspv_fragments;

// A block's part of D, of which each warp has a square. A stage has `kStepBytes` of each row, in chunks of 16.
template <int kRows, int kColumns, int kBytes, int kCount>
struct Tile {
  static constexpr int kHeight = kRows, kWidth = kColumns, kStepBytes = kBytes, kStages = kCount;
  static_assert(kStepBytes <= 128, "the swizzle repeats after eight chunks");
  static constexpr int kSide = kWidth >= 128 ? 64 : 32, kThreads = kHeight / kSide * kWidth / kSide * 32;
};

// The units cut a float down to TF32. This makes up for what that loses on average, in one instruction where rounding
// takes three, and leaves what TF32 holds exactly as it is.
INLINE unsigned for_tf32(unsigned word) { return __float_as_uint(__uint_as_float(word) * (1 + 0x1.7p-12f)); }

// `kRows` rows of a factor. Shared memory keeps the lines of the matrix, with their chunks swizzled against bank
// conflicts.
template <class S, class Tile, int kRows, Layout kLayout>
struct Factor {
  static constexpr int kStepBytes = Tile::kStepBytes, kThreads = Tile::kThreads;
  static constexpr int kChunk = 16 / sizeof(S), kStep = kStepBytes / sizeof(S), kBytes = kRows * kStepBytes;

  // The thread's first chunk of the next step, and the way to its others.
  const S *from;
  Index line_step;
  int rows;
  bool has_rows, is_aligned;

  INLINE Factor(const Matrix &matrix, int first_row, int first_column, int all_rows) {
    has_rows = kLayout == kEither ? matrix.row_step != 1 : kLayout == kByRows;
    line_step = has_rows ? matrix.row_step : matrix.column_step;
    const S *corner = matrix.pointer<S>(first_row, first_column);
    from = corner + line() * line_step + chunk() * kChunk, rows = all_rows - first_row;
    is_aligned = kLayout != kEither || Pack<S>::can_start(corner, line_step);
  }

  INLINE unsigned shift() const { return __builtin_ctz(has_rows ? kStepBytes / 16 : kRows / kChunk); }
  INLINE int line() const { return threadIdx.x >> shift(); }
  INLINE int chunk() const { return threadIdx.x & ((1 << shift()) - 1); }
  INLINE unsigned place(unsigned line, unsigned chunk) const {
    // A warp gathers floats from two chunks in each of four lines.
    const unsigned swizzle = sizeof(S) == 4 && !has_rows ? line % 4 * 2 : shift() == 2 ? line / 2 % 4 : line % 8;
    return ((line << shift()) + (chunk ^ swizzle)) * 16;
  }
  INLINE bool is_whole() const { return is_aligned && rows >= kRows; }

  // Starts to copy the next step. Unless it is whole, zeros stand beyond the matrix, of which `columns` are left.
  template <bool kIsWhole>
  INLINE void fetch(char *stage, int columns) {
    const int lines = (has_rows ? rows : columns) - line(), round = kThreads >> shift();
    const int length = min(max((has_rows ? columns : rows) - chunk() * kChunk, 0), kChunk);
    UNROLLED(int r = 0; r < kBytes / 16 / kThreads; r++) {
      const S *source = from + r * round * line_step;
      S *target = (S *)(stage + place(line(), chunk()) + r * kThreads * 16);
      const int count = kIsWhole ? kChunk : r * round < lines ? length : 0;
      if (kIsWhole || is_aligned)
        __hipspv_start_uncached_copy_16(source, target, count * sizeof(S));
      else
        Pack<S>::gather(source, 1, count).write(target);
    }
    from += has_rows ? kStep : kStep * line_step;
  }

  // `16 * kCount` rows from `row`, of 32 bytes of a step. The four tiles of each are in the order in which the
  // unit takes them: down first for the left factor, and across for the right.
  template <bool kIsLeft, int kCount>
  INLINE void load(unsigned (&words)[kCount][4], const char *stage, unsigned row, unsigned slice) const {
    const unsigned lane = threadIdx.x % 32, down = kIsLeft ? lane / 8 % 2 : lane / 16;
    const unsigned across = 2 * slice + (kIsLeft ? lane / 16 : lane / 8 % 2);
    auto keep = [&](int i, fragments::__words<unsigned, 4> tiles) {
      UNROLLED(int j = 0; j < 4; j++) words[i][j] = sizeof(S) == 4 ? for_tf32(tiles[j]) : tiles[j];
    };
    if (has_rows) {
      UNROLLED(int i = 0; i < kCount; i++) {
        keep(i,
             fragments::__hipspv_load_tiles_4(stage + place(row + 8 * down + lane % 8, across) + i * 16 * kStepBytes));
      }
    } else if constexpr (sizeof(S) == 4) {
      // The units transpose only elements of 16 bits.
      UNROLLED(int i = 0; i < kCount; i++) {
        fragments::__words<unsigned, 4> tiles;
        UNROLLED(int j = 0; j < 4; j++) {
          const unsigned lines = 8 * slice + 4 * (kIsLeft ? j / 2 : j % 2);
          const unsigned chunk = 4 * i + 2 * (kIsLeft ? j % 2 : j / 2);
          // The swizzle leaves the higher bits of a chunk alone.
          const unsigned start = place(lane % 4, row / 4 + chunk % 8 + lane / 16) + lane / 4 % 4 * 4;
          tiles[j] = *(const unsigned *)(stage + start + lines * kRows * 4 + chunk / 8 * 128);
        }
        keep(i, tiles);
      }
    } else {
      UNROLLED(int i = 0; i < kCount; i++) {
        keep(i, fragments::__hipspv_load_transposed_4(stage + place(8 * across + lane % 8, row / 8 + 2 * i + down)));
      }
    }
  }
};

template <class S, class T, class Tile, Layout kLeft, Layout kRight>
INLINE void mma(const Product &p) {
  constexpr int kHeight = Tile::kHeight, kWidth = Tile::kWidth, kSide = Tile::kSide, kStages = Tile::kStages;
  using Left = Factor<S, Tile, kHeight, kLeft>;
  using Right = Factor<S, Tile, kWidth, kRight>;
  constexpr auto kFactor = kSame<S, Half>     ? fragments::__of_f16
                           : kSame<S, Bfloat> ? fragments::__of_bf16
                           : kSame<S, float>  ? fragments::__of_tf32
                                              : fragments::__of_s8;
  using Unit =
      fragments::__unit<kFactor, kSame<T, float> ? fragments::__of_f32 : fragments::__of_s32, fragments::__plain, 2>;
  // A warp's square has `kCount` fragments on a side.
  constexpr int kCount = kSide / 16, kSlices = Tile::kStepBytes / 32, kStageBytes = Left::kBytes + Right::kBytes;
  __shared__ __align__(128) char shared[kStages * kStageBytes];

  const Share share(p, kHeight, kWidth);
  if (share.is_idle(p, kHeight, kWidth)) return;
  Left a(p.a, share.row, share.first, p.m);
  Right b(p.b, share.column, share.first, p.n);
  const unsigned warp = threadIdx.x / 32, lane = threadIdx.x % 32;
  const unsigned row = warp % (kHeight / kSide) * kSide, column = warp / (kHeight / kSide) * kSide;

  unsigned sums[kCount][2 * kCount][4] = {}, x[2][kCount][4], y[2][kCount][4];
  const int least_whole = a.is_whole() && b.is_whole() ? Left::kStep : __INT_MAX__;
  auto fetch = [&](unsigned stage, int left, int least = 1) __attribute__((always_inline)) {
    char *const first = shared + stage, *const second = first + Left::kBytes;
    if (left >= least_whole)
      a.template fetch<true>(first, left), b.template fetch<true>(second, left);
    else if (left >= least)
      a.template fetch<false>(first, left), b.template fetch<false>(second, left);
    __hipspv_commit_copies();
  };
  auto load = [&](unsigned stage, int slice) __attribute__((always_inline)) {
    a.template load<true>(x[slice % 2], shared + stage, row, slice);
    b.template load<false>(y[slice % 2], shared + stage + Left::kBytes, column, slice);
  };
  auto multiply = [&](int slice) __attribute__((always_inline)) {
    UNROLLED(int i = 0; i < kCount; i++) {
      UNROLLED(int j = 0; j < 2 * kCount; j++) {
        const auto result = Unit::__run(x[slice % 2][i], &y[slice % 2][j / 2][j % 2 * 2], sums[i][j]);
        UNROLLED(int r = 0; r < 4; r++) sums[i][j][r] = result[r];
      }
    }
  };

  // The stage after the last is loaded too, so a short product fills it, or `hipspv check` would warn of this kernel.
  ROLLED(int i = 0; i < kStages; i++) fetch(i * kStageBytes, share.depth - i * Left::kStep, 1 - Left::kStep);
  __hipspv_wait_for_copies(kStages - 1);
  __syncthreads();
  unsigned stage = 0;
  load(stage, 0);
  ROLLED(int left = share.depth; left > 0; left -= Left::kStep) {
    UNROLLED(int slice = 1; slice < kSlices; slice++) load(stage, slice), multiply(slice - 1);
    __hipspv_wait_for_copies(kStages - 2);
    // The next stage is full, and all warps have read the last of this one.
    __syncthreads();
    const unsigned spent = stage;
    stage = stage == (kStages - 1) * kStageBytes ? 0 : stage + kStageBytes;
    load(stage, 0);
    fetch(spent, left - kStages * Left::kStep);
    multiply(kSlices - 1);
  }

  // The sums pass through shared memory, so that neighbouring threads write neighbouring rows.
  constexpr int kPitch = kHeight + 4;
  static_assert(kSide * kPitch * sizeof(T) <= sizeof shared);
  unsigned *const staged = (unsigned *)shared;
  const Output<T> output(p, share.split);
  ROLLED(unsigned first = 0; first < kWidth; first += kSide) {
    __syncthreads();
    if (column == first) {
      unsigned *to = staged + lane % 4 * 2 * kPitch + row + lane / 4;
      UNROLLED(int i = 0; i < kCount; i++) {
        UNROLLED(int j = 0; j < 2 * kCount; j++) {
          UNROLLED(int r = 0; r < 4; r++) to[(8 * j + r % 2) * kPitch + 16 * i + r / 2 * 8] = sums[i][j][r];
        }
      }
    }
    __syncthreads();
    constexpr int kPacks = kHeight / 4, kAtOnce = Tile::kThreads / kPacks;
    const unsigned i = threadIdx.x % kPacks * 4, j = threadIdx.x / kPacks;
    auto four = [&](unsigned skipped) { return Pack<T, 4>::read((T *)staged + (j + skipped) * kPitch + i); };
    auto list = [&](auto write) __attribute__((always_inline)) {
      _Pragma("unroll 8") for (unsigned s = 0; s < kSide; s += kAtOnce) write(i, j + s, four(s));
    };
    if (output.write_plain(share.row, share.column + first, kHeight, kSide, list)) continue;
    ROLLED(unsigned s = 0; s < kSide; s += kAtOnce) output.write(share.row + i, share.column + first + j + s, four(s));
  }
}

// The first takes a quarter less from the cache, whose speed is the limit. It needs 144 KB.
using Huge = Tile<128, 256, 128, 3>;
using Large = Tile<128, 128, 64, 3>;
using Small = Tile<64, 64, 128, 3>;
using Narrow = Tile<128, 32, 64, 3>;

// The letters say whether A and B are contiguous by columns or by rows, as Product has them.
#define DEFINE(name, S, T, Tile, left, right) \
  KERNEL(Tile::kThreads) mma_##name(Product p) { mma<S, T, Tile, left, right>(p); }
#define DEFINE_LAYOUTS(size, suffix, S, Tile)                        \
  DEFINE(size##_cc_##suffix, S, float, Tile, kByColumns, kByColumns) \
  DEFINE(size##_cr_##suffix, S, float, Tile, kByColumns, kByRows)    \
  DEFINE(size##_rc_##suffix, S, float, Tile, kByRows, kByColumns)    \
  DEFINE(size##_rr_##suffix, S, float, Tile, kByRows, kByRows)
#define DEFINE_SHORT(suffix, S)             \
  DEFINE_LAYOUTS(128x256, suffix, S, Huge)  \
  DEFINE_LAYOUTS(128x128, suffix, S, Large) \
  DEFINE(128x32_##suffix, S, float, Narrow, kEither, kEither)
DEFINE_SHORT(f16, Half)
DEFINE_SHORT(bf16, Bfloat)
DEFINE_LAYOUTS(128x256, f32, float, Huge)
DEFINE_LAYOUTS(128x128, f32, float, Large)
DEFINE_LAYOUTS(64x64, f32, float, Small)
// Tiles of bytes cannot be transposed as they are loaded.
DEFINE(128x128_rr_i8_i32, signed char, unsigned, Large, kByRows, kByRows)
