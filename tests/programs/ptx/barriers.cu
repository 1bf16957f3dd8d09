// Barriers that only some warps of a block take part in, and the classes around mbarrier and cp.async.
// FLAGS: -arch=sm_80
// SLOW-ON: pocl system source neo
#include <cuda_pipeline.h>

#include "check.h"

__device__ void sync(unsigned barrier, unsigned threads) {
  asm volatile("bar.sync %0, %1;" ::"r"(barrier), "r"(threads) : "memory");
}
__device__ void arrive(unsigned barrier, unsigned threads) {
  asm volatile("barrier.cta.arrive.aligned %0, %1;" ::"r"(barrier), "r"(threads) : "memory");
}

constexpr int kRounds = 20;

// The last warp feeds the first two through one buffer, and the third does something else.
__global__ void produceAndConsume(int *sums) {
  __shared__ int buffer[32];
  const int t = threadIdx.x, warp = t / 32;
  int sum = 0;
  if (warp == 3) {
    for (int round = 0; round < kRounds; round++) {
      buffer[t % 32] = round * 100 + t % 32;
      arrive(1, 96);
      sync(2, 96);
    }
  } else if (warp < 2) {
    for (int round = 0; round < kRounds; round++) {
      sync(1, 96);
      sum += buffer[31 - t % 32];
      arrive(2, 96);
    }
  }
  __syncthreads();
  sums[blockIdx.x * 128 + t] = warp == 2 ? buffer[0] : sum;
}

// Each half of the block has a barrier of its own, and the last warp is partial.
__global__ void voteByHalves(int *out) {
  const unsigned t = threadIdx.x, barrier = 3 + t / 64;
  unsigned count, all, any;
  asm volatile(
      "{ .reg .pred p, q; setp.ne.u32 p, %4, 0; bar.red.popc.u32 %0, %3, 64, p;"
      "setp.ne.u32 p, %5, 0; bar.red.and.pred q, %3, 64, p; selp.u32 %1, 1, 0, q;"
      "bar.red.or.pred q, %3, 64, !p; selp.u32 %2, 1, 0, q; }"
      : "=r"(count), "=r"(all), "=r"(any)
      : "r"(barrier), "r"(t % 3), "r"(unsigned(t != 70))
      : "memory");
  out[t] = count * 100 + all * 10 + any;
}

__global__ void reverseByClasses(int *values) {
  using namespace nvcuda::experimental;
  __shared__ awbarrier barrier;
  __shared__ int copy[64][2];
  if (threadIdx.x == 0) init(&barrier, 64);
  __syncthreads();
  pipeline pipe;
  memcpy_async(segment<2>(copy[threadIdx.x]), segment<1>(static_cast<const int *>(values + 2 * threadIdx.x)), pipe);
  pipe.arrive_on(barrier);
  barrier.arrive_and_wait();
  values[threadIdx.x] = copy[63 - threadIdx.x][0] + copy[63 - threadIdx.x][1];
}

int main() {
  int *out;
  CHECK(cudaMallocManaged(&out, 3 * 128 * sizeof *out));
  produceAndConsume<<<3, 128>>>(out);
  CHECK(cudaDeviceSynchronize());
  for (int i = 0; i < 3 * 128; i++) {
    const int warp = i / 32 % 4, sum = 100 * kRounds * (kRounds - 1) / 2 + kRounds * (31 - i % 32);
    CHECK_EQ_AT(i, out[i], warp < 2 ? sum : warp == 2 ? 100 * (kRounds - 1) : 0);
  }

  voteByHalves<<<1, 100>>>(out);
  CHECK(cudaDeviceSynchronize());
  for (int i = 0; i < 100; i++) CHECK_EQ_AT(i, out[i], i < 64 ? 4210 : 2401);

  for (int i = 0; i < 128; i++) out[i] = i;
  reverseByClasses<<<1, 64>>>(out);
  CHECK(cudaDeviceSynchronize());
  for (int i = 0; i < 64; i++) CHECK_EQ_AT(i, out[i], 2 * (63 - i));
  return pass();
}
