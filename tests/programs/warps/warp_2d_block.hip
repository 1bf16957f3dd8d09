// In 2-D and 3-D blocks a warp is a run of consecutive threads in x-then-y-then-z order,
// whatever the row length, for shuffles (with a width, and of 64 bits) and ballots.
// ALSO-FLAGS: -mwavefrontsize64
// ALSO-ENV: HIPSPV_WARP_TIER=native
// ALSO-ENV: HIPSPV_WARP_TIER=predicated
// ALSO-ENV: HIPSPV_WARP_TIER=state-machine
#include "check.h"

const int N = 3 * warpSize, KINDS = 6;

__global__ void exchange(long long *out) {
  const unsigned long long all = ~0ULL;
  int id = threadIdx.x + blockDim.x * (threadIdx.y + blockDim.y * threadIdx.z);
  long long *o = out + (blockIdx.x * N + id) * KINDS;
  o[0] = __shfl_sync(all, id, warpSize - 1 - id % warpSize);
  o[1] = __shfl_xor_sync(all, id * 0x100000001LL, 21);
  o[2] = __shfl_down_sync(all, id, 3, 8);
  o[3] = (long long)__shfl_up_sync(all, (float)id, 5, 16);
  o[4] = __shfl_sync(all, id, 6, 4);
  o[5] = (long long)__ballot_sync(all, threadIdx.y % 2 == 1);
}

int main() {
  const dim3 shapes[] = {dim3(warpSize, 3), dim3(N / 2, 2), dim3(3, 4, N / 12)};
  long long got[2 * N * KINDS], *d;
  CHECK(hipMalloc((void **)&d, sizeof got));
  for (const dim3 &s : shapes) {
    exchange<<<2, s>>>(d);
    CHECK(hipGetLastError());
    CHECK(hipMemcpy(got, d, sizeof got, hipMemcpyDeviceToHost));
    for (int i = 0; i < 2 * N; i++) {
      int id = i % N, first = id / warpSize * warpSize;
      long long odd_rows = 0;
      for (int l = 0; l < warpSize; l++) odd_rows |= (long long)((first + l) / s.x % s.y % 2) << l;
      const long long want[KINDS] = {id ^ (warpSize - 1),      (id ^ 21) * 0x100000001LL,
                                     id % 8 < 5 ? id + 3 : id, id % 16 >= 5 ? id - 5 : id,
                                     id / 4 * 4 + 2,           odd_rows};
      for (int k = 0; k < KINDS; k++) CHECK_EQ_AT(i * KINDS + k, got[i * KINDS + k], want[k]);
    }
  }
  CHECK(hipFree(d));
  return pass();
}
