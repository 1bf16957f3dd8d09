// CUDA's other headers work under their own names: the small floating-point types, complex numbers, cooperative groups,
// graphs as CUDA 12 calls them, and the driver API.
#include <cooperative_groups.h>
#include <cooperative_groups/reduce.h>
#include <cuComplex.h>
#include <cuda.h>
#include <cuda_bf16.h>
#include <cuda_fp16.h>
#include <cuda_fp4.h>
#include <cuda_fp6.h>
#include <cuda_fp8.h>
#include <cuda_occupancy.h>
#include <device_launch_parameters.h>
#include <math_constants.h>

namespace cg = cooperative_groups;

#define REQUIRE(...) \
  if (!(__VA_ARGS__)) return printf("line %d failed\n", __LINE__), 1

__global__ void sum(float *out, nv_bfloat162 pair, __nv_fp8_e4m3 small, cuComplex z) {
  const auto warp = cg::tiled_partition<32>(cg::this_thread_block());
  const half one = __half_raw{0x3c00};
  const float part = __half2float(one) + __high2float(pair) + float(small) + cuCabsf(z);
  const float total = cg::reduce(warp, part, cg::plus<float>());
  if (warp.thread_rank() == 0) *out = total + __hisinf(__float2half(-CUDART_INF_F));
}

int main() {
  REQUIRE(__nv_cvt_float_to_fp4(2.9f, __NV_E2M1, cudaRoundZero) == __nv_fp4_e2m1(2).__x);
  REQUIRE(__nv_cvt_float_to_fp6(-4.1f, __NV_E3M2, cudaRoundMinInf) == __nv_fp6_e3m2(-5).__x);

  // NVIDIA's own header gives these for an A100.
  cudaOccDeviceProp a100;
  a100.computeMajor = 8, a100.warpSize = 32, a100.maxThreadsPerBlock = 1024, a100.maxThreadsPerMultiprocessor = 2048;
  a100.regsPerBlock = a100.regsPerMultiprocessor = 65536, a100.numSms = 108;
  a100.sharedMemPerBlock = 49152, a100.sharedMemPerMultiprocessor = 167936, a100.reservedSharedMemPerBlock = 1024;
  cudaOccFuncAttributes kernel;
  kernel.maxThreadsPerBlock = 1024, kernel.numRegs = 70;
  cudaOccDeviceState state;
  cudaOccResult result;
  int grid, block;
  REQUIRE(!cudaOccMaxActiveBlocksPerMultiprocessor(&result, &a100, &kernel, &state, 96, 35000));
  REQUIRE(result.activeBlocksPerMultiprocessor == 4 && result.limitingFactors == OCC_LIMIT_SHARED_MEMORY);
  REQUIRE(!cudaOccMaxPotentialOccupancyBlockSize(&grid, &block, &a100, &kernel, &state) && block == 896 && grid == 108);

  CUdevice device;
  int lanes;
  REQUIRE(cuInit(0) == CUDA_SUCCESS && cuDeviceGet(&device, 0) == CUDA_SUCCESS);
  REQUIRE(cuDeviceGetAttribute(&lanes, CU_DEVICE_ATTRIBUTE_WARP_SIZE, device) == CUDA_SUCCESS && lanes == 32);

  float *out, total;
  cudaStream_t stream;
  cudaGraph_t graph;
  cudaGraphExec_t exec;
  REQUIRE(cudaMalloc(&out, sizeof total) == cudaSuccess && cudaStreamCreate(&stream) == cudaSuccess);
  REQUIRE(cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal) == cudaSuccess);
  sum<<<1, 32, 0, stream>>>(out, __floats2bfloat162_rn(100, 2), __nv_fp8_e4m3(3.1f), make_cuComplex(3, 4));
  REQUIRE(cudaStreamEndCapture(stream, &graph) == cudaSuccess && cudaGraphInstantiate(&exec, graph) == cudaSuccess);
  REQUIRE(cudaGraphLaunch(exec, stream) == cudaSuccess);
  REQUIRE(cudaMemcpy(&total, out, sizeof total, cudaMemcpyDeviceToHost) == cudaSuccess);
  REQUIRE(total == 32 * (1 + 2 + 3 + 5) - 1);
  puts("PASS");
}
