// The largest grid that the occupancy calls promise can synchronise, also from two streams, and a larger is refused.
#include <hip/hip_cooperative_groups.h>

#include <thread>
#include <vector>

#include "check.h"

constexpr int kThreads = 64, kRounds = 5;

// In each round every thread takes over the number of its twin in the next block, and adds one.
__global__ void pass_round(int *numbers, int delay) {
  const cooperative_groups::grid_group grid = cooperative_groups::this_grid();
  const unsigned rank = grid.thread_rank();
  for (int round = 0; round < kRounds; round++) {
    // The other blocks have to wait long for this one.
    for (volatile int i = 0; rank == 0 && i < delay; i = i + 1) {
    }
    const int number = numbers[(rank + kThreads) % grid.size()];
    grid.sync();
    numbers[rank] = number + grid.is_valid();
    grid.sync();
  }
}

int main() {
  hipDeviceProp_t properties;
  int per_multiprocessor, delay = 50000;
  CHECK(hipGetDeviceProperties(&properties, 0));
  CHECK_EQ(properties.cooperativeLaunch, 1);
  CHECK(hipOccupancyMaxActiveBlocksPerMultiprocessor(&per_multiprocessor, pass_round, kThreads, 0));
  const int blocks = per_multiprocessor * properties.multiProcessorCount, count = blocks * kThreads;
  CHECK_THAT(blocks > 0);

  std::vector<int> numbers(count);
  for (int i = 0; i < count; i++) numbers[i] = i;
  hipStream_t streams[2];
  int *arrays[2];
  for (int i = 0; i < 2; i++) {
    CHECK(hipStreamCreateWithFlags(&streams[i], hipStreamNonBlocking));
    CHECK(hipMalloc(&arrays[i], count * sizeof(int)));
    CHECK(hipMemcpy(arrays[i], numbers.data(), count * sizeof(int), hipMemcpyHostToDevice));
  }
  for (int i = 0; i < 4; i++) {
    void *arguments[] = {&arrays[i % 2], &delay};
    CHECK_ERROR(hipLaunchCooperativeKernel(pass_round, blocks + 1, kThreads, arguments, 0, streams[i % 2]),
                hipErrorCooperativeLaunchTooLarge);
    CHECK(hipLaunchCooperativeKernel(pass_round, blocks, kThreads, arguments, 0, streams[i % 2]));
  }
  // They must end even if no thread of the program waits for them.
  while (hipStreamQuery(streams[1]) == hipErrorNotReady) std::this_thread::sleep_for(std::chrono::milliseconds(1));
  CHECK(hipDeviceSynchronize());
  for (int *array : arrays) {
    CHECK(hipMemcpy(numbers.data(), array, count * sizeof(int), hipMemcpyDeviceToHost));
    for (int i = 0; i < count; i++) CHECK_EQ_AT(i, numbers[i], (i + 2 * kRounds * kThreads) % count + 2 * kRounds);
  }
  return pass();
}
