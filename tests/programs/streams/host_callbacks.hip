// Host functions and stream callbacks run once, after earlier work in their stream, and
// hold back later work there and in a stream that waits on it through an event.
#include <chrono>
#include <thread>

#include "check.h"

const int N = 16, ROUNDS = 20;
struct Shared {
  unsigned *pinned;
  int calls, bad_status;
};

__global__ void triple(unsigned *v) { v[threadIdx.x] = v[threadIdx.x] * 3 + threadIdx.x; }

static void on_host(void *p) {
  Shared *s = static_cast<Shared *>(p);
  std::this_thread::sleep_for(std::chrono::milliseconds(1));
  s->calls++;
  for (int i = 0; i < N; i++) s->pinned[i] += s->calls;
}
static void on_callback(hipStream_t, hipError_t status, void *p) {
  if (status != hipSuccess) static_cast<Shared *>(p)->bad_status++;
  on_host(p);
}

int main() {
  const size_t bytes = N * sizeof(unsigned);
  hipStream_t s[2];
  hipEvent_t done[ROUNDS];
  Shared shared = {nullptr, 0, 0};
  unsigned *d;
  for (hipStream_t &x : s) CHECK(hipStreamCreate(&x));
  CHECK(hipMalloc((void **)&d, bytes));
  CHECK(hipHostMalloc((void **)&shared.pinned, bytes));
  for (int i = 0; i < N; i++) shared.pinned[i] = 1;
  for (int r = 0; r < ROUNDS; r++) {
    hipStream_t q = s[r % 2];
    if (r) CHECK(hipStreamWaitEvent(q, done[r - 1], 0));
    CHECK(hipMemcpyAsync(d, shared.pinned, bytes, hipMemcpyHostToDevice, q));
    triple<<<1, N, 0, q>>>(d);
    CHECK(hipGetLastError());
    CHECK(hipMemcpyAsync(shared.pinned, d, bytes, hipMemcpyDeviceToHost, q));
    CHECK(hipLaunchHostFunc(q, on_host, &shared));
    CHECK(hipStreamAddCallback(q, on_callback, &shared, 0));
    CHECK(hipEventCreate(&done[r]));
    CHECK(hipEventRecord(done[r], q));
  }
  CHECK(hipStreamSynchronize(s[(ROUNDS - 1) % 2]));
  CHECK_EQ(shared.calls, 2 * ROUNDS);
  CHECK_EQ(shared.bad_status, 0);
  for (int i = 0; i < N; i++) {
    unsigned want = 1;
    for (int r = 0; r < ROUNDS; r++) want = want * 3 + i + (2 * r + 1) + (2 * r + 2);
    CHECK_EQ_AT(i, shared.pinned[i], want);
  }
  for (hipEvent_t e : done) CHECK(hipEventDestroy(e));
  for (hipStream_t x : s) CHECK(hipStreamDestroy(x));
  CHECK(hipFree(d));
  CHECK(hipHostFree(shared.pinned));
  return pass();
}
