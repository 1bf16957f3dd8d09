// Kernels compute with long double as with double, as long as the host cannot reach the numbers.
#include <complex>

#include "check.h"

constexpr long double FACTORS[] = {0.5L, 1.5L};

__device__ __noinline__ long double sum(const long double *terms, int count) {
  return count ? *terms + sum(terms + 1, count - 1) : 0;
}

__global__ void compute(double *out, int one) {
  __shared__ long double shared[2];
  shared[threadIdx.x] = std::sqrt(16.0L * threadIdx.x);
  __syncthreads();
  const std::complex<long double> z(shared[one], FACTORS[one]);
  long double terms[4] = {z.real(), z.imag()};
  terms[one + 1] = 10;
  out[threadIdx.x] = sum(terms, one + 3);
}

int main() {
  double *out;
  CHECK(hipMallocManaged(&out, 2 * sizeof *out));
  compute<<<1, 2>>>(out, 1);
  CHECK(hipDeviceSynchronize());
  CHECK_EQ(out[0], 15.5);
  return pass();
}
