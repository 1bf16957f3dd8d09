// Work in the null stream waits for earlier work in ordinary streams, and later work in
// ordinary streams waits for it, with no events and no host waits in between.
#include "check.h"

const int N = 32;

__host__ __device__ unsigned stir(unsigned v, unsigned salt, int rounds) {
  for (int i = 0; i < rounds; i++) v = (v ^ (v >> 13)) * 1664525u + salt;
  return v;
}
__global__ void step(unsigned *v, unsigned salt, int rounds) {
  v[threadIdx.x] = stir(v[threadIdx.x] + threadIdx.x, salt, rounds);
}

int main() {
  hipStream_t a, b;
  unsigned want[N], got[N], *pinned, *d;
  CHECK(hipStreamCreate(&a));
  CHECK(hipStreamCreate(&b));
  CHECK(hipMalloc((void **)&d, sizeof want));
  CHECK(hipHostMalloc((void **)&pinned, sizeof want));
  CHECK(hipMemsetAsync(d, 1, sizeof want, 0));
  for (int i = 0; i < N; i++) want[i] = 0x01010101u;
  const hipStream_t order[] = {a, 0, b, 0, 0, a, 0, b, b, 0, a};
  unsigned salt = 0;
  auto enqueue = [&](hipStream_t s) {
    int rounds = ++salt % 3 ? 50000 : 3;
    step<<<1, N, 0, s>>>(d, salt, rounds);
    CHECK(hipGetLastError());
    return rounds;
  };
  int rounds[12], count = 0;
  for (hipStream_t s : order) rounds[count++] = enqueue(s);
  CHECK(hipMemcpy(got, d, sizeof got, hipMemcpyDeviceToHost));
  rounds[count] = enqueue(0);
  CHECK(hipMemcpyAsync(pinned, d, sizeof want, hipMemcpyDeviceToHost, b));
  CHECK(hipStreamSynchronize(b));
  for (int i = 0; i < N; i++) {
    for (int k = 0; k < count; k++) want[i] = stir(want[i] + i, k + 1, rounds[k]);
    CHECK_EQ_AT(i, got[i], want[i]);
    CHECK_EQ_AT(i, pinned[i], stir(want[i] + i, count + 1, rounds[count]));
  }
  CHECK(hipStreamDestroy(a));
  CHECK(hipStreamDestroy(b));
  CHECK(hipFree(d));
  CHECK(hipHostFree(pinned));
  return pass();
}
