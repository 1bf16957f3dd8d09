// A copy waits for each of the launches that closely follow each other, whatever their memory.
#include "check.h"

constexpr int kArrays = 6, kCount = 1 << 18;

__global__ void fill(int *out, int value) { out[blockIdx.x * blockDim.x + threadIdx.x] = value; }

int main() {
  int *arrays[kArrays];
  for (int *&array : arrays) CHECK(hipMalloc(&array, kCount * sizeof(int)));
  for (int round = 1; round <= 20; round++) {
    for (int *array : arrays) fill<<<kCount / 256, 256>>>(array, round);
    int last = 0;
    CHECK(hipMemcpyAsync(&last, arrays[kArrays - 1] + kCount - 1, sizeof last, hipMemcpyDeviceToHost));
    CHECK(hipDeviceSynchronize());
    CHECK_EQ(last, round);
  }
  return pass();
}
