// Kernels that need different amounts of help with their warps and barriers: see main.rs.
#include <hip/hip_runtime.h>

extern "C" __global__ void uniform_barriers(int *sums, const int *in, int count) {
  __shared__ int partial[256];
  if (blockIdx.x >= count) return;
  partial[threadIdx.x] = in[blockIdx.x * blockDim.x + threadIdx.x];
  for (int half = blockDim.x / 2; half > 0; half /= 2) {
    __syncthreads();
    if (threadIdx.x < half) partial[threadIdx.x] += partial[threadIdx.x + half];
  }
  if (threadIdx.x == 0) sums[blockIdx.x] = partial[0];
}

extern "C" __global__ void own_scratch(int *numbers, int count) {
  __shared__ int scratch[8][256];
  for (int i = 0; i < count; i++) scratch[i][threadIdx.x] = numbers[i * 256 + threadIdx.x];
  numbers[threadIdx.x] = scratch[numbers[threadIdx.x] % 8][threadIdx.x];
}

extern "C" __global__ void others_scratch(int *numbers, int count) {
  __shared__ int scratch[256];
  scratch[threadIdx.x] = numbers[threadIdx.x];
  for (int i = 0; i < count; i++) numbers[threadIdx.x] += scratch[threadIdx.x / 32 * 32 + i];
}

extern "C" __global__ void early_return(int *numbers, int count) {
  if (threadIdx.x >= count) return;
  int next = numbers[threadIdx.x + 1];
  __syncthreads();
  numbers[threadIdx.x] = next;
}

extern "C" __global__ void warp_sums(int *numbers) {
  int sum = numbers[threadIdx.x];
  for (int distance = warpSize / 2; distance > 0; distance /= 2) sum += __shfl_down(sum, distance);
  if (threadIdx.x % warpSize == 0) numbers[threadIdx.x] = sum;
}

extern "C" __global__ void many_sums(int *numbers) {
#pragma unroll
  for (int row = 0; row < 50; row++) {
    int sum = numbers[row * 256 + threadIdx.x];
    for (int distance = warpSize / 2; distance > 0; distance /= 2) sum += __shfl_xor(sum, distance);
    numbers[row * 256 + threadIdx.x] = sum;
  }
}

extern "C" __global__ void two_barriers(int *numbers) {
  if (threadIdx.x < warpSize) {
    atomicAdd(numbers, 1);
    __syncthreads();
  } else {
    __syncthreads();
    numbers[threadIdx.x] = numbers[0];
  }
}
