// Drivers take 0 / x and -0 for zero, drop fabs where they misjudge a sign, and forget that it may be NaN.
// FLAGS: -ffp-contract=off
// ALSO-FLAGS: -O0
#include <cmath>

#include "check.h"

constexpr int FORMS = 12;

// Each form has an operand of its own, so that they share no instruction.
template <class T>
__host__ __device__ void forms(T *out, const T *x) {
  out[0] = 0 / x[0];
  out[1] = T(-0.0) / x[1];
  out[2] = 0 / T((unsigned char)(x[2] > 1)) * 2;
  out[3] = fabs(x[3] * 0);
  out[4] = fabs(sqrt(x[4]));
  out[5] = fabs(sqrt(x[5])) / (x[5] - 1);
  out[6] = ceil(fabs((x[6] - 2) / T(0)));
  out[7] = fabs(x[7] * 0) - 0 * -x[7];
  out[8] = (x[8] > 0 ? 1 : T(-0.0)) / (x[8] * 3);
  out[9] = x[9] > 0 ? 1 : T(-0.0);
  out[10] = fabs(x[10]) >= -2 ? 3 : 7;
  out[11] = fabs(x[11]) - 1 > -2 ? 3 : 7;
}

template <class T>
__global__ void run(T *out, const T *in) {
  forms(out + threadIdx.x * FORMS, in + threadIdx.x * FORMS);
}

template <class T>
void check_type() {
  const T values[] = {0, -0.0, 4, -4, INFINITY, -INFINITY, NAN};
  constexpr int THREADS = std::size(values);
  T *out, *in, expected[FORMS];
  CHECK(hipMallocManaged(&out, THREADS * FORMS * sizeof(T)));
  CHECK(hipMallocManaged(&in, THREADS * FORMS * sizeof(T)));
  for (int i = 0; i < THREADS * FORMS; i++) in[i] = values[i / FORMS];
  run<<<1, THREADS>>>(out, in);
  CHECK(hipDeviceSynchronize());
  for (int i = 0; i < THREADS * FORMS; i++) {
    forms(expected, in + i / FORMS * FORMS);
    const T want = expected[i % FORMS];
    CHECK_EQ_AT(i, isnan(want) ? isnan(out[i]) : out[i] == want && signbit(out[i]) == signbit(want), true);
  }
}

int main() {
  check_type<float>();
  check_type<double>();
  return pass();
}
