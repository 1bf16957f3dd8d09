// Tiles of several warps: their collectives, and barriers that only some of a block's tiles reach.
// SLOW-ON: zink pocl system source separate
#include <cooperative_groups.h>
#include <cooperative_groups/memcpy_async.h>
#include <cooperative_groups/reduce.h>
#include <cooperative_groups/scan.h>

#include "expect.h"

namespace cg = cooperative_groups;

constexpr int threads = 256;

struct Result {
  int sum, before, upto, picked, votes, mirrored;
};

__global__ void tiles(const int *in, Result *out) {
  __shared__ cg::block_tile_memory<threads> scratch;
  __shared__ int staged[threads];
  auto half = cg::tiled_partition<128>(cg::this_thread_block(scratch));
  auto quarter = cg::tiled_partition<64>(half);
  int t = threadIdx.x;
  Result result = {};
  result.sum = cg::reduce(half, t, cg::plus<int>());
  result.before = cg::exclusive_scan(half, t);
  result.upto = cg::inclusive_scan(quarter, t);
  result.picked = half.shfl(t, 70);
  result.votes = quarter.any(t == 100) + 2 * quarter.all(t < 200);
  if (quarter.meta_group_rank() == 1) {
    int first = t - quarter.thread_rank();
    cg::memcpy_async(quarter, staged + first, in + first, 64 * sizeof(int));
    cg::wait(quarter);
    result.mirrored = staged[t ^ 63];
  }
  out[t] = result;
}

int sum_of(int first, int end) { return (first + end - 1) * (end - first) / 2; }

int main() {
  int *in;
  Result *out;
  SUCCEEDS(cudaMallocManaged(&in, threads * sizeof *in));
  SUCCEEDS(cudaMallocManaged(&out, threads * sizeof *out));
  for (int t = 0; t < threads; t++) in[t] = 3 * t;
  tiles<<<1, threads>>>(in, out);
  SUCCEEDS(cudaDeviceSynchronize());
  for (int t = 0; t < threads; t++) {
    int half = t & -128, quarter = t & -64;
    EXPECT(out[t].sum == sum_of(half, half + 128));
    EXPECT(out[t].before == sum_of(half, t));
    EXPECT(out[t].upto == sum_of(quarter, t + 1));
    EXPECT(out[t].picked == half + 70);
    EXPECT(out[t].votes == (quarter == 64) + 2 * (quarter < 192));
    EXPECT(out[t].mirrored == (t & 64 ? 3 * (t ^ 63) : 0));
  }
  puts("PASS");
}
