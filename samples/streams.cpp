// Sends each half of an array through its own stream, so that copies and kernels may overlap, and times the whole.
#include <hip/hip_runtime.h>

#include "require.h"

template <class Function>
__global__ void apply(int *values, Function function) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  values[i] = function(values[i]);
}

int main() {
  const int half = 1 << 18;
  const size_t half_bytes = half * sizeof(int);
  int *host, *device;
  require(hipHostMalloc(&host, 2 * half_bytes));
  require(hipMalloc(&device, 2 * half_bytes));
  for (int i = 0; i < 2 * half; i++) host[i] = i;

  hipEvent_t start, stop;
  hipStream_t streams[2];
  require(hipEventCreate(&start));
  require(hipEventCreate(&stop));
  require(hipEventRecord(start));
  for (int s = 0; s < 2; s++) {
    require(hipStreamCreate(&streams[s]));
    require(hipMemcpyAsync(device + s * half, host + s * half, half_bytes, hipMemcpyHostToDevice, streams[s]));
    apply<<<half / 256, 256, 0, streams[s]>>>(device + s * half, [] __device__(int x) { return 3 * x + 1; });
    require(hipMemcpyAsync(host + s * half, device + s * half, half_bytes, hipMemcpyDeviceToHost, streams[s]));
  }
  // The null stream waits for both.
  require(hipEventRecord(stop));
  require(hipEventSynchronize(stop));
  float milliseconds;
  require(hipEventElapsedTime(&milliseconds, start, stop));
  printf("took %.2f ms\n", milliseconds);

  size_t wrong = 0;
  for (int i = 0; i < 2 * half; i++) wrong += host[i] != 3 * i + 1;
  for (hipStream_t stream : streams) require(hipStreamDestroy(stream));
  require(hipEventDestroy(start));
  require(hipEventDestroy(stop));
  require(hipFree(device));
  require(hipHostFree(host));
  return verdict(wrong);
}
