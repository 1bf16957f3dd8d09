// The host's rounding mode, flush-to-zero and traps reach neither kernels nor their builds, and calls leave them and
// the host's flags as they were.
// NOT-ON: lavapipe, which flushes denormals
#include <fenv.h>
#include <xmmintrin.h>

#include "check.h"
#include "fresh_builds.h"

constexpr int kCount = 4;
constexpr float kThird = 1.0f / 3, kDenormal = 1e-37f / 1024;

// Without a loop, it may run in the calling thread.
__global__ void divide_each(float *x) { x[threadIdx.x] /= x[kCount + threadIdx.x]; }

__global__ void divide_all(float *x, int count) {
  for (int i = 0; i < count; i++) x[i] /= x[kCount + i];
}

int main() {
  turn_caches_off();
  const float operands[2 * kCount] = {1, 1e-37f, 1, 0, 3, 1024, 0, 0};
  float results[2][kCount], *x;
  fesetround(FE_DOWNWARD);
  _mm_setcsr(_mm_getcsr() | 0x8040);
  feclearexcept(FE_ALL_EXCEPT);
  feenableexcept(FE_ALL_EXCEPT);
  const unsigned mode = _mm_getcsr();

  CHECK(hipMalloc(&x, sizeof operands));
  for (auto &result : results) {
    CHECK(hipMemcpy(x, operands, sizeof operands, hipMemcpyHostToDevice));
    &result == results ? divide_each<<<1, kCount>>>(x) : divide_all<<<1, 1>>>(x, kCount);
    CHECK(hipMemcpy(result, x, sizeof result, hipMemcpyDeviceToHost));
  }
  CHECK_EQ(_mm_getcsr(), mode);
  CHECK_EQ(fegetround(), FE_DOWNWARD);
  CHECK_EQ(fegetexcept(), FE_ALL_EXCEPT);

  fesetenv(FE_DFL_ENV);
  for (volatile float *result : results) {
    CHECK_EQ(float(result[0]), kThird);
    CHECK_EQ(float(result[1]), kDenormal);
    CHECK_THAT(__builtin_isinf(result[2]) && __builtin_isnan(result[3]));
  }
  return pass();
}
