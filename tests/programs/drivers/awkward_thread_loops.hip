// Kernels that are hard to put in loops over threads. Each also reads back its strided stores, which PoCL's own
// loops get wrong.
// NOT-ON: zink, which has no room for such arrays
// NOT-ON: neo, which has none either
#include "check.h"

constexpr int kThreads = 256;

__device__ void chain(long *out, const long *same, long first) {
  const unsigned i = threadIdx.x;
  out[3 * i] = first;
  out[3 * i + 1] = same[3 * i] + 1;
  out[3 * i + 2] = same[3 * i + 1] + 1;
}

template <int kLength>
__global__ void private_array(long *out, const long *same, int zero) {
  int table[kLength];
  for (int i = zero; i < kLength; i++) table[i] = i + threadIdx.x;
  __syncthreads();
  chain(out, same, table[kLength - 1 + zero] - (kLength - 1));
}

__global__ void saved_pointers(long *out, const long *same, int zero) {
  __shared__ int first[kThreads], second[kThreads];
  int own[8], other[8];
  int *slot = first + threadIdx.x, *cell = own + zero;
  for (int round = zero; round < threadIdx.x % 4; round++) {
    slot = (round % 2 ? first : second) + threadIdx.x;
    cell = (round % 2 ? own : other) + round;
  }
  *slot = threadIdx.x, *cell = 7;
  __syncthreads();
  chain(out, same, *(volatile int *)slot + *(volatile int *)cell - 7);
}

__device__ __noinline__ long slow_index(int zero) {
  long index = threadIdx.x;
#pragma unroll
  for (int step = 1; step < 64; step++) index += zero * (index ^ step) / (step + zero);
  return index;
}

__global__ void index_in_callee(long *out, const long *same, int zero) {
  chain(out, same, slow_index(zero) + slow_index(zero * 3) - threadIdx.x);
}

__global__ void endless_loop(long *out, const long *same, int zero) {
  if (zero)
    for (;;) atomicAdd((unsigned long long *)out, 1);
  chain(out, same, threadIdx.x);
}

int main() {
  long *data;
  CHECK(hipMallocManaged(&data, 3 * kThreads * sizeof *data));
  for (auto kernel : {private_array<300>, private_array<32768>, saved_pointers, index_in_callee, endless_loop}) {
    for (int i = 0; i < 3 * kThreads; i++) data[i] = -1;
    kernel<<<1, kThreads>>>(data, data, 0);
    CHECK(hipGetLastError());
    CHECK(hipDeviceSynchronize());
    for (int i = 0; i < 3 * kThreads; i++) CHECK_EQ_AT(i, data[i], i / 3 + i % 3);
  }
  return pass();
}
