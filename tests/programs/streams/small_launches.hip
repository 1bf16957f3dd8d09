// On a CPU, the calling thread may run a small kernel itself. It still follows earlier work, and ignores that
// thread's rounding mode.
#include <cfenv>
#include <thread>
#include <vector>

#include "check.h"

__global__ void step(unsigned *value, unsigned term) { *value = *value * 3 + term; }
__global__ void add(float *sum, float x, float y) { *sum = x + y; }

__global__ void spin(unsigned *value, int rounds) {
  for (int i = 0; i < rounds; i++) *value = *value * *value + 1;
}

// Slow kernels, which go to the queue, take turns with small ones in a busy stream and in an idle one.
void keeps_order(hipStream_t stream) {
  unsigned *value, expected = 0, got;
  CHECK(hipMalloc(&value, sizeof got));
  CHECK(hipMemsetAsync(value, 0, sizeof got, stream));
  for (unsigned i = 0; i < 300; i++) {
    if (i % 7 == 0) {
      spin<<<1, 1, 0, stream>>>(value, 20000);
      for (int round = 0; round < 20000; round++) expected = expected * expected + 1;
    }
    step<<<1, 1, 0, stream>>>(value, i);
    expected = expected * 3 + i;
    if (i % 5 == 0) CHECK(hipStreamSynchronize(stream));
  }
  CHECK(hipMemcpyAsync(&got, value, sizeof got, hipMemcpyDeviceToHost, stream));
  CHECK(hipStreamSynchronize(stream));
  CHECK_EQ(got, expected);
}

void rounds_to_nearest() {
  float *sum, got;
  CHECK(hipMalloc(&sum, sizeof got));
  add<<<1, 1>>>(sum, 0, 0);
  CHECK(hipDeviceSynchronize());
  fesetround(FE_UPWARD);
  add<<<1, 1>>>(sum, 1, 0x1p-30f);
  CHECK_EQ(fegetround(), FE_UPWARD);
  fesetround(FE_TONEAREST);
  CHECK(hipMemcpy(&got, sum, sizeof got, hipMemcpyDeviceToHost));
  CHECK_THAT(got == 1);
}

int main() {
  std::vector<std::thread> threads;
  for (hipStream_t stream : {hipStream_t{}, hipStream_t{}, hipStreamPerThread})
    threads.emplace_back(keeps_order, stream);
  for (std::thread &thread : threads) thread.join();
  rounds_to_nearest();
  return pass();
}
