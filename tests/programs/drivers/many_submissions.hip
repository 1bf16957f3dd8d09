// No command is lost when each is a submission of its own, and the driver's threads must fight for the cores.
#include <atomic>
#include <thread>
#include <vector>

#include "check.h"

constexpr int kCommands = 3000;

__global__ void store(int *place, int value) { *place = value; }

int main() {
  hipEvent_t event;
  int *values;
  std::vector<int> got(kCommands);
  CHECK(hipEventCreateWithFlags(&event, hipEventDisableTiming));
  CHECK(hipMalloc(&values, kCommands * sizeof(int)));
  CHECK(hipMemset(values, 0xff, kCommands * sizeof(int)));
  store<<<1, 1>>>(values, -1);

  std::atomic<bool> is_done{false};
  std::vector<std::thread> rivals(std::thread::hardware_concurrency());
  for (std::thread &rival : rivals)
    rival = std::thread([&] {
      while (!is_done) {
      }
    });
  for (int i = 0; i < kCommands; i++) {
    if (i % 8)
      CHECK(hipMemsetD32Async(values + i, i, 1));
    else
      store<<<1, 1>>>(values + i, i);
    CHECK(hipEventRecord(event));
  }
  CHECK(hipMemcpy(got.data(), values, kCommands * sizeof(int), hipMemcpyDeviceToHost));
  is_done = true;
  for (std::thread &rival : rivals) rival.join();
  for (int i = 0; i < kCommands; i++) CHECK_EQ_AT(i, got[i], i);
  return pass();
}
