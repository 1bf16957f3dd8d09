// Integer work that a compiler turns into 24-, 33-, 56-, 65- or 128-bit values (packed
// bit-fields, closed-form loop sums, the high half of a product) gives exact results.
#include "check.h"

typedef unsigned long long u64;
struct __attribute__((packed)) Three {
  unsigned lo : 9;
  int hi : 15;
};
struct __attribute__((packed)) Seven {
  u64 lo : 21;
  long long hi : 35;
};
struct Item {
  Three a;
  Seven b;
  unsigned n32, sum32;
  u64 n64, sum64, x, wide;
};

__host__ __device__ void advance(Item &it) {
  it.a.hi = it.a.hi / 3 - (int)it.a.lo;
  it.a.lo = (it.a.lo + 300u) & 511u;
  it.b.hi = (long long)it.b.hi / 5 + (long long)it.b.lo;
  it.b.lo = ((u64)it.b.lo * 7u) & 0x1fffffu;
  unsigned s = 0;
  for (unsigned i = 0, n = it.n32; i < n; i++) s += i * i;
  u64 t = 0;
  for (u64 i = 0, n = it.n64; i < n; i++) t += i * i * i;
  it.sum32 = s;
  it.sum64 = t;
}
__global__ void advance_all(Item *items) {
  Item &it = items[threadIdx.x];
  advance(it);
  it.wide = __umul64hi(it.x, ~it.x);
}

int main() {
  const int N = 32;
  Item want[N] = {}, got[N], *d;
  for (int i = 0; i < N; i++) {
    want[i].a.lo = i * 16;
    want[i].a.hi = i * 900 - 14000;
    want[i].b.lo = i * 65001;
    want[i].b.hi = i * 1000000007LL - 16000000000LL;
    want[i].n32 = i * 3001;
    want[i].n64 = i * 4003;
    want[i].x = 0x9d2c5680f1e2d3c5ULL * (i + 1);
  }
  CHECK(hipMalloc((void **)&d, sizeof want));
  CHECK(hipMemcpy(d, want, sizeof want, hipMemcpyHostToDevice));
  advance_all<<<1, N>>>(d);
  CHECK(hipGetLastError());
  CHECK(hipMemcpy(got, d, sizeof got, hipMemcpyDeviceToHost));
  for (int i = 0; i < N; i++) {
    advance(want[i]);
    CHECK_EQ_AT(i, got[i].a.lo, want[i].a.lo);
    CHECK_EQ_AT(i, got[i].a.hi, want[i].a.hi);
    CHECK_EQ_AT(i, got[i].b.lo, want[i].b.lo);
    CHECK_EQ_AT(i, got[i].b.hi, want[i].b.hi);
    CHECK_EQ_AT(i, got[i].sum32, want[i].sum32);
    CHECK_EQ_AT(i, got[i].sum64, want[i].sum64);
    CHECK_EQ_AT(i, got[i].wide, (u64)((unsigned __int128)want[i].x * ~want[i].x >> 64));
  }
  CHECK(hipFree(d));
  return pass();
}
