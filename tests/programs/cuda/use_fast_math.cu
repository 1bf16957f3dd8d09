// --use_fast_math only approximates operations on floats. It keeps their order, signed zeros, NaN, and all about
// doubles. The host compiler's fast math stays on the host.
// FLAGS: --use_fast_math
// ALSO-FLAGS: -Xcompiler -Ofast,-fno-finite-math-only
#include <cuda_runtime.h>

#include "check.h"

#if defined(__CUDA_ARCH__) && defined(__FAST_MATH__)
#error Device code has the host's fast math.
#endif

__global__ void compute(double *out, float term, float zero, double x) {
  float sum = 0, lost = 0;
  for (int i = 0; i < 10000; i++) {
    const float y = term - lost, t = sum + y;
    lost = (t - sum) - y;
    sum = t;
  }
  out[0] = sum;
  out[1] = (x + 0x1.8p52) - 0x1.8p52;
  out[2] = (x + 2.3) / 3;
  out[3] = signbit(-zero + 0.0f);
  out[4] = isnan(zero * INFINITY);
  out[5] = exp(x);
}

int main() {
  double *out;
  CHECK(cudaMallocManaged(&out, 6 * sizeof *out));
  compute<<<1, 1>>>(out, 0.1f, 0, 2.7);
  CHECK(cudaDeviceSynchronize());
  const double wanted[] = {1000, 3, 0x1.aaaaaaaaaaaabp0, 0, 1};
  for (int i = 0; i < 5; i++) CHECK_EQ_AT(i, out[i], wanted[i]);
  CHECK_THAT(fabs(out[5] - 14.879731724872837) < 1e-14);
  return pass();
}
