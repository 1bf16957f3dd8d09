// Threads that have returned, as whole warps or parts of one, before or between barriers,
// are not waited for by __syncthreads, and the rest still exchange data correctly.
// ALSO-FLAGS: -mwavefrontsize64
// ALSO-ENV: HIPSPV_WARP_TIER=native
// ALSO-ENV: HIPSPV_WARP_TIER=predicated
// ALSO-ENV: HIPSPV_WARP_TIER=state-machine
#include "check.h"

const int BLOCK = 128, N = 2 * BLOCK + 41;

__global__ void rotate_then_sum(int *rotated, int *sums, int n) {
  __shared__ int tile[BLOCK];
  int t = threadIdx.x, base = blockIdx.x * BLOCK;
  if (base + t >= n) return;
  int live = n - base < BLOCK ? n - base : BLOCK;
  tile[t] = (base + t) * 3 + 1;
  __syncthreads();
  rotated[base + t] = tile[(t + 37) % live];
  __syncthreads();
  while (live > 1) {
    int keep = (live + 1) / 2;
    if (t >= keep) return;
    if (t + keep < live) tile[t] += tile[t + keep];
    live = keep;
    __syncthreads();
  }
  sums[blockIdx.x] = tile[0];
}

int main() {
  int got[3 * BLOCK + 3], *d;
  CHECK(hipMalloc((void **)&d, sizeof got));
  CHECK(hipMemset(d, 0, sizeof got));
  rotate_then_sum<<<3, BLOCK>>>(d, d + 3 * BLOCK, N);
  CHECK(hipGetLastError());
  CHECK(hipMemcpy(got, d, sizeof got, hipMemcpyDeviceToHost));
  for (int b = 0; b < 3; b++) {
    int base = b * BLOCK, live = N - base < BLOCK ? N - base : BLOCK, sum = 0;
    for (int t = 0; t < BLOCK; t++) {
      CHECK_EQ_AT(base + t, got[base + t], t < live ? (base + (t + 37) % live) * 3 + 1 : 0);
      if (t < live) sum += (base + t) * 3 + 1;
    }
    CHECK_EQ_AT(b, got[3 * BLOCK + b], sum);
  }
  CHECK(hipFree(d));
  return pass();
}
