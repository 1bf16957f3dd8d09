#include "threads.h"

#define KERNEL(name, ...)                                                                                          \
  extern "C" __global__ __launch_bounds__(256) void name(Work work) {                                              \
    if (unsigned thread = blockIdx.x * blockDim.x + threadIdx.x; thread < work.threads) __VA_ARGS__(work, thread); \
  }
KERNELS(KERNEL)
