// -ftz=true flushes denormal floats as operands and as results. Copies and doubles keep them.
// FLAGS: -ftz=true
// ALSO-FLAGS: --use_fast_math -O0
// NOT-ON: lavapipe, which flushes denormals
#include <cuda_runtime.h>

#include "check.h"

__global__ void compute(unsigned *out, float small, float denormal, double tiny) {
  const float results[] = {small * -0.25f,
                           denormal * 0x1p100f,
                           small * 1.5f - small,
                           float(denormal > 0),
                           sqrtf(denormal),
                           float(small * 0.25),
                           denormal,
                           float(tiny / 2 > 0),
                           small * 2,
                           __fmaf_ieee_rn(denormal, 2, 0)};
  memcpy(out, results, sizeof results);
}

int main() {
  const unsigned wanted[] = {0x80000000, 0, 0, 0, 0, 0, 0x200, 0x3f800000, 0x1000000, 0x400};
  unsigned *out;
  CHECK(cudaMallocManaged(&out, sizeof wanted));
  compute<<<1, 1>>>(out, 0x1p-126f, 0x1p-140f, 0x1p-1022);
  CHECK(cudaDeviceSynchronize());
  for (int i = 0; i < 10; i++) CHECK_EQ_AT(i, out[i], wanted[i]);
  return pass();
}
