// The functions that -ffast-math replaces keep about a GPU's accuracy, and a sine and a cosine of one angle are right.
// FLAGS: -ffast-math
// ALSO-FLAGS: -fno-fast-math
#include <cmath>

#include "check.h"

constexpr int COUNT = 256;

template <class T, class Function>
__global__ void apply(T *results, Function function) {
  results[threadIdx.x] = function(T(threadIdx.x + 1) / 64);
}

template <class T, class Function>
void check_near(double tolerance, Function function) {
  T *results;
  CHECK(hipMallocManaged(&results, COUNT * sizeof(T)));
  apply<<<1, COUNT>>>(results, function);
  CHECK(hipDeviceSynchronize());
  for (int i = 0; i < COUNT; i++) {
    const double want = function(double(i + 1) / 64);
    if (!(fabs(results[i] - want) <= tolerance * fmax(1, fabs(want)))) CHECK_EQ_AT(i, results[i], want);
  }
  CHECK(hipFree(results));
}

// On the host, x is a double.
#define CHECK_FLOAT(...) check_near<float>(4e-6, [] __host__ __device__(auto x) { return __VA_ARGS__; })

int main() {
  CHECK_FLOAT(sqrtf(x) + x);
  CHECK_FLOAT(3 / (x + 1) + x / 7);
  CHECK_FLOAT(1 / sqrtf(x));
  CHECK_FLOAT(expf(x) + x);
  CHECK_FLOAT(exp2f(-x) + x);
  CHECK_FLOAT(exp10f(x / 2) + x);
  CHECK_FLOAT(logf(x) - x);
  CHECK_FLOAT(log2f(x) - x);
  CHECK_FLOAT(log10f(x) - x);
  CHECK_FLOAT(powf(x, x - 1));
  CHECK_FLOAT((x + 3) / powf(x * x, x / 4));
  CHECK_FLOAT(powf(-x, floorf(x)));
  CHECK_FLOAT(sinf(x) + 2 * cosf(x));
  check_near<double>(1e-13, [] __host__ __device__(double x) { return sin(x) + 2 * cos(x); });
  return pass();
}
