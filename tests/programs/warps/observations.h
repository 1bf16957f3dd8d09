// Each thread notes what it gets, beside what it should get by plain arithmetic, and the host compares the two.
#pragma once

#include <vector>

#include "check.h"

#define OBSERVE(got, ...) log.add(__LINE__, got, __VA_ARGS__)

using Lanes = unsigned long long;
constexpr Lanes kAllLanes = ~0ull >> (64 - warpSize);

__device__ inline int rank_in_block() { return threadIdx.x + blockDim.x * (threadIdx.y + blockDim.y * threadIdx.z); }
__device__ inline int block_threads() { return blockDim.x * blockDim.y * blockDim.z; }
__device__ inline Lanes lanes_below(int lane) { return lane >= 64 ? ~0ull : (1ull << lane) - 1; }
// The lanes that the thread's warp has.
__device__ inline Lanes present_lanes() {
  return lanes_below(block_threads() - rank_in_block() / warpSize * warpSize) & kAllLanes;
}

struct Observation {
  long long got, want;
  int line;
};

struct Log {
  static constexpr int kPerThread = 64;
  Observation *all;
  int count;

  __device__ void add(int line, long long got, long long want) {
    all[(blockIdx.x * block_threads() + rank_in_block()) * kPerThread + count++] = {got, want, line};
  }
};

// Thread 0 of each block must observe something.
template <class... Parameters, class... Arguments>
void check_observations(void (*kernel)(Log, Parameters...), dim3 block, Arguments... arguments) {
  const int blocks = 2, per_block = block.x * block.y * block.z * Log::kPerThread;
  std::vector<Observation> seen(blocks * per_block);
  const size_t bytes = seen.size() * sizeof(Observation);
  Log log = {};
  CHECK(hipMalloc(&log.all, bytes));
  CHECK(hipMemset(log.all, 0, bytes));
  kernel<<<blocks, block>>>(log, arguments...);
  CHECK(hipGetLastError());
  CHECK(hipMemcpy(seen.data(), log.all, bytes, hipMemcpyDeviceToHost));
  CHECK(hipFree(log.all));
  for (size_t i = 0; i < seen.size(); i++) {
    const long long thread = i / Log::kPerThread;
    checks::equal({__BASE_FILE__, seen[i].line, "the observation", thread}, seen[i].got, seen[i].want);
    if (i % per_block == 0) CHECK_THAT(seen[i].line != 0);
  }
}
