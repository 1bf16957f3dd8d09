// A block may use 64 KB of shared memory on every device, and all that the device reports, beside warp operations.
#include <algorithm>
#include <vector>

#include "check.h"

constexpr int THREADS = 64, BLOCKS = 300, LEAST = 64 << 10;

__device__ int reversed_sum(int *words, int count) {
  for (int i = threadIdx.x; i < count; i += THREADS) words[i] = i + blockIdx.x;
  __syncthreads();
  int sum = 0;
  for (int i = threadIdx.x; i < count; i += THREADS) sum += words[count - 1 - i] ^ i;
  __syncthreads();
  return sum;
}

__device__ void add_up(int *out, int *word, int sum) {
  for (int step = warpSize / 2; step > 0; step /= 2) sum += __shfl_xor(sum, step);
  if (threadIdx.x == 0) *word = 0;
  __syncthreads();
  if (threadIdx.x % warpSize == 0) atomicAdd(word, sum);
  __syncthreads();
  if (threadIdx.x == 1) out[blockIdx.x] = *word;
}

__global__ void with_static(int *out) {
  __shared__ int words[LEAST / 4];
  add_up(out, words, reversed_sum(words, LEAST / 4));
}

__global__ void with_both(int *out, int count) {
  __shared__ int fixed[256];
  extern __shared__ int dynamic[];
  fixed[threadIdx.x] = 1;
  int sum = reversed_sum(dynamic, count);
  add_up(out, &fixed[255], sum * fixed[THREADS - 1 - threadIdx.x]);
}

void expect(int *out, int count) {
  std::vector<int> got(BLOCKS);
  CHECK(hipGetLastError());
  CHECK(hipMemcpy(got.data(), out, BLOCKS * sizeof(int), hipMemcpyDefault));
  for (int block = 0; block < BLOCKS; block += 13) {
    unsigned sum = 0;
    for (int i = 0; i < count; i++) sum += (count - 1 - i + block) ^ i;
    CHECK_EQ_AT(block, got[block], int(sum));
  }
}

int main() {
  hipDeviceProp_t device;
  CHECK(hipGetDeviceProperties(&device, 0));
  CHECK_THAT(device.sharedMemPerBlock >= LEAST && device.sharedMemPerBlockOptin >= device.sharedMemPerBlock);
  int *out;
  CHECK(hipMalloc(&out, BLOCKS * sizeof(int)));
  with_static<<<BLOCKS, THREADS>>>(out);
  expect(out, LEAST / 4);

  int most = std::min<size_t>(device.sharedMemPerBlockOptin, 256 << 10) - 1024;
  CHECK(hipFuncSetAttribute((void *)with_both, hipFuncAttributeMaxDynamicSharedMemorySize, most));
  for (int bytes : {256, LEAST - 1024, most * 3 / 4, most, 512}) {
    with_both<<<BLOCKS, THREADS, bytes>>>(out, bytes / 4);
    expect(out, bytes / 4);
  }
  return pass();
}
