// Votes, matches and reductions, with and without a mask, and barriers that vote, in a block whose last warp is
// partial.
// ALSO-FLAGS: -mwavefrontsize64
// ALSO-ENV: HIPSPV_WARP_TIER=native
// ALSO-ENV: HIPSPV_WARP_TIER=predicated
// ALSO-ENV: HIPSPV_WARP_TIER=state-machine
#include <hip/hip_cooperative_groups.h>

#include "observations.h"

__global__ void vote(Log log, int three) {
  const int t = rank_in_block(), lane = t % warpSize;
  const Lanes present = present_lanes(), odd = 0xaaaaaaaaaaaaaaaa & present;
  const int count = __popcll(present);
  OBSERVE(__activemask(), present);
  OBSERVE(cooperative_groups::tiled_partition(cooperative_groups::this_thread_block(), 8).size(), t < 72 ? 8 : 3);
  OBSERVE(__ballot(t & 1), odd);
  OBSERVE(__any(t == three), t < warpSize);
  OBSERVE(__all(t != three), t >= warpSize);
  OBSERVE(__match_any(t % three), 0x9249249249249249 << lane % 3 & present);
  OBSERVE(__reduce_add_sync(present, lane), count * (count - 1) / 2);

  // Two groups at once.
  const Lanes half = t & 1 ? odd : present & ~odd;
  int all_same;
  OBSERVE(__ballot_sync(half, lane < 6), half & 63);
  OBSERVE(__any_sync(half, lane == three), t & 1);
  OBSERVE(__all_sync(half, lane != three), !(t & 1));
  OBSERVE(__match_all_sync(half, 0.5 * (lane == three), &all_same), t & 1 ? 0 : half);
  OBSERVE(all_same, !(t & 1));
  OBSERVE(__reduce_min_sync(half, lane - three), (t & 1) - 3);
  OBSERVE(__reduce_max_sync(half, unsigned(lane - three)), unsigned(t & 1 ? -2 : -1));
  OBSERVE(__reduce_or_sync(half, 1u << lane % 32), unsigned(half));

  OBSERVE(__syncthreads_count(t % three == 0), (block_threads() + 2) / 3);
  OBSERVE(!__syncthreads_or(t == three), false);
  OBSERVE(!__syncthreads_and(t != three), true);
}

int main() {
  check_observations(vote, dim3(25, 3), 3);
  return pass();
}
