// A CPU traps on division by zero, also in the lane of a thread that did not take the branch. A GPU never does.
#include <cstdint>
#include <limits>

#include "check.h"

constexpr int THREADS = 64;

template <class T>
__host__ __device__ T quotients(T x, T divisor, int rounds) {
  for (int i = 0; i < rounds; i++) {
    // Within the branch, this sum cannot wrap to zero.
    const T next = divisor + 1;
    x += divisor;
    divisor = next == 0 || next == T(-1) ? x : T(x / next);
  }
  return x ^ divisor;
}

// The results of the last two divisions are not defined, so they are not checked.
template <class T>
__global__ void divide(T *out, const T *divisors, int rounds, T least) {
  const int t = threadIdx.x;
  out[t] = quotients<T>(100 + t, divisors[t], rounds);
  out[THREADS + t] = T(least / divisors[t]) + T(least % T(divisors[t] - 1));
}

template <class T>
void check_type() {
  T *out, *divisors;
  CHECK(hipMallocManaged(&out, 2 * THREADS * sizeof(T)));
  CHECK(hipMallocManaged(&divisors, THREADS * sizeof(T)));
  for (int t = 0; t < THREADS; t++) divisors[t] = t % 7 - 1;
  divide<T><<<1, THREADS>>>(out, divisors, 3, std::numeric_limits<T>::min() + std::is_unsigned_v<T>);
  CHECK(hipDeviceSynchronize());
  for (int t = 0; t < THREADS; t++) CHECK_EQ_AT(t, out[t], quotients<T>(100 + t, divisors[t], 3));
}

int main() {
  check_type<uint8_t>();
  check_type<int8_t>();
  check_type<uint16_t>();
  check_type<int16_t>();
  check_type<unsigned>();
  check_type<int>();
  check_type<uint64_t>();
  check_type<int64_t>();
  return pass();
}
