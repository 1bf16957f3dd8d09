// Without optimisation and with debug information, a kernel still handles struct returns,
// references into any memory space, barriers in callees, atomics and library maths.
// FLAGS: -O0 -g
#include <cmath>
#include <cstring>

#include "check.h"

const int N = 64;
__constant__ int offsets[4] = {10, 20, 30, 40};

struct Range {
  int low, high;
  bool valid;
  __host__ __device__ Range widened(int by) const { return Range{low - by, high + by, valid && by > 0}; }
};
template <class T>
__device__ void add_to(T &target, const T &amount) {
  target += amount;
}
__device__ int neighbour(int *tile, int value) {
  tile[threadIdx.x] = value;
  __syncthreads();
  return tile[(threadIdx.x + 1) % N];
}

__global__ void plain(Range start, int *out) {
  __shared__ int tile[N], slot[N];
  const int t = threadIdx.x, primes[3] = {2, 3, 5};
  Range r = start.widened(t);
  int own = r.valid ? r.high - r.low : -1;
  auto bump = [&own](int by) { own += by; };
  bump(primes[t % 3]);
  memcpy(&own, &t, 0);
  add_to(own, offsets[t % 4]);
  slot[t] = (int)lrintf(sqrtf((float)(t * t)));
  add_to(slot[t], own);
  add_to(out[t], neighbour(tile, slot[t]));
  atomicAdd(&out[N], __popc(t));
}

int main() {
  const int primes[3] = {2, 3, 5};
  int got[N + 1], *d;
  CHECK(hipMalloc((void **)&d, sizeof got));
  CHECK(hipMemset(d, 0, sizeof got));
  Range start = {3, 9, true};
  plain<<<1, N>>>(start, d);
  CHECK(hipGetLastError());
  CHECK(hipMemcpy(got, d, sizeof got, hipMemcpyDeviceToHost));
  for (int i = 0; i < N; i++) {
    int t = (i + 1) % N;
    CHECK_EQ_AT(i, got[i], (t ? 6 + 2 * t : -1) + primes[t % 3] + 10 * (t % 4 + 1) + t);
  }
  CHECK_EQ(got[N], 6 * N / 2);
  CHECK(hipFree(d));
  return pass();
}
