// A kernel reaches device, pinned and managed allocations that no pointer argument
// names: through a struct member, a table of pointers and an address held in an integer.
#include <cstdint>

#include "check.h"

const int N = 64;
struct View {
  int length;
  int **rows;
  uintptr_t result;
};

__global__ void combine(View v) {
  int t = threadIdx.x, sum = 0;
  for (int r = 0; r < v.length; r++) {
    sum += v.rows[r][t] * (r + 1);
    v.rows[r][t] += 5;
  }
  reinterpret_cast<int *>(v.result)[t] = sum;
}

int main() {
  int *rows[3], *result, host[N], got[N];
  CHECK(hipMalloc((void **)&rows[0], sizeof host));
  CHECK(hipHostMalloc((void **)&rows[1], sizeof host));
  CHECK(hipMallocManaged((void **)&rows[2], sizeof host));
  CHECK(hipMalloc((void **)&result, sizeof host));
  for (int i = 0; i < N; i++) {
    host[i] = i;
    rows[1][i] = 100 + i;
    rows[2][i] = -7 * i;
  }
  CHECK(hipMemcpy(rows[0], host, sizeof host, hipMemcpyHostToDevice));
  View v = {3, nullptr, reinterpret_cast<uintptr_t>(result)};
  CHECK(hipMalloc((void **)&v.rows, sizeof rows));
  CHECK(hipMemcpy(v.rows, rows, sizeof rows, hipMemcpyHostToDevice));
  combine<<<1, N>>>(v);
  CHECK(hipGetLastError());
  CHECK(hipDeviceSynchronize());
  CHECK(hipMemcpy(got, result, sizeof got, hipMemcpyDeviceToHost));
  CHECK(hipMemcpy(host, rows[0], sizeof host, hipMemcpyDeviceToHost));
  for (int i = 0; i < N; i++) {
    CHECK_EQ_AT(i, got[i], i + 2 * (100 + i) - 21 * i);
    CHECK_EQ_AT(i, host[i], i + 5);
    CHECK_EQ_AT(i, rows[1][i], 105 + i);
    CHECK_EQ_AT(i, rows[2][i], 5 - 7 * i);
  }
  CHECK(hipFree(rows[0]));
  CHECK(hipHostFree(rows[1]));
  CHECK(hipFree(rows[2]));
  CHECK(hipFree(v.rows));
  CHECK(hipFree(result));
  return pass();
}
