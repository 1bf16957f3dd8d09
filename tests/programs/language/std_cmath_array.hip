// <cmath> overloads (integer and mixed arguments, results through pointers), std::array,
// std::min, std::max and numeric_limits compile and give the host's answers in a kernel.
// FLAGS: -std=c++17
#include <algorithm>
#include <array>
#include <cmath>
#include <limits>

#include "check.h"

const int N = 20, KINDS = 12;
typedef std::array<double, KINDS> Row;

__host__ __device__ void evaluate(int t, const std::array<float, 3> &k, Row &out) {
  float x = k[t % 3] * (t + 1);
  int exponent;
  out[0] = std::sqrt(t + 1);
  out[1] = std::pow(x, 3);
  out[2] = std::frexp(x, &exponent);
  out[3] = std::ldexp(1.5, exponent);
  out[4] = std::modf(x * 1.0, &out[5]);
  out[6] = std::fmod(x, 2.f) + std::abs(x) + std::abs(5 - t);
  out[7] = std::atan2(x, 2.f) + std::hypot(x, 3.f);
  out[8] = std::erf(x / 16.0) + std::log1p(t * 1.0);
  out[9] = (double)std::lround(x);
  out[10] = std::max(std::min(x, 4.f), -4.f);
  float maybe = t % 2 ? std::numeric_limits<float>::infinity() : x;
  out[11] = (std::isinf(maybe) ? 1 : 0) + (std::isnan(maybe - maybe) ? 2 : 0) + (std::signbit(x) ? 4 : 0);
}
__global__ void evaluate_all(std::array<float, 3> k, Row *rows) { evaluate(threadIdx.x, k, rows[threadIdx.x]); }

int main() {
  const std::array<float, 3> k = {0.5f, -1.25f, 0.375f};
  Row got[N], want, *d;
  CHECK(hipMalloc((void **)&d, sizeof got));
  evaluate_all<<<1, N>>>(k, d);
  CHECK(hipGetLastError());
  CHECK(hipMemcpy(got, d, sizeof got, hipMemcpyDeviceToHost));
  for (int t = 0; t < N; t++) {
    evaluate(t, k, want);
    for (int i = 0; i < KINDS; i++)
      if (!(std::fabs(got[t][i] - want[i]) <= 1e-5 * (1 + std::fabs(want[i])))) {
        printf("thread %d, result %d: got %.9g, want %.9g\n", t, i, got[t][i], want[i]);
        return 1;
      }
  }
  CHECK(hipFree(d));
  return pass();
}
