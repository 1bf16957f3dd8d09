// In 2-D and 3-D blocks a warp is 32 consecutive threads in x-then-y-then-z order,
// whatever the row length, for shuffles (with a width, and of 64 bits) and ballots.
#include "check.h"

const int N = 96, KINDS = 6;

__global__ void exchange(long long *out) {
  const unsigned long long all = 0xffffffffULL;
  int id = threadIdx.x + blockDim.x * (threadIdx.y + blockDim.y * threadIdx.z);
  long long *o = out + (blockIdx.x * N + id) * KINDS;
  o[0] = __shfl_sync(all, id, 31 - id % 32);
  o[1] = __shfl_xor_sync(all, id * 0x100000001LL, 21);
  o[2] = __shfl_down_sync(all, id, 3, 8);
  o[3] = (long long)__shfl_up_sync(all, (float)id, 5, 16);
  o[4] = __shfl_sync(all, id, 6, 4);
  o[5] = (long long)__ballot_sync(all, threadIdx.y % 2 == 1);
}

int main() {
  const dim3 shapes[] = {dim3(96), dim3(16, 6), dim3(12, 8), dim3(48, 2), dim3(3, 4, 8), dim3(1, 96)};
  long long got[2 * N * KINDS], *d;
  CHECK(hipMalloc((void **)&d, sizeof got));
  for (const dim3 &s : shapes) {
    exchange<<<2, s>>>(d);
    CHECK(hipGetLastError());
    CHECK(hipMemcpy(got, d, sizeof got, hipMemcpyDeviceToHost));
    for (int i = 0; i < 2 * N; i++) {
      int id = i % N, first = id / 32 * 32;
      long long odd_rows = 0;
      for (int l = 0; l < 32; l++) odd_rows |= (long long)((first + l) / s.x % s.y % 2) << l;
      const long long want[KINDS] = {first + 31 - id % 32,     (id ^ 21) * 0x100000001LL,
                                     id % 8 < 5 ? id + 3 : id, id % 16 >= 5 ? id - 5 : id,
                                     id / 4 * 4 + 2,           odd_rows};
      for (int k = 0; k < KINDS; k++) CHECK_EQ_AT(i * KINDS + k, got[i * KINDS + k], want[k]);
    }
  }
  CHECK(hipFree(d));
  return pass();
}
