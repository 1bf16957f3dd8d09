// Squares a million numbers on the device, and checks them on the host. This file stands alone.
#include <hip/hip_runtime.h>

#include <cstdio>
#include <vector>

#define CHECK(call)                                                \
  if (hipError_t status = (call); status != hipSuccess) {          \
    fprintf(stderr, "%s: %s\n", #call, hipGetErrorString(status)); \
    return 1;                                                      \
  }

__global__ void square(float *out, const float *in, size_t count) {
  size_t stride = gridDim.x * blockDim.x;
  for (size_t i = blockIdx.x * blockDim.x + threadIdx.x; i < count; i += stride) out[i] = in[i] * in[i];
}

int main() {
  hipDeviceProp_t device;
  CHECK(hipGetDeviceProperties(&device, 0));
  printf("running on %s\n", device.name);

  const size_t count = 1000000, bytes = count * sizeof(float);
  std::vector<float> in(count), out(count);
  for (size_t i = 0; i < count; i++) in[i] = 1.618f + i;

  float *device_in, *device_out;
  CHECK(hipMalloc(&device_in, bytes));
  CHECK(hipMalloc(&device_out, bytes));
  CHECK(hipMemcpy(device_in, in.data(), bytes, hipMemcpyHostToDevice));
  square<<<512, 256>>>(device_out, device_in, count);
  CHECK(hipGetLastError());
  CHECK(hipMemcpy(out.data(), device_out, bytes, hipMemcpyDeviceToHost));
  CHECK(hipFree(device_in));
  CHECK(hipFree(device_out));

  for (size_t i = 0; i < count; i++) {
    if (out[i] != in[i] * in[i]) {
      printf("FAILED at %zu\n", i);
      return 1;
    }
  }
  puts("PASSED");
}
