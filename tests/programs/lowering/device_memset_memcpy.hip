// memset, memcpy and loops that act like them work in a kernel with run-time lengths
// (zero too), odd alignments and overlap, across global, shared and per-thread memory.
#include <cstring>

#include "check.h"

const int N = 24, ROW = 96;

__host__ __device__ void rework(unsigned char *row, unsigned char *scratch, int n) {
  unsigned char own[40] = {};
  memcpy(own + 1, row + 3, n);
  memset(own + 30, 0xa7, 9);
  memset(scratch, n * 5 + 1, 48);
  memcpy(scratch + 5, own, n + 17);
  memcpy(scratch, row, 0);
  memcpy(row + 41, scratch, 48);
  for (int i = 0; i < n; i++) row[i] = 0xee;
  for (int i = n + 10; i > 0; i--) row[i + 25] = row[i + 24];
  for (int i = 0; i < n; i++) row[i + 60] = row[i + 62];
}
__global__ void rework_all(unsigned char *rows) {
  __shared__ unsigned char scratch[N][49];
  rework(rows + threadIdx.x * ROW, scratch[threadIdx.x], threadIdx.x);
}

int main() {
  unsigned char want[N * ROW], got[N * ROW], scratch[49], *d;
  for (int i = 0; i < N * ROW; i++) want[i] = (unsigned char)(i * 13 + i / 7);
  CHECK(hipMalloc((void **)&d, sizeof want));
  CHECK(hipMemcpy(d, want, sizeof want, hipMemcpyHostToDevice));
  rework_all<<<1, N>>>(d);
  CHECK(hipGetLastError());
  CHECK(hipMemcpy(got, d, sizeof got, hipMemcpyDeviceToHost));
  for (int t = 0; t < N; t++) rework(want + t * ROW, scratch, t);
  for (int i = 0; i < N * ROW; i++) CHECK_EQ_AT(i, got[i], want[i]);
  CHECK(hipFree(d));
  return pass();
}
