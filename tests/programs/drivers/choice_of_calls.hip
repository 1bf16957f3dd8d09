// A choice between two functions that are not inlined, on which llvmpipe's compiler can crash.
#include "check.h"

constexpr int THREADS = 16, ROW = 16;

template <int factor>
__host__ __device__ __noinline__ uint64_t pick(uint64_t hash, int, const unsigned *) {
  unsigned own[ROW];
#pragma nounroll
  for (int i = 0; i < ROW; i++) own[i] = hash >> i;
  return hash * factor + own[hash % ROW];
}

__host__ __device__ uint64_t choose(uint64_t hash, const unsigned *unused) {
  return (hash & 256 ? pick<3> : pick<5>)(hash, 1, unused) + 1;
}

__global__ void run(uint64_t *hashes) { hashes[threadIdx.x] = choose(hashes[threadIdx.x], (unsigned *)hashes); }

int main() {
  uint64_t *hashes;
  CHECK(hipMallocManaged(&hashes, THREADS * sizeof *hashes));
  for (uint64_t t = 0; t < THREADS; t++) hashes[t] = t * 0x632be59bd9b4e019;
  run<<<1, THREADS>>>(hashes);
  CHECK(hipDeviceSynchronize());
  for (uint64_t t = 0; t < THREADS; t++) CHECK_EQ_AT(t, hashes[t], choose(t * 0x632be59bd9b4e019, nullptr));
  return pass();
}
