// A pointer argument may lie in another allocation than the one that it is meant for, or in none.
#include "check.h"

constexpr int kCount = 64;

// `shifted[first]` is `in[0]`.
__global__ void twice(float *shifted, const float *in, long first) {
  const int i = threadIdx.x;
  shifted[first + i] = in[i] + 1;
  shifted[first + i] += in[i];
}

__global__ void twice_by_table(float *shifted, const float *in, const long *firsts) {
  const int i = threadIdx.x;
  shifted[firsts[i]] = in[i] + 1;
  shifted[firsts[i]] += in[i];
}

void check_launches(float *data, long first, long *table) {
  float host[kCount];
  long firsts[kCount];
  for (int i = 0; i < kCount; i++) host[i] = 1, firsts[i] = first + i;
  CHECK(hipMemcpy(table, firsts, sizeof firsts, hipMemcpyDefault));
  CHECK(hipMemcpy(data, host, sizeof host, hipMemcpyDefault));
  twice<<<1, kCount>>>(data - first, data, first);
  twice_by_table<<<1, kCount>>>(data - first, data, table);
  CHECK(hipMemcpy(host, data, sizeof host, hipMemcpyDefault));
  for (int i = 0; i < kCount; i++) CHECK_EQ_AT(first, host[i], 10);
}

__global__ void set(int *shifted, int first) { shifted[first + threadIdx.x] += 5; }

int main() {
  float *neighbour, *data;
  long *table;
  CHECK(hipMalloc(&neighbour, kCount * sizeof(float)));
  CHECK(hipMalloc(&data, kCount * sizeof(float)));
  CHECK(hipMalloc(&table, kCount * sizeof(long)));
  for (const long first : {long(data - neighbour), 1l, 500l, -1000l}) check_launches(data, first, table);

  // Managed memory must reach the device, though no argument points into it.
  int *managed;
  CHECK(hipMallocManaged(&managed, kCount * sizeof(int)));
  for (const int first : {1, 100000}) {
    managed[3] = first;
    set<<<1, kCount>>>(managed - first, first);
    CHECK(hipDeviceSynchronize());
    CHECK_EQ(managed[3], first + 5);
  }
  return pass();
}
