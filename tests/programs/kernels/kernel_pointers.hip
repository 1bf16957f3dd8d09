// A kernel converts to an ordinary function pointer on the host, can be kept in a table and launched
// through it; 128-bit integer arithmetic works in a kernel.
#include "check.h"

typedef unsigned long long u64;
const u64 MODULUS = 0xffffffff00000001ULL;

__host__ __device__ u64 square_mod(u64 x) { return (u64)((unsigned __int128)x * x % MODULUS); }
template <int STEP>
__global__ void add(u64 *v) {
  v[threadIdx.x] += STEP;
}
__global__ void square(u64 *v) { v[threadIdx.x] = square_mod(v[threadIdx.x]); }

int main() {
  const int N = 48;
  void (*steps[])(u64 *) = {add<7>, square, add<1000003>, square};
  u64 start[N], got[N], *d;
  for (int i = 0; i < N; i++) start[i] = 0x9e3779b97f4a7c15ULL * (i + 1) >> 1;
  CHECK(hipMalloc((void **)&d, sizeof start));
  CHECK(hipMemcpy(d, start, sizeof start, hipMemcpyHostToDevice));
  for (auto step : steps) step<<<1, N>>>(d);
  CHECK(hipGetLastError());
  CHECK(hipMemcpy(got, d, sizeof got, hipMemcpyDeviceToHost));
  for (int i = 0; i < N; i++) {
    u64 want = square_mod(square_mod(start[i] + 7) + 1000003);
    CHECK_EQ_AT(i, got[i], want);
  }
  CHECK(hipFree(d));
  return pass();
}
