// Reductions and scans by shuffles give each lane exactly what the shuffles would, however they are carried out; and so
// does the old reduction over volatile shared memory, which counts on a warp running in step.
// ALSO-FLAGS: -mwavefrontsize64
// ALSO-ENV: HIPSPV_WARP_TIER=native
// ALSO-ENV: HIPSPV_WARP_TIER=predicated
// ALSO-ENV: HIPSPV_WARP_TIER=state-machine
#include "observations.h"

constexpr int kThreads = 2 * warpSize;

template <class T>
__device__ T sum_down(T value) {
  for (int distance = warpSize / 2; distance > 0; distance /= 2) value += __shfl_down(value, distance);
  return value;
}

__global__ void by_shuffles(Log log, float large) {
  __shared__ long long partial[2];
  const int t = threadIdx.x, lane = t % warpSize;
  const long long sum = sum_down(t * 0x100000001ll);
  if (lane == 0) partial[t / warpSize] = sum;
  __syncthreads();
  if (t < warpSize) {
    const int total = sum_down(t < 2 ? int(partial[t] >> 32) : 0);
    if (t == 0) OBSERVE(total, kThreads * (kThreads - 1) / 2);
  }

  int prefix = lane;
  for (int distance = 1; distance < warpSize; distance *= 2) {
    const int before = __shfl_up(prefix, distance);
    if (lane >= distance) prefix += before;
  }
  OBSERVE(prefix, lane * (lane + 1) / 2);

  // The large numbers cancel first. Any other order of additions would lose ones.
  float rounded = lane % 8 == 0 ? large : lane % 8 == 4 ? -large : 1;
  for (int bit = 4; bit > 0; bit /= 2) rounded += __shfl_xor(rounded, bit, 8);
  OBSERVE(rounded, 6);
}

__global__ void in_step(Log log) {
  __shared__ int memory[kThreads], unmarked[kThreads];
  const int t = threadIdx.x;
  unmarked[t] = -t;
  OBSERVE(unmarked[t ^ (warpSize - 1)], -(t ^ (warpSize - 1)));
  memory[t] = t;
  __syncthreads();
  if (t < warpSize) {
    volatile int *sums = memory;
    for (int distance = warpSize; distance > 0; distance /= 2) sums[t] += sums[t + distance];
  }
  if (t == 0) OBSERVE(memory[0], kThreads * (kThreads - 1) / 2);
}

int main() {
  check_observations(by_shuffles, kThreads, 1e20f);
  check_observations(in_step, kThreads);
  return pass();
}
