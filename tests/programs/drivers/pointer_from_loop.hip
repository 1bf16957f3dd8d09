// A pointer that a short loop has computed meets others after it. Mesa loses it when it unrolls the loop. Recursion
// with a warp operation gives such code.
#include "check.h"

constexpr int THREADS = 16, ROW = 16;

__host__ __device__ uint64_t descend(unsigned *shared, uint64_t hash, int depth) {
  unsigned own[ROW];
#pragma nounroll
  for (int i = 0; i < ROW; i++) own[i] = hash >> i;
  shared[hash >> 10 & 7] = 1;
#ifdef __HIP_DEVICE_COMPILE__
  if (hash & 64) __syncwarp(__activemask());
#endif
  if (depth > 0) hash = hash * 3 + descend(shared + (hash & 1), hash + (hash >> 8 & 255), depth - 1);
  return hash + own[hash % ROW];
}

__global__ void run(uint64_t *hashes) {
  __shared__ unsigned shared[THREADS][ROW];
  hashes[threadIdx.x] = descend(shared[threadIdx.x], hashes[threadIdx.x], 2);
}

int main() {
  uint64_t *hashes;
  unsigned row[ROW];
  CHECK(hipMallocManaged(&hashes, THREADS * sizeof *hashes));
  for (uint64_t t = 0; t < THREADS; t++) hashes[t] = t * 0x632be59bd9b4e019;
  run<<<1, THREADS>>>(hashes);
  CHECK(hipDeviceSynchronize());
  for (uint64_t t = 0; t < THREADS; t++) CHECK_EQ_AT(t, hashes[t], descend(row, t * 0x632be59bd9b4e019, 2));
  return pass();
}
