// One block waits for another's flag, and then sees all that was written before the fence, though it had read that
// memory earlier. The launch is cooperative, so that both blocks are resident.
#include <algorithm>

#include "check.h"

enum class Poll { Volatile, Atomic };

template <class Flag, Poll POLL>
__global__ void hand_over(Flag *flag, int *has_read, int *data, int *out) {
  if (blockIdx.x == gridDim.x - 1) {
    while (gridDim.x > 1 && !atomicAdd(has_read, 0)) {
    }
    *data = 42;
    __threadfence();
    *(volatile Flag *)flag = 1;
  }
  if (blockIdx.x == 0) {
    atomicExch(has_read, *data + 1);
    if constexpr (POLL == Poll::Atomic) {
      while (!__hip_atomic_load(flag, __ATOMIC_RELAXED, __HIP_MEMORY_SCOPE_AGENT)) {
      }
    } else {
      while (!*(volatile Flag *)flag) {
      }
    }
    __threadfence();
    *out = *data;
  }
}

template <class Flag, Poll POLL>
void check(int blocks) {
  int *memory, got = 0;
  CHECK(hipMalloc(&memory, 4096));
  CHECK(hipMemset(memory, 0, 4096));
  Flag *flag = (Flag *)memory + 3;
  int *has_read = memory + 256, *data = memory + 512, *out = memory + 768;
  void *arguments[] = {&flag, &has_read, &data, &out};
  CHECK(hipLaunchCooperativeKernel((void *)hand_over<Flag, POLL>, blocks, 1, arguments, 0, nullptr));
  CHECK(hipMemcpy(&got, out, sizeof got, hipMemcpyDefault));
  CHECK_EQ(got, 42);
  CHECK(hipFree(memory));
}

int main() {
  hipDeviceProp_t device;
  CHECK(hipGetDeviceProperties(&device, 0));
  int blocks = std::min(2, device.multiProcessorCount);
  check<int, Poll::Volatile>(blocks);
  check<int, Poll::Atomic>(blocks);
  check<char, Poll::Volatile>(blocks);
  check<double, Poll::Volatile>(blocks);
  return pass();
}
