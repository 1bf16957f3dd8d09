// The calls of the runtime API that a kernel can make, and CUB's algorithms, which stand on them.
// FLAGS: -rdc=true
// EXPECT: cudaErrorInvalidConfiguration: invalid configuration argument
// EXPECT: raise cudaLimitDevRuntimePendingLaunchCount
#include <cuda_runtime.h>

#include <cub/device/device_reduce.cuh>

#include "check.h"

__global__ void __launch_bounds__(64) count(int *values) { values[threadIdx.x] = threadIdx.x; }
__global__ void release(int *values) { cudaFree(values); }

__global__ void transfer(int *out) {
  int *values;
  if (cudaMalloc(&values, 64 * sizeof(int)) != cudaSuccess) return;
  count<<<1, 64>>>(values);
  cudaMemsetAsync(values, 1, 2 * sizeof(int));
  cudaMemcpyAsync(out, values, 4 * sizeof(int), cudaMemcpyDeviceToDevice);
  cudaMemcpy2DAsync(out + 4, sizeof(int), values + 10, 10 * sizeof(int), sizeof(int), 3, cudaMemcpyDeviceToDevice);
  release<<<1, 1, 0, cudaStreamTailLaunch>>>(values);
}

// The last error is each thread's own.
__global__ void fail(int *out) {
  if (threadIdx.x == 1) count<<<1, 65>>>(out);
  if (threadIdx.x == 2) count<<<0, 1>>>(out);
  __syncthreads();
  const cudaError_t error = cudaPeekAtLastError();
  if (threadIdx.x == 2) printf("%s: %s\n", cudaGetErrorName(error), cudaGetErrorString(error));
  out[threadIdx.x] = cudaGetLastError() == error && cudaGetLastError() == cudaSuccess ? error : -1;
}

struct Facts {
  int device, multiprocessors, gridY, major, blocks;
  size_t pending;
  cudaFuncAttributes attributes;
};

__host__ __device__ void ask(Facts *facts) {
  cudaGetDevice(&facts->device);
  cudaDeviceGetAttribute(&facts->multiprocessors, cudaDevAttrMultiProcessorCount, facts->device);
  cudaDeviceGetAttribute(&facts->gridY, cudaDevAttrMaxGridDimY, facts->device);
  cudaDeviceGetAttribute(&facts->major, cudaDevAttrComputeCapabilityMajor, facts->device);
  cudaDeviceGetLimit(&facts->pending, cudaLimitDevRuntimePendingLaunchCount);
  cudaFuncGetAttributes(&facts->attributes, count);
  cudaOccupancyMaxActiveBlocksPerMultiprocessor(&facts->blocks, count, 64, 1000);
}

__global__ void askOnDevice(Facts *facts) { ask(facts); }

__global__ void sum(int *values, int *total, char *scratch) {
  size_t bytes = 1 << 16;
  count<<<1, 64>>>(values);
  cub::DeviceReduce::Sum(scratch, bytes, values, total, 64);
}

__global__ void flood(int *values) { count<<<1, 1>>>(values); }

int main() {
  int *out;
  CHECK(cudaMallocManaged(&out, 1 << 17));
  transfer<<<1, 1>>>(out);
  CHECK(cudaDeviceSynchronize());
  const int copied[] = {0x01010101, 0x01010101, 2, 3, 10, 20, 30};
  for (int i = 0; i < 7; i++) CHECK_EQ_AT(i, out[i], copied[i]);

  fail<<<1, 4>>>(out);
  CHECK(cudaDeviceSynchronize());
  for (int i = 0; i < 4; i++) CHECK_EQ_AT(i, out[i] != cudaSuccess, i == 1 || i == 2);
  CHECK_EQ(out[2], cudaErrorInvalidConfiguration);

  Facts want, *got;
  CHECK(cudaMallocManaged(&got, sizeof *got));
  ask(&want);
  askOnDevice<<<1, 1>>>(got);
  CHECK(cudaDeviceSynchronize());
  CHECK_EQ(want.pending, 2048);
  CHECK_EQ(got->pending, want.pending);
  CHECK_EQ(got->device, want.device);
  CHECK_EQ(got->multiprocessors, want.multiprocessors);
  CHECK_EQ(got->gridY, want.gridY);
  CHECK_EQ(got->major, want.major);
  CHECK_EQ(got->blocks, want.blocks);
  CHECK_EQ(got->attributes.maxThreadsPerBlock, 64);
  CHECK_EQ(got->attributes.ptxVersion, want.attributes.ptxVersion);

  sum<<<1, 1>>>(out, out + 64, reinterpret_cast<char *>(out + 1024));
  CHECK(cudaDeviceSynchronize());
  CHECK_EQ(out[64], 63 * 64 / 2);

  // Launches that find no room fail the next wait, so none is lost in silence.
  CHECK(cudaDeviceSetLimit(cudaLimitDevRuntimePendingLaunchCount, 1));
  flood<<<10, 100>>>(out);
  CHECK_THAT(cudaDeviceSynchronize() == cudaErrorLaunchOutOfResources);
  CHECK(cudaDeviceSetLimit(cudaLimitDevRuntimePendingLaunchCount, 1000));
  flood<<<10, 100>>>(out);
  CHECK(cudaDeviceSynchronize());
  return pass();
}
