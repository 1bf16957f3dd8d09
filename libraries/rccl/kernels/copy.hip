#include <hip/hip_runtime.h>

#include "arguments.h"

static_assert(sizeof(uint4) == VECTOR_BYTES);

// A thread for each vector. The first few take the ragged ends too.
extern "C" __global__ void rccl_copy(CopyArguments a) {
  size_t thread = size_t(blockIdx.x) * blockDim.x + threadIdx.x;
  size_t vectors = (a.bytes - a.head) / VECTOR_BYTES, tail = a.head + vectors * VECTOR_BYTES + thread;
  if (thread < vectors) ((uint4 *)(a.to + a.head))[thread] = ((const uint4 *)(a.from + a.head))[thread];
  if (thread < a.head) a.to[thread] = a.from[thread];
  if (tail < a.bytes) a.to[tail] = a.from[tail];
}
