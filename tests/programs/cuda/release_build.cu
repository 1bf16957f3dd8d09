// What the builds of applications do: libcu++ with assertions off and then on again, CUDA's own function for
// them, and NVML named but not used.
// FLAGS: -DNDEBUG -lnvidia-ml
// SLOW-ON: mesa zink pocl system source separate radeonsi neo
#include <cuda/std/limits>

#undef NDEBUG
#include <cassert>

#include "expect.h"

__host__ __device__ int below_the_top(int by) {
  assert(by > 0);
  return cuda::std::numeric_limits<short>::max() - by;
}

extern "C" {
[[noreturn]] __device__ void __assertfail(const void *, const void *, unsigned, const void *, size_t);
}

__global__ void store(int *out, int by) {
  if (by > 7) __assertfail("by <= 7", "", 0, "", sizeof(char));
  *out = below_the_top(by);
}

int main() {
  int *out;
  SUCCEEDS(cudaMallocManaged(&out, sizeof *out));
  store<<<1, 1>>>(out, 7);
  SUCCEEDS(cudaDeviceSynchronize());
  EXPECT(*out == below_the_top(7));

  // Libraries hold a kernel's launch bounds against this.
  cudaDeviceProp device;
  SUCCEEDS(cudaGetDeviceProperties(&device, 0));
  EXPECT(device.maxBlocksPerMultiProcessor >= 16);

  store<<<1, 1>>>(out, 8);
  EXPECT(cudaDeviceSynchronize() == cudaErrorAssert);
  puts("PASS");
}
