// PoCL's vectoriser joins a thread's neighbouring stores, and must not move one past a load of the same place.
#include "check.h"

__global__ void chain(long *out, const long *same) {
  const unsigned i = blockIdx.x * blockDim.x + threadIdx.x;
  out[3 * i] = i;
  out[3 * i + 1] = same[3 * i] + 1;
  out[3 * i + 2] = same[3 * i + 1] + 1;
}

int main() {
  constexpr int THREADS = 256;
  long *data;
  CHECK(hipMallocManaged(&data, 3 * THREADS * sizeof *data));
  CHECK(hipMemset(data, 0xff, 3 * THREADS * sizeof *data));
  chain<<<2, THREADS / 2>>>(data, data);
  CHECK(hipDeviceSynchronize());
  for (int i = 0; i < 3 * THREADS; i++) CHECK_EQ_AT(i, data[i], i / 3 + i % 3);
  return pass();
}
