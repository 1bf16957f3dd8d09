// Device function pointers can sit in a __device__ table, differ between threads, be
// compared, and make a round trip through the host as a kernel argument.
#include "check.h"

typedef int (*Op)(int, int);
__device__ int op_sum(int a, int b) { return a + b; }
__device__ int op_gap(int a, int b) { return a > b ? a - b : b - a; }
__device__ int op_mix(int a, int b) { return a * 31 + b; }
__device__ Op ops[3] = {op_sum, op_gap, op_mix};

__global__ void dispatch(Op outer, Op absent, int *out) {
  int t = threadIdx.x;
  Op inner = ops[t % 3];
  int v = outer(inner(t, 20), 5);
  if (absent) v = absent(v, v);
  out[t] = inner == outer ? -v : v;
}

static int on_host(int which, int a, int b) { return which == 0 ? a + b : which == 1 ? abs(a - b) : a * 31 + b; }

int main() {
  const int N = 40;
  int got[N], *out;
  Op fetched[3];
  CHECK(hipMalloc((void **)&out, sizeof got));
  CHECK(hipMemcpyFromSymbol(fetched, HIP_SYMBOL(ops), sizeof fetched));
  for (int k = 0; k < 3; k++) {
    dispatch<<<1, N>>>(fetched[k], (Op) nullptr, out);
    CHECK(hipGetLastError());
    CHECK(hipMemcpy(got, out, sizeof got, hipMemcpyDeviceToHost));
    for (int t = 0; t < N; t++) {
      int v = on_host(k, on_host(t % 3, t, 20), 5);
      CHECK_EQ_AT(k * N + t, got[t], t % 3 == k ? -v : v);
    }
  }
  CHECK(hipFree(out));
  return pass();
}
