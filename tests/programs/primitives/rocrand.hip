// rocRAND's device API: Philox's published vector, skipping ahead, and the moments of the distributions.
// SLOW-ON: pocl system source separate
#include <hip/hip_runtime.h>
#include <rocrand/rocrand_kernel.h>

#include "primitives.h"

constexpr int threads = 64, draws = 256;

struct Results {
  uint4 philox;
  unsigned walked[threads], skipped[threads];
  float uniform[threads][draws], normal[threads][draws];
};

__global__ void draw(Results *out) {
  const unsigned t = threadIdx.x;
  rocrand_state_philox4x32_10 philox;
  rocrand_init(0, t, 0, &philox);
  uint4 first = rocrand4(&philox);
  if (t == 0) out->philox = first;
  for (float &x : out->normal[t]) x = rocrand_normal(&philox);

  rocrand_state_xorwow walking, skipping;
  rocrand_init(42, t, 0, &walking);
  skipping = walking;
  for (float &x : out->uniform[t]) x = rocrand_uniform(&walking);
  skipahead(draws, &skipping);
  out->walked[t] = rocrand(&walking);
  out->skipped[t] = rocrand(&skipping);
}

// The bounds are about five standard errors.
static void check_moments(const float (&samples)[threads][draws], double mean, double variance) {
  double sum = 0, squares = 0;
  for (auto &row : samples) {
    for (float x : row) sum += x - mean, squares += (x - mean) * (x - mean);
  }
  CHECK_THAT(fabs(sum / (threads * draws)) < 0.04 * sqrt(variance));
  CHECK_THAT(fabs(squares / (threads * draws) - variance) < 0.06 * variance);
}

int main() {
  Results *got = managed<Results>(1);
  draw<<<1, threads>>>(got);
  CHECK(hipDeviceSynchronize());
  // Random123's known answer for a counter and a key of zeros.
  CHECK_EQ(got->philox, make_uint4(0x6627e8d5, 0xe169c58d, 0xbc57ac4c, 0x9b00dbd8));
  for (int t = 0; t < threads; t++) CHECK_EQ_AT(t, got->skipped[t], got->walked[t]);
  check_moments(got->uniform, 0.5, 1.0 / 12);
  check_moments(got->normal, 0, 1);
  return pass();
}
