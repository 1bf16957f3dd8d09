// Vectors at any float's address, which AMD's GPUs take.
#include "check.h"

constexpr int COUNT = 1024;

__device__ float4 next(float4 value) { return {value.x + 1, value.y + 1, value.z + 1, value.w + 1}; }

__global__ void by_argument(float4 *out, const float4 *in) { out[threadIdx.x] = next(in[threadIdx.x]); }

__global__ void by_index(float *out, const float *in, int shift) {
  const int i = 4 * threadIdx.x + shift;
  *(float4 *)(out + i) = next(*(const float4 *)(in + i));
}

int main() {
  // Other GPUs need not take them.
  int is_cpu;
  CHECK(hipDeviceGetAttribute(&is_cpu, hipDeviceAttributePageableMemoryAccess, 0));
  const int shift = is_cpu ? 1 : 4;
  float *first, *second;
  for (float **array : {&first, &second}) CHECK(hipMallocManaged(array, (COUNT + shift) * sizeof(float)));
  for (int i = 0; i < COUNT; i++) first[i + shift] = i;
  by_argument<<<1, COUNT / 4>>>((float4 *)(second + shift), (float4 *)(first + shift));
  by_index<<<1, COUNT / 4>>>(first, second, shift);
  CHECK(hipDeviceSynchronize());
  for (int i = 0; i < COUNT; i++) CHECK_EQ_AT(i, first[i + shift], i + 2.0f);
  return pass();
}
