// Empty structs, empty functors and lambdas with or without captures can be passed to a
// kernel without shifting the arguments around them.
#include "check.h"

const int N = 32;
struct Tag {};
struct Negate {
  __device__ int operator()(int x) const { return -x; }
};
struct Scale : Tag {
  Tag unused;
  int by;
  __device__ int operator()(int x) const { return x * by; }
};

template <class F>
__global__ void apply(Tag, int offset, F f, Tag, int *out, Tag) {
  out[threadIdx.x] = f((int)threadIdx.x + offset);
}
template <class F>
__global__ void invoke(F f) {
  f();
}

int main() {
  int got[5 * N], *d;
  CHECK(hipMalloc((void **)&d, sizeof got));
  Scale scale;
  scale.by = 6;
  char small = 9;
  long long large = 1LL << 33;
  int *last = d + 4 * N;
  auto square = [] __device__(int x) { return x * x; };
  auto mixed = [small, large] __device__(int x) { return (int)((large * x) >> 32) + small; };
  auto store = [last] __device__() { last[threadIdx.x] = 500 - (int)threadIdx.x; };
  apply<<<1, N>>>(Tag(), 1, Negate(), Tag(), d, Tag());
  CHECK(hipGetLastError());
  apply<<<1, N>>>(Tag(), 2, scale, Tag(), d + N, Tag());
  CHECK(hipGetLastError());
  apply<<<1, N>>>(Tag(), 3, square, Tag(), d + 2 * N, Tag());
  CHECK(hipGetLastError());
  apply<<<1, N>>>(Tag(), 4, mixed, Tag(), d + 3 * N, Tag());
  CHECK(hipGetLastError());
  invoke<<<1, N>>>(store);
  CHECK(hipGetLastError());
  CHECK(hipMemcpy(got, d, sizeof got, hipMemcpyDeviceToHost));
  for (int i = 0; i < N; i++) {
    CHECK_EQ_AT(i, got[i], -(i + 1));
    CHECK_EQ_AT(i, got[N + i], (i + 2) * 6);
    CHECK_EQ_AT(i, got[2 * N + i], (i + 3) * (i + 3));
    CHECK_EQ_AT(i, got[3 * N + i], (i + 4) * 2 + 9);
    CHECK_EQ_AT(i, got[4 * N + i], 500 - i);
  }
  CHECK(hipFree(d));
  return pass();
}
