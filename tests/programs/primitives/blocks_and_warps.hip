// hipCUB's collectives of a block and of a warp, and its loads and stores with cache modifiers.
// ALSO-FLAGS: -mwavefrontsize64
// SLOW-ON: pocl system source separate neo
#include <hipcub/hipcub.hpp>

#include "primitives.h"

constexpr int threads = 128, each = 2, count = threads * each, narrow = 8;

struct Results {
  unsigned block_max, block_scan[count], sorted[count], warp_sum[threads / warpSize], narrow_scan[threads];
  float halves[threads];
};

__global__ void collect(unsigned *in, float *reals, Results *out) {
  using Load = hipcub::BlockLoad<unsigned, threads, each, hipcub::BLOCK_LOAD_TRANSPOSE>;
  using Reduce = hipcub::BlockReduce<unsigned, threads>;
  using Scan = hipcub::BlockScan<unsigned, threads, hipcub::BLOCK_SCAN_WARP_SCANS>;
  using Sort = hipcub::BlockRadixSort<unsigned, threads, each>;
  __shared__ union {
    Load::TempStorage load;
    Reduce::TempStorage reduce;
    Scan::TempStorage scan;
    Sort::TempStorage sort;
  } shared;
  __shared__ hipcub::WarpReduce<unsigned>::TempStorage of_warp[threads / warpSize];
  __shared__ hipcub::WarpScan<unsigned, narrow>::TempStorage of_narrow[threads / narrow];
  const unsigned t = threadIdx.x;

  unsigned items[each], sums[each];
  Load(shared.load).Load(in, items);
  __syncthreads();
  unsigned greatest = Reduce(shared.reduce).Reduce(items, hipcub::Max());
  if (t == 0) out->block_max = greatest;
  __syncthreads();
  Scan(shared.scan).ExclusiveSum(items, sums);
  hipcub::StoreDirectBlocked(t, out->block_scan, sums);
  __syncthreads();
  Sort(shared.sort).SortBlockedToStriped(items);
  hipcub::StoreDirectStriped<threads>(t, out->sorted, items);

  unsigned sum = hipcub::WarpReduce<unsigned>(of_warp[t / warpSize]).Sum(in[t]);
  if (hipcub::LaneId() == 0) out->warp_sum[t / warpSize] = sum;
  hipcub::WarpScan<unsigned, narrow>(of_narrow[t / narrow]).InclusiveSum(in[t], out->narrow_scan[t]);

  hipcub::ThreadStore<hipcub::STORE_CG>(out->halves + t, hipcub::ThreadLoad<hipcub::LOAD_LDG>(reals + t) / 2);
}

int main() {
  CHECK_EQ(HIPCUB_HOST_WARP_THREADS, warpSize);
  unsigned *in = scrambled(count);
  float *reals = managed<float>(threads);
  std::iota(reals, reals + threads, 0.25f);
  Results *got = managed<Results>(1);
  collect<<<1, threads>>>(in, reals, got);
  CHECK(hipDeviceSynchronize());

  CHECK_EQ(got->block_max, *std::max_element(in, in + count));
  for (int i = 0; i < count; i++) CHECK_EQ_AT(i, got->block_scan[i], std::accumulate(in, in + i, 0u));
  for (int t = 0; t < threads; t++) {
    unsigned *warp = in + t - t % warpSize;
    CHECK_EQ_AT(t, got->warp_sum[t / warpSize], std::accumulate(warp, warp + warpSize, 0u));
    CHECK_EQ_AT(t, got->narrow_scan[t], std::accumulate(in + t - t % narrow, in + t + 1, 0u));
    CHECK_EQ_AT(t, got->halves[t], reals[t] / 2);
  }
  std::sort(in, in + count);
  for (int i = 0; i < count; i++) CHECK_EQ_AT(i, got->sorted[i], in[i]);
  return pass();
}
