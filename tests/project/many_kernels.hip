// Launches many different kernels without waiting in between, and checks that they ran in order.
#include <hip/hip_runtime.h>

#include <cstdio>
#include <utility>

template <unsigned kStep>
__global__ void append(unsigned *digest) {
  *digest = *digest * 31 + __shfl(kStep, 0);
}

template <unsigned... kSteps>
bool run(unsigned *digest, std::integer_sequence<unsigned, kSteps...>) {
  unsigned want = 0, got;
  ((append<kSteps><<<1, 1>>>(digest), append<kSteps><<<1, 1>>>(digest), want = (want * 31 + kSteps) * 31 + kSteps),
   ...);
  return hipMemcpy(&got, digest, sizeof got, hipMemcpyDefault) == hipSuccess && got == want;
}

int main() {
  unsigned *digest;
  if (hipMalloc(&digest, sizeof *digest) != hipSuccess || hipMemset(digest, 0, sizeof *digest) != hipSuccess) return 1;
  return !run(digest, std::make_integer_sequence<unsigned, 100>());
}
