// A scan, a stable radix sort, and the searches and moves that go with them.
#include "common.h"

// Each block scans its tile in place, exclusively, and gives the total if there is an array for those.
KERNEL scan_tiles(ScanArguments a) {
  if (is_shut(a.gate)) return;
  constexpr int kItems = SCAN_TILE / BLOCK, kGroup = 16;
  __shared__ int64_t threads[BLOCK], groups[BLOCK / kGroup];
  int thread = threadIdx.x;
  int64_t begin = int64_t(blockIdx.x) * SCAN_TILE + thread * kItems, end = min(begin + kItems, a.count), sum = 0;
  for (int64_t i = begin; i < end; i++) sum += load(a.items, i);
  threads[thread] = sum;
  __syncthreads();
  int64_t before = 0;
  for (int i = thread / kGroup * kGroup; i < thread; i++) before += threads[i];
  if (thread % kGroup == kGroup - 1) groups[thread / kGroup] = before + sum;
  __syncthreads();
  for (int i = 0; i < thread / kGroup; i++) before += groups[i];
  for (int64_t i = begin; i < end; i++) {
    int64_t item = load(a.items, i);
    store(a.items, i, before);
    before += item;
  }
  if (a.totals && thread == BLOCK - 1) at<int64_t>(a.totals, blockIdx.x) = before;
}

KERNEL scan_add_totals(ScanArguments a) {
  if (is_shut(a.gate)) return;
  for_each(a.count, [&](int64_t i) { store(a.items, i, load(a.items, i) + at<int64_t>(a.totals, i / SCAN_TILE)); });
}

// One digit of a sort of positions by their keys. Without `to`, each block counts its tile's digits. With it, the
// counts have been scanned, and it moves the positions. A thread has a run of the tile and counters of its own.
KERNEL sort_pass(SortArguments a) {
  if (is_shut(a.gate)) return;
  constexpr int kDigits = 1 << SORT_BITS, kRun = SORT_TILE / SORT_BLOCK;
  // Rows are padded to an odd number of banks.
  __shared__ uint16_t counters[kDigits][SORT_BLOCK + 2];
  __shared__ uint8_t digits[SORT_BLOCK][kRun + 4];
  __shared__ int32_t starts[kDigits];
  int thread = threadIdx.x, first = blockIdx.x * SORT_TILE, count = min(a.count - first, int(SORT_TILE));
  for (int digit = 0; digit < kDigits; digit++) counters[digit][thread] = 0;
  for (int i = thread; i < count; i += SORT_BLOCK) {
    digits[i / kRun][i % kRun] = key_of(a.keys, in_order(a.from, first + i)) >> a.shift & (kDigits - 1);
  }
  __syncthreads();
  int run = min(count - thread * kRun, kRun);
  for (int i = 0; i < run; i++) counters[digits[thread][i]][thread]++;
  __syncthreads();
  if (thread < kDigits) {
    int total = 0;
    for (int i = 0; i < SORT_BLOCK; i++) {
      int own = counters[thread][i];
      counters[thread][i] = total;
      total += own;
    }
    int32_t &counted = at<int32_t>(a.counts, thread * gridDim.x + blockIdx.x);
    if (a.to) {
      starts[thread] = counted;
    } else {
      counted = total;
    }
  }
  __syncthreads();
  for (int i = 0; a.to && i < run; i++) {
    int digit = digits[thread][i];
    at<int32_t>(a.to, starts[digit] + counters[digit][thread]++) = in_order(a.from, first + thread * kRun + i);
  }
}

KERNEL copy_keys(KeyArguments a) {
  if (is_shut(a.gate)) return;
  for_each(a.entries, [&](int64_t i) { store(a.result, i, key_of(a.keys, in_order(a.order, i))); });
}

// Sets the result's one item if a key is below the one before it.
KERNEL find_descent(KeyArguments a) {
  for_each(a.entries - 1, [&](int64_t i) {
    if (load(a.keys.indices, i + 1) < load(a.keys.indices, i)) store(a.result, 0, 1);
  });
}

// Where each line starts among sorted keys.
KERNEL find_offsets(KeyArguments a) {
  if (is_shut(a.gate)) return;
  for_each(a.lines + 1, [&](int64_t line) {
    auto is_before = [&](int64_t i) { return load(a.keys.indices, in_order(a.order, i)) < line; };
    store(a.result, line, partition_point(0, a.entries, is_before));
  });
}
