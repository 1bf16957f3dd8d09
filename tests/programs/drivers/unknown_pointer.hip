// A pointer argument that the runtime does not know, and that the kernel never follows, disturbs nothing else.
#include "check.h"

__global__ void scale(float *out, const float *in, const float *weights, bool is_weighted) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  out[i] = in[i] * (is_weighted ? weights[i] : 2.0f);
}

__global__ void copy_if(int *to, const int *from, bool copies) {
  if (copies) *to = *from;
}

int main() {
  static float host[256], only_on_host[256];
  float *in, *out;
  for (int i = 0; i < 256; i++) host[i] = i;
  CHECK(hipMalloc(&in, sizeof host));
  CHECK(hipMalloc(&out, sizeof host));
  CHECK(hipMemcpy(in, host, sizeof host, hipMemcpyDefault));
  scale<<<1, 256>>>(out, in, only_on_host, false);
  CHECK(hipGetLastError());
  CHECK(hipMemcpy(host, out, sizeof host, hipMemcpyDefault));
  for (int i = 0; i < 256; i++) CHECK_EQ_AT(i, host[i], 2.0f * i);

  // Such a launch does not take managed memory from the host.
  int *managed, *device, unknown = 0, got = 0;
  CHECK(hipMallocManaged(&managed, sizeof(int)));
  CHECK(hipMalloc(&device, sizeof(int)));
  *managed = 1;
  copy_if<<<1, 1>>>(device, &unknown, false);
  CHECK(hipDeviceSynchronize());
  *managed = 2;
  copy_if<<<1, 1>>>(device, managed, true);
  CHECK(hipMemcpy(&got, device, sizeof got, hipMemcpyDefault));
  CHECK_EQ(got, 2);
  CHECK_EQ(*managed, 2);
  return pass();
}
