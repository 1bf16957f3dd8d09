// Prints the seconds that the first launch of an unrolled kernel takes. Build with -DKERNEL=NAME -DSTEPS=COUNT.
#include <hip/hip_runtime.h>

#include <chrono>
#include <cstdio>

constexpr int kBlock = 64;

// Each leaves STEPS rows, whose first element is 32.
__global__ void reductions(float *rows) {
#pragma unroll
  for (int row = 0; row < STEPS; row++) {
    float sum = rows[row * kBlock + threadIdx.x] + 1;
#pragma unroll
    for (int offset = 16; offset; offset /= 2) sum += __shfl_xor(sum, offset, 32);
    if (threadIdx.x % 32 == 0) rows[row * kBlock + threadIdx.x] = sum;
  }
}

__global__ void barriers(float *rows) {
  __shared__ float passed[2][kBlock];
#pragma unroll
  for (int row = 0; row < STEPS; row++) {
    passed[row % 2][threadIdx.x] = rows[row * kBlock + threadIdx.x] + threadIdx.x;
    __syncthreads();
    rows[row * kBlock + threadIdx.x] = passed[row % 2][threadIdx.x ^ 32];
  }
}

int main() {
  float *rows, last = 0;
  if (hipMalloc(&rows, STEPS * kBlock * sizeof *rows) || hipMemset(rows, 0, STEPS * kBlock * sizeof *rows)) return 1;
  auto start = std::chrono::steady_clock::now();
  KERNEL<<<1, kBlock>>>(rows);
  if (hipMemcpy(&last, rows + (STEPS - 1) * kBlock, sizeof last, hipMemcpyDefault)) return 1;
  printf("%.3f\n", std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count());
  // A simulated GPU runs no kernel.
  return last != 32 && !getenv("CHECK_CALLS_ONLY");
}
