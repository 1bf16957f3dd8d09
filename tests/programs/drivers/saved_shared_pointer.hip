// Intel's CPU runtime saves a pointer into shared memory across a barrier, and must not then miss the stores through
// it.
// ALSO-ENV: HIPSPV_SPECIALISE=0
#include "check.h"

__global__ void combine(unsigned *out, const unsigned *places) {
  __shared__ unsigned bits[64];
  // A loaded index cannot be worked out again after the barrier.
  const unsigned own = places[threadIdx.x];
  bits[own] = 1u << own;
  __syncthreads();
  for (unsigned step = 1; step < blockDim.x; step *= 2) {
    if (own % (2 * step) == 0 && own + step < blockDim.x) bits[own] |= bits[own + step];
    __syncthreads();
  }
  out[own] = bits[0];
}

int main() {
  unsigned *out, *places;
  CHECK(hipMallocManaged(&out, 128));
  CHECK(hipMallocManaged(&places, 128));
  for (unsigned i = 0; i < 32; i++) places[i] = i;
  for (unsigned threads : {12, 7, 16}) {
    combine<<<1, threads>>>(out, places);
    CHECK(hipDeviceSynchronize());
    for (unsigned i = 0; i < threads; i++) CHECK_EQ_AT(i, out[i], (1u << threads) - 1);
  }
  return pass();
}
