// A table that may be null is read in a branch, and its entry is kept across a barrier. Rows of 64 threads get our
// loops over threads on a CPU, and rows of 60 the driver's.
// ALSO-ENV: HIPSPV_SPECIALISE=0
#include "check.h"

constexpr int kBlocks = 2, kRounds = 3;

__global__ void gather(int *out, const int *__restrict__ bounds, const int *__restrict__ ids, int rounds) {
  __shared__ int picked[64];
  int t = threadIdx.x, first = 0, count = rounds;
  picked[t] = t;
  __syncthreads();
  if (ids) {
    first = bounds[blockIdx.x], count = bounds[blockIdx.x + 1] - first;
    if (count == 0) return;
    picked[t] = ids[first + t];
    __syncthreads();
  }
  out += blockIdx.x * blockDim.x + t;
  for (int round = 0; round < rounds; round++) {
    *out += picked[t ^ round] + first;
    __syncthreads();
  }
  if (t < count) *out += 1000;
}

int main() {
  int *out, *bounds, *ids;
  CHECK(hipMallocManaged(&out, kBlocks * 64 * sizeof *out));
  CHECK(hipMallocManaged(&bounds, (kBlocks + 1) * sizeof *bounds));
  CHECK(hipMallocManaged(&ids, 128 * sizeof *ids));
  for (int block = 0; block <= kBlocks; block++) bounds[block] = 5 * block;
  for (int i = 0; i < 128; i++) ids[i] = 7 * i;
  for (int threads : {64, 60}) {
    for (bool has_table : {false, true}) {
      for (int i = 0; i < kBlocks * threads; i++) out[i] = 0;
      gather<<<kBlocks, threads>>>(out, has_table ? bounds : nullptr, has_table ? ids : nullptr, kRounds);
      CHECK(hipDeviceSynchronize());
      for (int i = 0; i < kBlocks * threads; i++) {
        int t = i % threads, first = has_table ? bounds[i / threads] : 0,
            want = t < (has_table ? 5 : kRounds) ? 1000 : 0;
        for (int round = 0; round < kRounds; round++)
          want += (has_table ? ids[first + (t ^ round)] : t ^ round) + first;
        CHECK_EQ_AT(i, out[i], want);
      }
    }
  }
  return pass();
}
