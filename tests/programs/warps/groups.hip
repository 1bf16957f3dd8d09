// Cooperative groups within a block: tiles, the lanes that run together, their partitions, reduce and scan.
// ALSO-FLAGS: -mwavefrontsize64
// ALSO-ENV: HIPSPV_WARP_TIER=native
// ALSO-ENV: HIPSPV_WARP_TIER=predicated
// ALSO-ENV: HIPSPV_WARP_TIER=state-machine
#include <hip/hip_cooperative_groups.h>

#include "observations.h"

namespace cg = cooperative_groups;

__device__ int from_next(cg::thread_group group, int *slots, int value) {
  slots[group.thread_rank()] = value;
  group.sync();
  return slots[(group.thread_rank() + 1) % group.size()];
}

__global__ void groups(Log log, unsigned four) {
  __shared__ int slots[2][2 * warpSize];
  const int t = rank_in_block(), lane = t % warpSize;
  const cg::thread_block block = cg::this_thread_block();
  OBSERVE(from_next(block, slots[0], t), (t + 1) % (2 * warpSize));
  OBSERVE(from_next(cg::tiled_partition(block, four), slots[1] + t / 4 * 4, t), t / 4 * 4 + (t + 1) % 4);
  OBSERVE(cg::this_grid().thread_rank(), blockIdx.x * 2 * warpSize + t);

  const cg::thread_block_tile<8> tile = cg::tiled_partition<8>(cg::tiled_partition<warpSize>(block));
  OBSERVE(tile.meta_group_rank() * 100 + tile.meta_group_size(), lane / 8 * 100 + warpSize / 8);
  OBSERVE(tile.shfl(t, 2), t / 8 * 8 + 2);
  OBSERVE(tile.ballot(t % 4 == 1), 0x22);
  OBSERVE(cg::reduce(tile, t, cg::plus<int>()), t / 8 * 64 + 28);
  OBSERVE(cg::exclusive_scan(tile, 2), t % 8 * 2);

  if (lane % 3 == 0) {
    const cg::coalesced_group active = cg::coalesced_threads();
    OBSERVE(active.thread_rank() * 100 + active.size(), lane / 3 * 100 + (warpSize + 2) / 3);
    OBSERVE(active.shfl_up(t, 1), lane ? t - 3 : t);
    OBSERVE(cg::reduce(active, lane, cg::greater<int>()), (warpSize - 1) / 3 * 3);
    OBSERVE(cg::binary_partition(active, lane % 2).thread_rank(), lane / 6);
    OBSERVE(cg::labeled_partition(active, lane / 9).thread_rank(), lane % 9 / 3);
  }
}

int main() {
  check_observations(groups, dim3(warpSize, 2), 4u);
  return pass();
}
