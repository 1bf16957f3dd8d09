// y = alpha A x + beta y, balanced by merge path (Merrill and Garland, 2016): the matrix's entries and row ends, in one
// sequence, are cut into equal tiles. A tile writes the rows that end in it, and leaves its part of the next row as a
// carry. A last kernel adds the carries in a fixed order, so there is no atomic, and results repeat.
#include <type_traits>

#include "common.h"

// Finds each tile's start. The time is all latency, so the search probes several rows at once.
template <class Offset>
INLINE void partition(SpmvArguments a) {
  constexpr int kWays = 8;
  int64_t first = at<Offset>(a.a.offsets.address, 0);
  auto entries_before = [&](int64_t row) { return at<Offset>(a.a.offsets.address, row) - first; };
  int64_t items = a.a.rows + min(entries_before(a.a.rows), a.a.entries);
  for_each(a.tiles + 1, [&](int64_t tile) {
    int64_t item = min(tile * a.tile_items, items);
    int64_t low = max(item - a.a.entries, int64_t(0)), high = min(item, a.a.rows);
    auto has_ended = [&](int64_t row) { return entries_before(row + 1) + row < item; };
    while (high - low >= kWays) {
      int64_t step = (high - low) / kWays, ended = 0;
#pragma unroll
      for (int i = 1; i < kWays; i++) ended += has_ended(low + i * step - 1);
      low += ended * step;
      if (ended < kWays - 1) high = low + step - 1;
    }
    int64_t row = partition_point(low, high, has_ended);
    at<TileStart>(a.starts, tile) = {row, first - a.a.offsets.base + item - row};
  });
}

KERNEL spmv_partition(SpmvArguments a) { a.a.offsets.is_wide ? partition<int64_t>(a) : partition<int32_t>(a); }

struct Segment {
  int begin, end;
};

// Each group of `lanes` has a segment, and its first lane gets the sum. The whole warp takes those that are long.
template <class T, class Read>
INLINE T sum_segment(Segment segment, int lanes, Read read) {
  int lane = threadIdx.x % kWarp, rank = lane & (lanes - 1);
  bool is_long = segment.end - segment.begin > kWarp * lanes;
  T sum{};
  for (int i = segment.begin + rank, end = is_long ? 0 : segment.end; i < end; i += lanes) sum = sum + read(i);
  sum = sum_lanes(sum, lanes);
  for (unsigned pending = __ballot_sync(kAllLanes, is_long && rank == 0); pending; pending &= pending - 1) {
    int owner = __builtin_ctz(pending);
    int begin = __shfl_sync(kAllLanes, segment.begin, owner), end = __shfl_sync(kAllLanes, segment.end, owner);
    T part{};
    for (int i = begin + lane; i < end; i += kWarp) part = part + read(i);
    part = sum_lanes(part, kWarp);
    if (lane == owner) sum = part;
  }
  return sum;
}

// For GPUs: a block takes a tile. A plain matrix has 32-bit indices and no order.
template <class T, bool kIsPlain>
INLINE void tile_by_block(SpmvArguments a) {
  if (is_shut(a.gate)) return;
  constexpr int kTile = sizeof(T) > 8 ? SPMV_TILE / 2 : SPMV_TILE, kItems = kTile / BLOCK;
  // Padded, or rows whose length is a power of two would meet in one bank.
  __shared__ T products[kTile + kTile / kWarp];
  auto product = [&](unsigned i) -> T & { return products[i + i / kWarp]; };
  if (kIsPlain) a.a.offsets.is_wide = a.a.columns.is_wide = false, a.a.order = nullptr;

  TileStart start = at<TileStart>(a.starts, blockIdx.x), next = at<TileStart>(a.starts, blockIdx.x + 1);
  int thread = threadIdx.x, entries = next.entry - start.entry, rows = next.row - start.row;
  // As many lanes to a row as keep the block busy. The carry is row number `rows`.
  int shift = min(max(__builtin_clz(2 * rows + 1) - __builtin_clz(BLOCK), 0), 5);
  auto segment_of = [&](int row) {
    auto offset = [&](int i) {
      return int(max(load(a.a.offsets, start.row + min(i, rows)) - start.entry, int64_t(0)));
    };
    int begin = offset(row), end = offset(row + 1);
    return Segment{row > rows ? entries : begin, row >= rows ? entries : end};
  };
  Segment segment{0, 0};

  if (entries > 0) {
    // Spare threads read the last entry again: with no branch between them, an array's loads are in flight at once.
    auto fetch = [&]<class Item>(const Item *array, auto &items) {
#pragma unroll
      for (int i = 0; i < kItems; i++) items[i] = array[start.entry + min(thread + i * BLOCK, entries - 1)];
    };
    std::conditional_t<kIsPlain, int32_t, int64_t> columns[kItems];
    T values[kItems];
    if (a.a.order) {
      int32_t order[kItems];
      fetch(&at<int32_t>(a.a.order, 0), order);
#pragma unroll
      for (int i = 0; i < kItems; i++) values[i] = at<T>(a.a.values, order[i]);
    } else {
      fetch(&at<T>(a.a.values, 0), values);
    }
    if (a.a.columns.is_wide) {
      fetch(&at<int64_t>(a.a.columns.address, 0), columns);
    } else {
      fetch(&at<int32_t>(a.a.columns.address, 0), columns);
    }
    segment = segment_of(thread >> shift);
#pragma unroll
    for (int i = 0; i < kItems; i++) {
      values[i] = conjugate(values[i], a.a.is_conjugate) * at<T>(a.x, columns[i] - a.a.columns.base);
    }
#pragma unroll
    for (int i = 0; i < kItems; i++) product(thread + i * BLOCK) = values[i];
  }
  T alpha = value_of<T>(a.alpha), beta = value_of<T>(a.beta);
  __syncthreads();

  for (int first = 0; first <= rows; first += BLOCK >> shift) {
    int row = first + (thread >> shift);
    if (first > 0) segment = segment_of(row);
    T sum = alpha * sum_segment<T>(segment, 1 << shift, product);
    if (thread & ((1 << shift) - 1)) continue;
    if (row < rows) update(at<T>(a.y, start.row + row), sum, beta);
    if (row == rows) at<T>(a.carries, blockIdx.x) = sum;
  }
}

// For CPUs: a thread takes a tile.
template <class T>
INLINE void tile_by_thread(SpmvArguments a) {
  if (is_shut(a.gate)) return;
  T alpha = value_of<T>(a.alpha), beta = value_of<T>(a.beta);
  TileStart start = at<TileStart>(a.starts, blockIdx.x), next = at<TileStart>(a.starts, blockIdx.x + 1);
  for (int64_t row = start.row, entry = start.entry; row <= next.row; row++) {
    int64_t end = row < next.row ? load(a.a.offsets, row + 1) : next.entry;
    T sum{};
    for (; entry < end; entry++) sum = sum + value_of<T>(a.a, entry) * at<T>(a.x, load(a.a.columns, entry));
    if (row < next.row) {
      update(at<T>(a.y, row), alpha * sum, beta);
    } else {
      at<T>(a.carries, blockIdx.x) = alpha * sum;
    }
  }
}

// A thread for each tile. If its first row ends in it, that gets the carries of the tiles through which it ran.
template <class T, bool kHasWarps>
INLINE void add_carries(SpmvArguments a) {
  int tile = blockIdx.x * blockDim.x + threadIdx.x;
  int64_t row = 0;
  Segment tiles{0, 0};
  if (tile < a.tiles) {
    row = at<TileStart>(a.starts, tile).row;
    if (row < at<TileStart>(a.starts, tile + 1).row) {
      int64_t item = load(a.a.offsets, row) - load(a.a.offsets, 0) + row;
      tiles = {int(item >> __builtin_ctz(a.tile_items)), tile};
    }
  }
  T sum{};
  if constexpr (kHasWarps) {
    sum = sum_segment<T>(tiles, 1, [&](int i) { return at<T>(a.carries, i); });
  } else {
    for (int i = tiles.begin; i < tiles.end; i++) sum = sum + at<T>(a.carries, i);
  }
  if (tiles.begin < tiles.end) at<T>(a.y, row) = at<T>(a.y, row) + sum;
}

FOR_EACH_TYPE(spmv_plain, SpmvArguments, tile_by_block, true)
FOR_EACH_TYPE(spmv_general, SpmvArguments, tile_by_block, false)
FOR_EACH_TYPE(spmv_carries, SpmvArguments, add_carries, true)
FOR_EACH_TYPE(spmv_serial, SpmvArguments, tile_by_thread)
FOR_EACH_TYPE(spmv_serial_carries, SpmvArguments, add_carries, false)
