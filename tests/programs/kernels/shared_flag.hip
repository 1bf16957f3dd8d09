// A shared variable that every thread clears and one then sets stays shared, though no thread's index reaches it.
#include "check.h"

__global__ void raise_flag(int *seen, int raiser) {
  __shared__ int flag;
  flag = 0;
  __syncthreads();
  if (threadIdx.x == raiser) flag = 1;
  __syncthreads();
  seen[threadIdx.x] = flag;
}

int main() {
  int seen[75], *device_seen;
  CHECK(hipMalloc(&device_seen, sizeof seen));
  // Later launches get code for a block of any shape.
  for (int threads : {75, 9}) {
    raise_flag<<<1, threads>>>(device_seen, 3);
    CHECK(hipMemcpy(seen, device_seen, sizeof seen, hipMemcpyDeviceToHost));
    for (int i = 0; i < threads; i++) CHECK_EQ_AT(i, seen[i], 1);
  }
  return pass();
}
