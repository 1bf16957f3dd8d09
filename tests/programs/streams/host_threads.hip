// Host threads may make the first runtime call at once, then allocate and launch one kernel
// side by side in own, per-thread and null streams without mixing up their arguments.
#include <atomic>
#include <thread>
#include <vector>

#include "check.h"

static std::atomic<int> ready(0);

const int THREADS = 6, N = 64, ROUNDS = 5, LAUNCHES = 30;
__global__ void mix(unsigned *v, unsigned factor, unsigned term) {
  v[threadIdx.x] = v[threadIdx.x] * factor + term + threadIdx.x;
}

static void work(int id) {
  ready++;
  while (ready < THREADS) std::this_thread::yield();
  hipStream_t stream = 0;
  if (id % 3 == 0) CHECK(hipStreamCreateWithFlags(&stream, hipStreamNonBlocking));
  if (id % 3 == 1) stream = hipStreamPerThread;
  for (int round = 0; round < ROUNDS; round++) {
    unsigned got[N], *d;
    CHECK(hipMalloc((void **)&d, sizeof got));
    CHECK(hipMemsetAsync(d, 0, sizeof got, stream));
    for (int k = 0; k < LAUNCHES; k++) {
      mix<<<1, N, 0, stream>>>(d, 2 * id + 3, round * 100 + k);
      CHECK(hipGetLastError());
    }
    CHECK(hipMemcpyAsync(got, d, sizeof got, hipMemcpyDeviceToHost, stream));
    CHECK(hipStreamSynchronize(stream));
    CHECK(hipFree(d));
    for (int i = 0; i < N; i++) {
      unsigned want = 0;
      for (int k = 0; k < LAUNCHES; k++) want = want * (2 * id + 3) + round * 100 + k + i;
      CHECK_EQ_AT(i, got[i], want);
    }
  }
  if (id % 3 == 0) CHECK(hipStreamDestroy(stream));
}

int main() {
  std::vector<std::thread> pool;
  for (int id = 0; id < THREADS; id++) pool.emplace_back(work, id);
  for (std::thread &t : pool) t.join();
  return pass();
}
