// The process ends although a kernel never does, and a static destructor that frees memory does not wait for it.
// SLOW-ON: mesa pocl system source separate
#include "check.h"

__global__ void serve(volatile int *stop) {
  while (!*stop) continue;
}

struct Flag {
  ~Flag() {
    CHECK_ERROR(hipFree(stop), hipErrorDeinitialized);
    pass();
  }

  int *stop;
} flag;

int main() {
  CHECK(hipMalloc(&flag.stop, sizeof(int)));
  CHECK(hipMemset(flag.stop, 0, sizeof(int)));
  serve<<<1, 1>>>(flag.stop);
  CHECK(hipGetLastError());
}
