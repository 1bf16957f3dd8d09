// Misuse gets HIP's error code, changes nothing, and the program can go on.
#include <vector>

#include "check.h"

__global__ void store(int *target, int value) { *target = value; }

void handles() {
  int local;
  hipStream_t stream, stale_stream;
  hipEvent_t event, stale_event;
  CHECK(hipStreamCreate(&stale_stream));
  CHECK(hipEventCreate(&stale_event));
  CHECK(hipStreamDestroy(stale_stream));
  CHECK(hipEventDestroy(stale_event));
  CHECK(hipStreamCreate(&stream));
  CHECK(hipEventCreate(&event));
  for (hipStream_t bad : {stale_stream, (hipStream_t)event, (hipStream_t)&local, (hipStream_t)-1}) {
    CHECK_ERROR(hipStreamSynchronize(bad), hipErrorContextIsDestroyed);
    CHECK_ERROR(hipEventRecord(event, bad), hipErrorContextIsDestroyed);
    CHECK_ERROR(hipStreamDestroy(bad), hipErrorContextIsDestroyed);
  }
  for (hipEvent_t bad : {stale_event, (hipEvent_t)stream, (hipEvent_t)&local, (hipEvent_t) nullptr}) {
    CHECK_ERROR(hipEventSynchronize(bad), hipErrorInvalidHandle);
    CHECK_ERROR(hipStreamWaitEvent(stream, bad), hipErrorInvalidHandle);
  }
  CHECK_ERROR(hipStreamDestroy(nullptr), hipErrorInvalidHandle);
  CHECK_ERROR(hipStreamCreate(nullptr), hipErrorInvalidValue);
  CHECK_ERROR(hipLaunchHostFunc(stream, nullptr, nullptr), hipErrorInvalidValue);
  CHECK_ERROR(hipLaunchKernel(&local, 1, 1, nullptr), hipErrorInvalidDeviceFunction);
  CHECK_ERROR(hipLaunchKernel((const void *)store, 1, 1, nullptr), hipErrorInvalidValue);
}

void ranges() {
  char *device, *freed, host[200] = {1};
  CHECK(hipMalloc(&device, 100));
  CHECK(hipMalloc(&freed, 100));
  CHECK(hipMemset(device, 0, 100));
  CHECK(hipFree(freed));
  for (char *bad : {freed, device + 1, host}) CHECK_ERROR(hipFree(bad), hipErrorInvalidValue);
  CHECK_ERROR(hipHostFree(device), hipErrorInvalidValue);
  CHECK_ERROR(hipHostUnregister(host), hipErrorHostMemoryNotRegistered);

  for (size_t bytes : {size_t(101), SIZE_MAX}) {
    CHECK_ERROR(hipMemcpy(device, host, bytes, hipMemcpyHostToDevice), hipErrorInvalidValue);
    CHECK_ERROR(hipMemcpyAsync(host, device, bytes, hipMemcpyDeviceToHost), hipErrorInvalidValue);
    CHECK_ERROR(hipMemset(device, 1, bytes), hipErrorInvalidValue);
  }
  for (char *bad : {freed, device + 100, (char *)nullptr}) {
    CHECK_ERROR(hipMemcpy(bad, host, 1, hipMemcpyHostToDevice), hipErrorInvalidValue);
    CHECK_ERROR(hipMemset(bad, 1, 1), hipErrorInvalidValue);
  }
  CHECK_ERROR(hipMemcpy(device, host, 1, hipMemcpyKind(7)), hipErrorInvalidMemcpyDirection);
  CHECK_ERROR(hipMemcpy2D(device, 10, host, 10, 10, 11, hipMemcpyDefault), hipErrorInvalidValue);
  CHECK_ERROR(hipMemcpy2D(device, 10, host, 10, 11, 2, hipMemcpyDefault), hipErrorInvalidPitchValue);
  CHECK_ERROR(hipMemcpy2D(device, 16, host, 16, 1, (SIZE_MAX >> 4) + 2, hipMemcpyDefault), hipErrorInvalidValue);
  CHECK_ERROR(hipMemsetD32(device, 1, (SIZE_MAX >> 2) + 2), hipErrorInvalidValue);
  CHECK_EQ(host[0], 1);
  CHECK(hipMemcpy(host, device, 100, hipMemcpyDeviceToHost));
  for (int i = 0; i < 100; i++) CHECK_EQ_AT(i, host[i], 0);

  CHECK_ERROR(hipHostRegister(host, size_t(1) << 40, 0), hipErrorInvalidValue);
  CHECK(hipHostRegister(host, 100, 0));
  CHECK_ERROR(hipHostRegister(host + 50, 100, 0), hipErrorHostMemoryAlreadyRegistered);
  CHECK(hipHostUnregister(host));
}

void shapes(const hipDeviceProp_t &device) {
  const unsigned threads = device.maxThreadsPerBlock;
  for (dim3 block : {dim3(0), dim3(threads + 1), dim3(threads, 2), dim3(1 << 16, 1 << 16)}) {
    store<<<1, block>>>(nullptr, 0);
    CHECK_ERROR(hipGetLastError(), hipErrorInvalidConfiguration);
  }
  for (dim3 grid : {dim3(1, 0), dim3(device.maxGridSize[0] + 1u), dim3(1, 1, device.maxGridSize[2] + 1u)}) {
    store<<<grid, 1>>>(nullptr, 0);
    CHECK_ERROR(hipGetLastError(), hipErrorInvalidConfiguration);
  }
  store<<<1, 1, SIZE_MAX>>>(nullptr, 0);
  CHECK_ERROR(hipGetLastError(), hipErrorInvalidValue);
}

void running_out(const hipDeviceProp_t &device) {
  void *block;
  size_t pitch;
  for (size_t bytes : {device.totalGlobalMem + 1, SIZE_MAX - 1, SIZE_MAX}) {
    CHECK_ERROR(hipMalloc(&block, bytes), hipErrorOutOfMemory);
    CHECK_THAT(!block);
  }
  CHECK_ERROR(hipHostMalloc(&block, SIZE_MAX), hipErrorOutOfMemory);
  CHECK_ERROR(hipMallocPitch(&block, &pitch, 1 << 20, SIZE_MAX >> 10), hipErrorOutOfMemory);

  // The blocks are never touched, so on a CPU they take only addresses. On a GPU they would starve other programs.
  if (!device.pageableMemoryAccess) return;
  const size_t bytes = device.totalGlobalMem / 32;
  std::vector<void *> blocks;
  while (blocks.size() <= 32 && hipMalloc(&block, bytes) == hipSuccess) blocks.push_back(block);
  CHECK_ERROR(hipGetLastError(), hipErrorOutOfMemory);
  CHECK_THAT(!blocks.empty() && blocks.size() <= 32);
  for (void *it : blocks) CHECK(hipFree(it));
  CHECK(hipMalloc(&block, bytes + bytes / 2));
  CHECK(hipFree(block));
}

int main() {
  hipDeviceProp_t device;
  CHECK(hipGetDeviceProperties(&device, 0));
  handles();
  ranges();
  shapes(device);
  running_out(device);

  int *target, value;
  CHECK(hipMalloc(&target, sizeof value));
  store<<<1, 1>>>(target, 5);
  CHECK(hipMemcpy(&value, target, sizeof value, hipMemcpyDeviceToHost));
  CHECK_EQ(value, 5);
  return pass();
}
