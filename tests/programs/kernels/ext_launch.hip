// hipExtLaunchKernelGGL picks a template's instance by its arguments, converts them, and records its two events.
// It also leans on AMD's headers as programs do: for standard headers, and for overloads that take _Float16.
#include <hip/hip_ext.h>

static_assert(std::get<0>(std::make_tuple(std::array<char, 3>{}.size())) == 3);
static_assert(std::numeric_limits<short>::max() == 32767);

#include "check.h"

template <class T>
__global__ void power_plus_one(T *value, int exponent) {
  static_assert(std::is_same_v<decltype(pow(*value, exponent)), T>);
  static_assert(std::is_same_v<decltype(fma(*value, *value, *value)), T>);
  *value = fma(pow(*value, exponent), T(1), T(1));
}

int main() {
  _Float16 *value;
  hipEvent_t start, stop;
  CHECK(hipHostMalloc(&value, sizeof *value));
  CHECK(hipEventCreate(&start));
  CHECK(hipEventCreate(&stop));
  *value = 2;
  hipExtLaunchKernelGGL(power_plus_one, 1, 1, 0, nullptr, nullptr, nullptr, 0, value, 3);
  hipExtLaunchKernelGGL(power_plus_one<_Float16>, 1, 1, 0, nullptr, start, stop, 0, value, 2.0);
  CHECK(hipGetLastError());
  CHECK(hipEventSynchronize(stop));
  CHECK_EQ(*value, 82);

  float milliseconds = -1;
  CHECK(hipEventElapsedTime(&milliseconds, start, stop));
  CHECK_THAT(milliseconds >= 0);
  CHECK(hipEventDestroy(start));
  CHECK(hipEventDestroy(stop));
  CHECK(hipHostFree(value));
  return pass();
}
