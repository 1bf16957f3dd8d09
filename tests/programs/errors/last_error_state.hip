// The last error belongs to its host thread, outlives successful calls and is cleared only
// by hipGetLastError; a refused launch or allocation does nothing and harms nothing.
#include <thread>

#include "check.h"

__global__ void count_launch(int *n) {
  if (threadIdx.x == 0) *n += 1;
}

int main() {
  int devices, got = -1, *d;
  hipDeviceProp_t prop;
  CHECK(hipGetDeviceCount(&devices));
  CHECK(hipGetDeviceProperties(&prop, 0));
  CHECK(hipMalloc((void **)&d, sizeof got));
  CHECK(hipGetLastError());

  CHECK_EQ(hipSetDevice(devices), hipErrorInvalidDevice);
  CHECK(hipMemset(d, 0, sizeof got));
  CHECK(hipDeviceSynchronize());
  for (int i = 0; i < 2; i++) CHECK_EQ_AT(i, hipPeekAtLastError(), hipErrorInvalidDevice);
  hipError_t elsewhere = hipErrorUnknown;
  std::thread([&] { elsewhere = hipGetLastError(); }).join();
  CHECK_EQ(elsewhere, hipSuccess);
  CHECK_EQ(hipGetLastError(), hipErrorInvalidDevice);
  CHECK_EQ(hipGetLastError(), hipSuccess);

  count_launch<<<1, prop.maxThreadsPerBlock + 1>>>(d);
  CHECK_THAT(hipGetLastError() != hipSuccess);
  count_launch<<<0, 1>>>(d);
  CHECK_THAT(hipGetLastError() != hipSuccess);
  void *huge = nullptr;
  hipError_t refused = hipMalloc(&huge, (size_t)1 << 56);
  CHECK_THAT(refused != hipSuccess);
  CHECK_EQ(hipGetLastError(), refused);

  CHECK(hipFree(nullptr));
  count_launch<<<1, 1>>>(d);
  CHECK(hipGetLastError());
  CHECK(hipMemcpy(&got, d, sizeof got, hipMemcpyDeviceToHost));
  CHECK_EQ(got, 1);
  CHECK(hipFree(d));
  return pass();
}
