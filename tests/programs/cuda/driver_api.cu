// The driver API and NVRTC, where CUDA's types, numbers or arguments are not HIP's. nvcc 13 builds this too.
// FLAGS: -lcuda -lnvrtc
// SLOW-ON: zink pocl system radeonsi neo
#include <cuda.h>
#include <cudaTypedefs.h>
#include <nvrtc.h>

#include <cstring>
#include <string>
#include <type_traits>

#include "expect.h"

#define DRIVES(...) expect(__LINE__, #__VA_ARGS__, (__VA_ARGS__) == CUDA_SUCCESS, true)
#define COMPILES(...) expect(__LINE__, #__VA_ARGS__, (__VA_ARGS__) == NVRTC_SUCCESS, true)

#ifndef __cuda_cuda_h__
#error Helper headers test this guard.
#endif
static_assert(std::is_same_v<CUdeviceptr, unsigned long long> && !std::is_same_v<CUresult, cudaError_t>);
static_assert(std::is_same_v<CUstream, cudaStream_t>);

// NVRTC has no standard headers, so the source may use their names.
const char *const source = R"(
  typedef long long int64_t;
  struct half { unsigned short bits; };
  static __constant__ int factors[4];
  __device__ int64_t twice(int64_t value) { return 2 * value; }
  extern "C" __global__ void pick(int *out, half index) { *out = twice(factors[index.bits]); })";

// Programs keep PTX as a C string.
std::string compile() {
  nvrtcProgram program;
  size_t size;
  const char *option = "--relocatable-device-code=true";
  COMPILES(nvrtcCreateProgram(&program, source, "pick.cu", 0, nullptr, nullptr));
  COMPILES(nvrtcCompileProgram(program, 1, &option));
  COMPILES(nvrtcGetProgramLogSize(program, &size));
  EXPECT(size >= 1);
  COMPILES(nvrtcGetPTXSize(program, &size));
  std::string text(size, 'x');
  COMPILES(nvrtcGetPTX(program, text.data()));
  COMPILES(nvrtcDestroyProgram(&program));
  return text.c_str();
}

CUmodule link(std::string text) {
  char log[4096] = "stale";
  CUjit_option options[] = {CU_JIT_ERROR_LOG_BUFFER, CU_JIT_ERROR_LOG_BUFFER_SIZE_BYTES};
  void *values[] = {log, (void *)sizeof log}, *image;
  CUlinkState state;
  CUmodule module;
  size_t size;
  DRIVES(cuLinkCreate(2, options, values, &state));
  DRIVES(cuLinkAddData(state, CU_JIT_INPUT_PTX, text.data(), text.size() + 1, "pick", 0, nullptr, nullptr));
  DRIVES(cuLinkComplete(state, &image, &size));
  DRIVES(cuModuleLoadData(&module, image));
  DRIVES(cuLinkDestroy(state));
  return module;
}

void run(CUmodule module, CUdeviceptr memory) {
  CUfunction pick, listed;
  CUmodule owner;
  CUdeviceptr factors;
  const int sent[4] = {2, 3, 5, 7};
  DRIVES(cuModuleGetFunction(&pick, module, "pick"));
  DRIVES(cuModuleEnumerateFunctions(&listed, 1, module));
  DRIVES(cuFuncGetModule(&owner, pick));
  EXPECT(listed == pick && owner == module);
  DRIVES(cuModuleGetGlobal(&factors, nullptr, module, "factors"));
  DRIVES(cuMemcpyHtoD(factors, sent, sizeof sent));

  struct {
    CUdeviceptr out;
    unsigned short index;
  } packed = {memory, 2};
  size_t size = 10;
  void *extra[] = {CU_LAUNCH_PARAM_BUFFER_POINTER, &packed, CU_LAUNCH_PARAM_BUFFER_SIZE, &size, CU_LAUNCH_PARAM_END};
  DRIVES(cuLaunchKernel(pick, 1, 1, 1, 1, 1, 1, 0, nullptr, nullptr, extra));

  CUgraph graph;
  CUgraphNode node;
  CUgraphExec exec;
  packed = {memory + sizeof(int), 3};
  void *arguments[] = {&packed.out, &packed.index};
  CUDA_KERNEL_NODE_PARAMS launch = {pick, 1, 1, 1, 1, 1, 1, 0, arguments};
  DRIVES(cuGraphCreate(&graph, 0));
  DRIVES(cuGraphAddKernelNode(&node, graph, nullptr, 0, &launch));
  DRIVES(cuGraphInstantiate(&exec, graph, 0));
  DRIVES(cuGraphLaunch(exec, nullptr));

  int results[2], grid, block;
  CUDA_MEMCPY2D copy = {};
  copy.srcMemoryType = CU_MEMORYTYPE_UNIFIED, copy.srcDevice = memory, copy.srcPitch = sizeof(int);
  copy.dstMemoryType = CU_MEMORYTYPE_HOST, copy.dstHost = results, copy.dstPitch = sizeof(int);
  copy.WidthInBytes = sizeof(int), copy.Height = 2;
  DRIVES(cuMemcpy2DUnaligned(&copy));
  EXPECT(results[0] == 10 && results[1] == 14);

  // No device has so much shared memory for more than 64 threads.
  const auto shared_bytes = [](int threads) { return size_t(threads > 64 ? 1 << 20 : 16); };
  DRIVES(cuOccupancyMaxPotentialBlockSize(&grid, &block, pick, shared_bytes, 0, 0));
  EXPECT(grid > 0 && block > 0 && block <= 64);
}

void ask(CUcontext context, CUdeviceptr memory) {
  int value;
  for (int which = 1; which <= CU_DEVICE_ATTRIBUTE_HOST_NUMA_ID; which++)
    DRIVES(cuDeviceGetAttribute(&value, CUdevice_attribute(which), 0));

  CUpointer_attribute questions[] = {CU_POINTER_ATTRIBUTE_CONTEXT, CU_POINTER_ATTRIBUTE_MEMORY_TYPE,
                                     CU_POINTER_ATTRIBUTE_RANGE_START_ADDR};
  CUcontext owner;
  CUmemorytype type;
  CUdeviceptr start;
  void *answers[] = {&owner, &type, &start};
  DRIVES(cuPointerGetAttributes(3, questions, answers, memory + 4));
  EXPECT(owner == context && type == CU_MEMORYTYPE_DEVICE && start == memory);

  const char *name;
  EXPECT(cuMemcpyDtoD(memory, 0, 4) == CUDA_ERROR_INVALID_VALUE && cudaPeekAtLastError() == cudaSuccess);
  DRIVES(cuGetErrorName(CUDA_ERROR_OUT_OF_MEMORY, &name));
  EXPECT(!strcmp(name, "CUDA_ERROR_OUT_OF_MEMORY"));
}

// A name leads to the form that it had in the release that is asked for.
void look_up(CUcontext context) {
  void *function;
  CUdriverProcAddressQueryResult found;
  CUdevice device = -1;
  DRIVES(cuGetProcAddress("cuCtxGetDevice", &function, 12000, CU_GET_PROC_ADDRESS_DEFAULT, &found));
  DRIVES(PFN_cuCtxGetDevice_v2000(function)(&device));
  void *newer;
  DRIVES(cuGetProcAddress("cuCtxGetDevice", &newer, 13000, CU_GET_PROC_ADDRESS_DEFAULT, &found));
  DRIVES(PFN_cuCtxGetDevice_v13000(newer)(&device, context));
  EXPECT(device == 0 && newer != function);
  cuGetProcAddress("cuMemAllocAsync", &function, 11000, CU_GET_PROC_ADDRESS_DEFAULT, &found);
  EXPECT(!function && found == CU_GET_PROC_ADDRESS_VERSION_NOT_SUFFICIENT);
}

int main() {
  CUcontext context;
  CUctxCreateParams parameters = {};
  CUdeviceptr memory;
  DRIVES(cuInit(0));
  DRIVES(cuCtxCreate(&context, &parameters, 0, 0));
  DRIVES(cuMemAlloc(&memory, 16));
  run(link(compile()), memory);
  ask(context, memory);
  look_up(context);
  DRIVES(cuCtxDestroy(context));
  puts("PASS");
}
