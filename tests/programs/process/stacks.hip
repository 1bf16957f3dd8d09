// Private arrays of 256 KB fit, also when the launching thread has little stack, and the program's own threads keep
// their usual size.
// NOT-ON: zink, which has no room for such arrays
// NOT-ON: neo, which has none either
#include <pthread.h>

#include "check.h"

constexpr int kThreads = 64, kWords = 64 << 10, kRounds = 100;

__global__ void sum(int *out, int step) {
  int table[kWords];
  for (int i = 0; i < kWords; i++) table[i] = i + threadIdx.x;
  __syncthreads();
  int total = 0;
  for (int i = 0; i < 100; i++) total += table[i * step % kWords];
  out[threadIdx.x] = total;
}

// Without a loop, it would be run in the calling thread.
__global__ void pick(int *out, int index) {
  volatile int table[kWords];
  table[index] = out[0];
  table[kWords - 1 - index] = 0;
  out[0] = table[index] + 1;
}

void *launch(void *) {
  int *out, sums[kThreads];
  CHECK(hipMalloc(&out, sizeof sums));
  sum<<<4, kThreads>>>(out, 601);
  CHECK(hipDeviceSynchronize());
  // The driver's threads take some of these, and the one that waits the others.
  for (int round = 0; round < kRounds; round++) {
    pick<<<1, 1>>>(out, 3);
    CHECK(hipGetLastError());
    CHECK(hipDeviceSynchronize());
  }
  CHECK(hipMemcpy(sums, out, sizeof sums, hipMemcpyDeviceToHost));
  for (int t = 0; t < kThreads; t++) CHECK_EQ_AT(t, sums[t], 601 * 4950 + 100 * t + (t == 0 ? kRounds : 0));
  return nullptr;
}

size_t usual_stack() {
  pthread_attr_t attributes;
  size_t bytes;
  pthread_attr_init(&attributes);
  pthread_attr_getstacksize(&attributes, &bytes);
  return bytes;
}

int main() {
  const size_t usual = usual_stack();
  launch(nullptr);
  CHECK_EQ(usual_stack(), usual);

  pthread_t thread;
  pthread_attr_t small;
  pthread_attr_init(&small);
  pthread_attr_setstacksize(&small, 256 << 10);
  CHECK_EQ(pthread_create(&thread, &small, launch, nullptr), 0);
  pthread_join(thread, nullptr);
  return pass();
}
