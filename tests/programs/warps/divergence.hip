// Warp operations in branches, in loops that lanes leave one by one, in called functions, and after lanes have
// returned.
// ALSO-FLAGS: -mwavefrontsize64
// ALSO-ENV: HIPSPV_WARP_TIER=native
// ALSO-ENV: HIPSPV_WARP_TIER=predicated
// ALSO-ENV: HIPSPV_WARP_TIER=state-machine
// CHECK-FINDS: barrier, as threads meet at different ones
#include "observations.h"

__device__ __noinline__ int sum_of_pair(int value) { return value + __shfl_xor(value, 2); }

__global__ void diverge(Log log, int three) {
  __shared__ int slots[2 * warpSize];
  const int t = threadIdx.x, lane = t % warpSize;
  const Lanes even = 0x5555555555555555 & kAllLanes;
  if (t < warpSize) OBSERVE(__shfl(t, three), 3);
  if (lane % 2 == 0) {
    OBSERVE(sum_of_pair(t), t + (t ^ 2));
    slots[t] = -t;
    __syncwarp(even);
    OBSERVE(slots[t ^ 6], -(t ^ 6));
  } else {
    OBSERVE(__ballot(lane > three), kAllLanes & ~even & ~15ull);
  }
  for (int round = 0; round < lane / three; round++) {
    if (round == 1) continue;
    OBSERVE(__activemask(), kAllLanes & ~lanes_below(3 * round + 3));
  }
  if (lane > three) return;
  OBSERVE(__syncthreads_count(true), 8);
  OBSERVE(__ballot(true), 15);
}

// No one walk through the code serves these threads.
__global__ void meet_apart(Log log) {
  __shared__ int message;
  const int t = threadIdx.x;
  if (t % 2) {
    OBSERVE(__shfl_xor_sync(kAllLanes, t * 3, 1), (t ^ 1) * 5);
  } else {
    OBSERVE(__shfl_xor_sync(kAllLanes, t * 5, 1), (t ^ 1) * 3);
  }
  if (t < warpSize) {
    __syncthreads();
    OBSERVE(message, 7);
  } else {
    message = 7;
    __syncthreads();
  }
}

int main() {
  check_observations(diverge, 2 * warpSize, 3);
  check_observations(meet_apart, 2 * warpSize);
  return pass();
}
