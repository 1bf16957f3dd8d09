// Idle lanes pass on values that nothing has set, and drop the results. The tests that keep them idle must stay.
// FLAGS: -Wno-uninitialized -Wno-sometimes-uninitialized
// ALSO-FLAGS: -O0
#include "../warps/observations.h"

__device__ unsigned counters[2][8];

__device__ __noinline__ int twice(int value) { return 2 * value; }

__device__ void fetch(bool wanted, int *value, int *divisor) {
  if (wanted) *value = atomicAdd(&counters[blockIdx.x][3], 1), *divisor = *value + 1;
}

__device__ int read_if(bool wanted, const int &value) { return wanted ? value : -1; }

struct Pair {
  int first, second;
};

__global__ void idle_lanes(Log log, const int *nothing, int few) {
  const int t = threadIdx.x;
  unsigned *own = counters[blockIdx.x];

  int start;
  if (t % 32 == 0) start = atomicAdd(&own[0], 32);
  start = __shfl(start, 0, 32);

  int passed;
  if (t < few) passed = atomicAdd(&own[1], 1);
  passed = twice(passed);

  bool is_odd;
  if (t < few) is_odd = atomicAdd(&own[2], 1) % 2;
  const bool is_any_odd = __any(is_odd);

  int value, divisor;
  fetch(t < few, &value, &divisor);
  const int quotient = __shfl(1000 / divisor, 0);

  Pair pairs[4];
  for (Pair &pair : pairs)
    if (t < few) pair.second = atomicAdd(&own[4], 1);
  int sum = 0;
  for (const Pair &pair : pairs) sum += __shfl_xor(pair.second, 1);
  __syncthreads();

  OBSERVE(start % 32, 0);
  OBSERVE(own[0], 64);
  for (int index : {1, 2, 3}) OBSERVE(own[index], few);
  OBSERVE(own[4], 4 * few);
  OBSERVE(read_if(t > 100, nothing[t]), -1);
  if (t < few) OBSERVE(passed % 2 == 0 && is_any_odd && quotient >= 1000 / few && sum > 0, true);
}

int main() {
  check_observations(idle_lanes, 64, nullptr, 6);
  return pass();
}
