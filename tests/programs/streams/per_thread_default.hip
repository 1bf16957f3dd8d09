// Under this flag the null stream is the thread's own, for launches, copies and waits alike.
// FLAGS: -fgpu-default-stream=per-thread
#include "gate.h"

__global__ void store(int *target, int value) { *target = value; }

int main() {
  int *target, value = 0;
  CHECK(hipMalloc(&target, sizeof value));
  Gate gate(nullptr);
  CHECK_ERROR(hipStreamQuery(hipStreamPerThread), hipErrorNotReady);
  std::thread([&] {
    store<<<1, 1>>>(target, 5);
    CHECK(hipMemcpy(&value, target, sizeof value, hipMemcpyDeviceToHost));
    CHECK(hipStreamSynchronize(nullptr));
  }).join();
  CHECK_EQ(value, 5);
  return pass();
}
