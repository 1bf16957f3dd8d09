// Accesses at any address, which AMD's GPUs take.
// NOT-ON: checked, as it reports them
#include "check.h"

constexpr int COUNT = 1024, ROW = 17;

__device__ float4 next(float4 value) { return {value.x + 1, value.y + 1, value.z + 1, value.w + 1}; }

__global__ void by_argument(float4 *out, const float4 *in) { out[threadIdx.x] = next(in[threadIdx.x]); }

__global__ void by_index(float *out, const float *in, int shift) {
  for (int i = 4 * threadIdx.x + shift; i < COUNT; i += 4 * blockDim.x)
    *(float4 *)(out + i) = next(*(const float4 *)(in + i));
}

__global__ void by_row(float4 *out, const float *in, int row) {
  out[threadIdx.x] = *(const float4 *)(in + threadIdx.x * row);
}

__global__ void by_constant(char *bytes) { *(double *)(bytes + 8 * threadIdx.x + 3) += threadIdx.x; }

int main() {
  float *first, *second;
  for (float **array : {&first, &second}) CHECK(hipMallocManaged(array, (COUNT + 4) * sizeof(float)));
  // An aligned launch comes first, whose build must not serve the others.
  for (int shift : {0, 2, 1, 4}) {
    for (int i = 0; i < COUNT; i++) first[i + shift] = i;
    by_argument<<<1, COUNT / 4>>>((float4 *)(second + shift), (float4 *)(first + shift));
    by_index<<<1, 64>>>(first, second, shift);
    CHECK(hipDeviceSynchronize());
    for (int i = 0; i < COUNT - 4; i++) CHECK_EQ_AT(i, first[i + shift], i + 2.0f);
  }

  for (int i = 0; i < COUNT; i++) first[i] = i;
  by_row<<<1, 32>>>((float4 *)second, first, ROW);
  CHECK(hipDeviceSynchronize());
  for (int i = 0; i < 4 * 32; i++) CHECK_EQ_AT(i, second[i], i / 4 * ROW + i % 4);

  char *bytes = (char *)first;
  double value = 0.1;
  for (int i = 0; i < 32; i++) memcpy(bytes + 8 * i + 3, &value, sizeof value);
  by_constant<<<1, 32>>>(bytes);
  CHECK(hipDeviceSynchronize());
  for (int i = 0; i < 32; i++) {
    memcpy(&value, bytes + 8 * i + 3, sizeof value);
    CHECK_EQ_AT(i, value, 0.1 + i);
  }
  return pass();
}
