// All extern __shared__ declarations name one aligned block, sized per launch, that is
// apart from static shared memory and visible in callees at any depth.
#include <cstdint>

#include "check.h"

extern __shared__ int pool[];
extern __shared__ double pool_as_double[];

__device__ __attribute__((noinline)) void put(int at, int v) { pool[at] = v; }
__device__ __attribute__((noinline)) void put_upper(int at, int v) { put(at + blockDim.x, v); }
__device__ __attribute__((noinline)) int get(int at) {
  extern __shared__ int pool_again[];
  return pool_again[at];
}

__global__ void mirror(int *out) {
  __shared__ char marks[3];
  int t = threadIdx.x, n = blockDim.x;
  if (t < 3) marks[t] = (char)(t + 1);
  put_upper(t, t * 100);
  put(t, t + blockIdx.x);
  __syncthreads();
  int *o = out + 2 * (blockIdx.x * n + t);
  o[0] = get(n - 1 - t) + get(2 * n - 1 - t) + marks[t % 3] * 100000;
  o[1] = (int)(reinterpret_cast<uintptr_t>(pool_as_double) % alignof(double));
}

int main() {
  const int BLOCKS = 3, sizes[] = {8, 200, 33};
  int got[2 * BLOCKS * 200], *d;
  CHECK(hipMalloc((void **)&d, sizeof got));
  for (int n : sizes) {
    mirror<<<BLOCKS, n, 2 * n * sizeof(int)>>>(d);
    CHECK(hipGetLastError());
    CHECK(hipMemcpy(got, d, 2 * BLOCKS * n * sizeof(int), hipMemcpyDeviceToHost));
    for (int i = 0; i < BLOCKS * n; i++) {
      int t = i % n;
      CHECK_EQ_AT(i, got[2 * i], (n - 1 - t) * 101 + i / n + (t % 3 + 1) * 100000);
      CHECK_EQ_AT(i, got[2 * i + 1], 0);
    }
  }
  CHECK(hipFree(d));
  return pass();
}
