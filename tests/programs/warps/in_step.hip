// Lanes pass values through memory with no barrier, no __syncwarp and mostly no volatile, as code for AMD's GPUs does.
// ALSO-FLAGS: -mwavefrontsize64
// ALSO-ENV: HIPSPV_WARP_TIER=native
// ALSO-ENV: HIPSPV_WARP_TIER=state-machine
// ALSO-ENV: HIPSPV_SPECIALISE=0
#include "observations.h"

__device__ __noinline__ void fold(int *slot, int lane, int first_gap) {
  for (int gap = first_gap; gap < warpSize; gap *= 2)
    if (lane % (2 * gap) == 0) *slot += slot[gap];
}

__global__ void reductions(Log log, int first_gap) {
  __shared__ int plain[256], looped[256];
  const int t = rank_in_block(), lane = t % warpSize, first = t - lane;
  plain[t] = looped[t] = t;
  __syncthreads();
  if (t < 8) {
    plain[t] += plain[t + 8];
    plain[t] += plain[t + 4];
    plain[t] += plain[t + 2];
    plain[t] += plain[t + 1];
  }
  fold(looped + t, lane, first_gap);
  OBSERVE(looped[first], first * warpSize + warpSize * (warpSize - 1) / 2);
  __syncthreads();
  OBSERVE(plain[0], 120);
}

__global__ void computed_places(Log log, int three) {
  __shared__ int memory[256], flags[256];
  const int t = rank_in_block(), lane = t % warpSize, first = t - lane;
  int *own = memory + first;
  __syncthreads();
  // A permutation, then a scan in which each lane must read before its neighbour writes.
  own[lane * three % warpSize] = lane;
  OBSERVE(own[lane] * three % warpSize, lane);
  own[lane] = 1;
  for (int distance = three / 3; distance < warpSize; distance *= 2)
    if (lane >= distance) own[lane] += own[lane - distance];
  OBSERVE(own[warpSize - 1 - lane], warpSize - lane);
  // The later write wins.
  flags[t] = 0;
  if (lane == 1) flags[first + three + 4] = 1;
  OBSERVE(flags[t], lane == 7);
  // A count that the lanes take in turns, and one that they add up.
  for (int round = 0; round < three; round++) {
    if (lane == 0) own[0] = round;
    atomicAdd(&own[0], 2);
    OBSERVE(own[0], round + 2 * warpSize);
  }
  __syncthreads();
}

// A compiler would copy what stands between two branches on one condition into their arms.
__global__ void between_equal_branches(Log log, int one) {
  __shared__ int first[256], second[256];
  const int t = rank_in_block();
  first[t] = second[t] = t;
  __syncthreads();
  const int received = t & 16 ? first[t - 16] : 0;
  first[t] += received;
  if (!(t & 16)) first[t] += first[t + 16];
  OBSERVE(first[t], t & 16 ? 2 * t - 16 : 3 * t + 16);

  if (t & 1) second[t] = one;
  const int seen = second[t ^ 1];
  if (t & 1)
    first[t] = seen;
  else
    second[t] = seen + 7;
  OBSERVE(t & 1 ? first[t] : second[t], t & 1 ? t - 1 : 8);
}

__device__ int rows[2][256], watched[2][256];

__global__ void through_global(Log log, int one) {
  const int t = rank_in_block(), lane = t % warpSize;
  rows[blockIdx.x][t] = 3 * t;
  OBSERVE(rows[blockIdx.x][t ^ 5], 3 * (t ^ 5));
  volatile int *row = watched[blockIdx.x] + t - lane;
  row[lane] = lane;
  for (int gap = warpSize / 2; gap >= one; gap /= 2)
    if (lane < gap) row[lane] += row[lane + gap];
  OBSERVE(row[0], warpSize * (warpSize - 1) / 2);
}

int main() {
  for (const dim3 block : {dim3(128), dim3(8, 16)}) {
    check_observations(reductions, block, 1);
    check_observations(computed_places, block, 3);
    check_observations(between_equal_branches, block, 1);
    check_observations(through_global, block, 1);
  }
  return pass();
}
