// A child that is forked while kernels run can exit, with its own handlers and status. Its HIP calls fail, as CUDA's
// do.
#include <sys/wait.h>
#include <unistd.h>

#include <thread>

#include "check.h"

__global__ void work(float *values, int rounds) {
  float &x = values[blockIdx.x * blockDim.x + threadIdx.x];
  for (int i = 0; i < rounds; i++) x = x * 0.5f + 1;
}

float *values;
int farewells[2];

void check_child() {
  work<<<1 << 10, 256>>>(values, 100);
  const pid_t child = fork();
  if (child == 0) {
    alarm(60);
    exit(7);
  }
  int status;
  hipError_t freed;
  CHECK_EQ(waitpid(child, &status, 0), child);
  CHECK_EQ(status, W_EXITCODE(7, 0));
  CHECK_EQ(read(farewells[0], &freed, sizeof freed), ssize_t(sizeof freed));
  CHECK_ERROR(freed, hipErrorNotInitialized);
  CHECK(hipDeviceSynchronize());
}

int main() {
  CHECK_EQ(pipe(farewells), 0);
  // It is older than the drivers' handlers, and so runs after them.
  atexit([] {
    const hipError_t freed = hipFree(values);
    CHECK_EQ(write(farewells[1], &freed, sizeof freed), ssize_t(sizeof freed));
  });
  CHECK(hipMalloc(&values, sizeof(float) << 18));
  CHECK(hipMemset(values, 0, sizeof(float) << 18));
  for (int round = 0; round < 4; round++) {
    check_child();
    std::thread(check_child).join();
  }
  return pass();
}
