// __half and __half2 work as kernel arguments and in arithmetic, and conversions from
// float round as asked at ties, at overflow and in the subnormal range.
#include <hip/hip_fp16.h>

#include "check.h"

const int N = 32, EDGES = 6;

__global__ void arithmetic(__half scale, __half2 pair, const __half *in, float *out) {
  int t = threadIdx.x;
  __half x = in[t];
  __half2 both = __hfma2(__halves2half2(x, __hneg(x)), pair, __half2half2(scale));
  out[t] = __half2float(x * scale + x);
  out[N + t] = __low2float(both);
  out[2 * N + t] = __high2float(both);
  out[3 * N + t] = __half2float(__hgt(x, scale) ? x : scale);
}
__global__ void convert(const float *in, unsigned short *bits) {
  int t = threadIdx.x;
  bits[t] = __half_as_ushort(__float2half_rn(in[t]));
  bits[EDGES + t] = __half_as_ushort(__float2half_rz(in[t]));
}

int main() {
  __half values[N], *in;
  float got[4 * N], *out;
  for (int i = 0; i < N; i++) values[i] = __float2half((i - 16) * 0.25f);
  CHECK(hipMalloc((void **)&in, sizeof values));
  CHECK(hipMalloc((void **)&out, sizeof got));
  CHECK(hipMemcpy(in, values, sizeof values, hipMemcpyHostToDevice));
  arithmetic<<<1, N>>>(__float2half(1.5f), __floats2half2_rn(2.f, 0.5f), in, out);
  CHECK(hipGetLastError());
  CHECK(hipMemcpy(got, out, sizeof got, hipMemcpyDeviceToHost));
  for (int i = 0; i < 4 * N; i++) {
    float x = (i % N - 16) * 0.25f, want[4] = {x * 2.5f, 2 * x + 1.5f, 1.5f - x / 2, x > 1.5f ? x : 1.5f};
    CHECK_EQ_AT(i, got[i], want[i / N]);
  }

  const float edges[EDGES] = {2049.f, 2051.f, -2051.f, 65520.f, 1.75f / 16777216.f, -0.f};
  const unsigned short want[2 * EDGES] = {0x6800, 0x6802, 0xe802, 0x7c00, 0x0002, 0x8000,
                                          0x6800, 0x6801, 0xe801, 0x7bff, 0x0001, 0x8000};
  unsigned short bits[2 * EDGES], *d;
  CHECK(hipMalloc((void **)&d, sizeof bits));
  CHECK(hipMemcpy(out, edges, sizeof edges, hipMemcpyHostToDevice));
  convert<<<1, EDGES>>>(out, d);
  CHECK(hipGetLastError());
  CHECK(hipMemcpy(bits, d, sizeof bits, hipMemcpyDeviceToHost));
  for (int i = 0; i < 2 * EDGES; i++) CHECK_EQ_AT(i, bits[i], want[i]);
  CHECK(hipFree(in));
  CHECK(hipFree(out));
  CHECK(hipFree(d));
  return pass();
}
