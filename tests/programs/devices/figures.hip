// A device's figures agree with each other, and with what it runs. A reset restores what a program can set.
#include <cstring>

#include "check.h"

__device__ int counter = 7;

// Thread 0 reads the last byte of shared memory, which the last thread wrote.
__global__ void __launch_bounds__(512) probe(int *result, int shared_bytes) {
  extern __shared__ unsigned char shared[];
  if (threadIdx.x == blockDim.x - 1) shared[shared_bytes - 1] = 42;
  __syncthreads();
  if (threadIdx.x == 0) *result = shared[shared_bytes - 1] + blockDim.x + counter++;
}

int attribute(hipDeviceAttribute_t which) {
  int value;
  CHECK(hipDeviceGetAttribute(&value, which, 0));
  return value;
}

int probed(int threads, int shared_bytes) {
  int *result, value;
  CHECK(hipMalloc(&result, sizeof value));
  probe<<<1, threads, shared_bytes>>>(result, shared_bytes);
  CHECK(hipGetLastError());
  CHECK(hipMemcpy(&value, result, sizeof value, hipMemcpyDeviceToHost));
  return value - 42 - threads;
}

int main() {
  hipDeviceProp_t device;
  CHECK(hipGetDeviceProperties(&device, 0));
  CHECK_THAT(device.warpSize == 32 && device.clockRate > 0 && device.multiProcessorCount > 0);
  CHECK_EQ(attribute(hipDeviceAttributeMaxThreadsPerBlock), device.maxThreadsPerBlock);
  CHECK_EQ(attribute(hipDeviceAttributeMaxGridDimY), device.maxGridSize[1]);
  CHECK_EQ(size_t(attribute(hipDeviceAttributeMaxSharedMemoryPerBlock)), device.sharedMemPerBlock);
  char text[256];
  int version, ordinal = -1;
  CHECK(hipDeviceGetName(text, 4, 0));
  CHECK_THAT(strlen(text) == 3 && !strncmp(text, device.name, 3));
  CHECK(hipDeviceGetPCIBusId(text, sizeof text, 0));
  CHECK(hipDeviceGetByPCIBusId(&ordinal, text));
  CHECK_EQ(ordinal, 0);
  CHECK(hipRuntimeGetVersion(&version));
  CHECK_EQ(version, HIP_VERSION);

  hipFuncAttributes kernel;
  int blocks, threads, resident;
  CHECK(hipFuncGetAttributes(&kernel, (const void *)probe));
  CHECK_EQ(kernel.maxThreadsPerBlock, 512);
  CHECK(hipOccupancyMaxPotentialBlockSize(&blocks, &threads, probe, 0, 0));
  CHECK(hipOccupancyMaxActiveBlocksPerMultiprocessor(&resident, probe, threads, 0));
  CHECK_THAT(threads <= 512 && resident > 0 && blocks == resident * device.multiProcessorCount);
  CHECK(hipOccupancyMaxActiveBlocksPerMultiprocessor(&resident, probe, threads, device.sharedMemPerBlockOptin + 1));
  CHECK_EQ(resident, 0);

  CHECK_EQ(probed(512, kernel.maxDynamicSharedSizeBytes), 7);
  probe<<<1, 513, 1>>>(nullptr, 1);
  CHECK_ERROR(hipGetLastError(), hipErrorInvalidConfiguration);
  probe<<<1, 1, device.sharedMemPerBlockOptin + 1>>>(nullptr, 1);
  CHECK_ERROR(hipGetLastError(), hipErrorInvalidValue);

  size_t usual, limit;
  void *memory;
  hipStream_t stream;
  CHECK(hipDeviceGetLimit(&usual, hipLimitStackSize));
  CHECK(hipDeviceSetLimit(hipLimitStackSize, 2 * usual));
  CHECK(hipDeviceGetLimit(&limit, hipLimitStackSize));
  CHECK_EQ(limit, 2 * usual);
  CHECK(hipMalloc(&memory, 100));
  CHECK(hipStreamCreate(&stream));
  CHECK(hipDeviceReset());
  CHECK(hipDeviceGetLimit(&limit, hipLimitStackSize));
  CHECK_EQ(limit, usual);
  CHECK_ERROR(hipFree(memory), hipErrorInvalidValue);
  CHECK_ERROR(hipStreamQuery(stream), hipErrorContextIsDestroyed);
  (void)hipGetLastError();
  CHECK_EQ(probed(512, 1), 7);
  return pass();
}
