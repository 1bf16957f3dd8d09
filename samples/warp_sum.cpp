// Sums the first numbers: shuffles add up each warp, and one atomic per warp adds to a device variable.
#include <hip/hip_runtime.h>

#include "require.h"

__device__ unsigned total;

__global__ void sum_indices() {
  unsigned value = blockIdx.x * blockDim.x + threadIdx.x;
  for (int distance = warpSize / 2; distance > 0; distance /= 2) value += __shfl_down(value, distance);
  if (threadIdx.x % warpSize == 0) atomicAdd(&total, value);
}

int main() {
  const unsigned count = 1 << 16;
  sum_indices<<<count / 256, 256>>>();
  require(hipGetLastError());

  unsigned sum;
  require(hipMemcpyFromSymbol(&sum, HIP_SYMBOL(total), sizeof sum));
  printf("0 + 1 + ... + %u = %u\n", count - 1, sum);
  return verdict(sum != count / 2 * (count - 1));
}
