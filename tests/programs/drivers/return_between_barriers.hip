// Intel's vectoriser must not take the threads beside those that have returned for returned too.
// ALSO-ENV: HIPSPV_SPECIALISE=0
#include "check.h"

__global__ void scan_and_leave(unsigned *out, int rounds) {
  __shared__ unsigned sums[64];
  const unsigned t = (threadIdx.z * blockDim.y + threadIdx.y) * blockDim.x + threadIdx.x;
  const unsigned count = blockDim.x * blockDim.y * blockDim.z;
  unsigned sum = 0, ending = 4;
  sums[t] = t;
  __syncthreads();
  for (int round = 0; round < rounds % 4; round++) {
    sums[t] = sum + t;
    __syncthreads();
    for (unsigned step = 1; step < count; step *= 2) {
      const unsigned before = t >= step ? sums[t - step] : 0;
      __syncthreads();
      sums[t] += before;
      __syncthreads();
    }
    sum += sums[t / 2];
    __syncthreads();
    if (threadIdx.x < 5) {
      ending = 1;
      break;
    }
  }
  // Keeps it a number, as when C++ leaves a scope by several ways.
  asm("" : "+r"(ending));
  if (ending != 4) return;
  sums[t] = sum + t;
  __syncthreads();
  sum += sums[0];
  __syncthreads();
  out[blockIdx.x * blockDim.x + threadIdx.x] = sum;
}

int main() {
  unsigned *out;
  CHECK(hipMallocManaged(&out, 64 * sizeof *out));
  CHECK(hipMemset(out, 0, 64 * sizeof *out));
  scan_and_leave<<<1, 64>>>(out, 1);
  CHECK(hipDeviceSynchronize());
  for (unsigned t = 0; t < 64; t++) CHECK_EQ_AT(t, out[t], t < 5 ? 0 : t / 2 * (t / 2 + 1) / 2);
  return pass();
}
