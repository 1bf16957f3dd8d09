// The driver API and NVRTC, where CUDA's types, numbers or arguments are not HIP's. nvcc 13 builds this too.
// FLAGS: -lcuda -lnvrtc
// SLOW-ON: mesa zink pocl system radeonsi neo source
#define NVRTC_GET_TYPE_NAME 1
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
  typedef struct __half { unsigned short bits; } half;
  static __constant__ int factors[4];
  int64_t twice(int64_t value) { return 2 * value; }
  extern "C" __global__ void pick(int *out, half index) { *out = twice(factors[index.bits]); })";

// Programs keep PTX as a C string.
std::string compile() {
  nvrtcProgram program;
  size_t size;
  const char *options[] = {"--relocatable-device-code=true", "-default-device"};
  COMPILES(nvrtcCreateProgram(&program, source, "pick.cu", 0, nullptr, nullptr));
  COMPILES(nvrtcCompileProgram(program, 2, options));
  COMPILES(nvrtcGetProgramLogSize(program, &size));
  EXPECT(size >= 1);
  COMPILES(nvrtcGetPTXSize(program, &size));
  std::string text(size, 'x');
  COMPILES(nvrtcGetPTX(program, text.data()));
  COMPILES(nvrtcDestroyProgram(&program));

  std::string type;
  COMPILES(nvrtcGetTypeName<const std::pair<int, char> *>(&type));
  EXPECT(type == "std::pair<int, char> const*");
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
  const auto shared_bytes = [](int threads) { return size_t(threads > 64 ? 1 << 30 : 16); };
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

// A library takes the same text without the linker.
void run_from_library(const std::string &text, CUdeviceptr memory) {
  CUlibrary library;
  CUkernel kernel;
  CUdeviceptr factors;
  size_t bytes;
  DRIVES(cuLibraryLoadData(&library, text.c_str(), nullptr, nullptr, 0, nullptr, nullptr, 0));
  DRIVES(cuLibraryGetKernel(&kernel, library, "pick"));
  DRIVES(cuLibraryGetGlobal(&factors, &bytes, library, "factors"));
  DRIVES(cuMemsetD32(factors, 21, bytes / 4));

  unsigned short index = 1;
  void *arguments[] = {&memory, &index};
  CUlaunchAttribute hint = {CU_LAUNCH_ATTRIBUTE_MEM_SYNC_DOMAIN};
  const CUlaunchConfig config = {1, 1, 1, 1, 1, 1, 0, nullptr, &hint, 1};
  DRIVES(cuLaunchKernelEx(&config, (CUfunction)kernel, arguments, nullptr));
  int result;
  DRIVES(cuMemcpy((CUdeviceptr)&result, memory, sizeof result));
  EXPECT(result == 42);

  CUfunction function;
  int blocks;
  DRIVES(cuKernelGetFunction(&function, kernel));
  DRIVES(cuOccupancyAvailableDynamicSMemPerBlock(&bytes, function, 1, 32));
  DRIVES(cuOccupancyMaxActiveBlocksPerMultiprocessor(&blocks, function, 32, bytes));
  EXPECT(bytes >= 16384 && blocks >= 1);
  DRIVES(cuLibraryUnload(library));
}

// Allocates, fills, copies to the host and frees, with one description for all kinds of node.
void run_nodes(CUcontext context) {
  CUgraph graph;
  CUgraphNode nodes[4];
  CUgraphExec exec;
  CUgraphNodeParams allocate = {CU_GRAPH_NODE_TYPE_MEM_ALLOC}, fill = {CU_GRAPH_NODE_TYPE_MEMSET};
  CUgraphNodeParams copy = {CU_GRAPH_NODE_TYPE_MEMCPY}, release = {CU_GRAPH_NODE_TYPE_MEM_FREE};
  allocate.alloc.poolProps.allocType = CU_MEM_ALLOCATION_TYPE_PINNED;
  allocate.alloc.poolProps.location.type = CU_MEM_LOCATION_TYPE_DEVICE;
  allocate.alloc.bytesize = 8;
  DRIVES(cuGraphCreate(&graph, 0));
  DRIVES(cuGraphAddNode(&nodes[0], graph, nullptr, nullptr, 0, &allocate));

  short results[4] = {};
  CUDA_MEMCPY3D &bytes = copy.memcpy.copyParams, shown;
  fill.memset = {allocate.alloc.dptr, 0, 0x1234, 2, 4, 1, context};
  copy.memcpy.copyCtx = context;
  bytes.srcMemoryType = CU_MEMORYTYPE_DEVICE, bytes.srcDevice = release.free.dptr = allocate.alloc.dptr;
  bytes.dstMemoryType = CU_MEMORYTYPE_HOST, bytes.dstHost = results;
  bytes.WidthInBytes = bytes.srcPitch = bytes.dstPitch = 6, bytes.Height = bytes.Depth = 1;
  bytes.srcHeight = bytes.dstHeight = 1;
  CUgraphNodeParams *const rest[] = {&fill, &copy, &release};
  for (int at = 0; at < 3; at++) DRIVES(cuGraphAddNode(&nodes[at + 1], graph, &nodes[at], nullptr, 1, rest[at]));
  DRIVES(cuGraphMemcpyNodeGetParams(nodes[2], &shown));
  CUDA_GRAPH_INSTANTIATE_PARAMS how = {};
  DRIVES(cuGraphInstantiateWithParams(&exec, graph, &how));
  DRIVES(cuGraphLaunch(exec, nullptr));
  DRIVES(cuCtxSynchronize());
  EXPECT(results[2] == 0x1234 && !results[3] && shown.dstMemoryType == CU_MEMORYTYPE_HOST && shown.WidthInBytes == 6);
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
  const std::string text = compile();
  run(link(text), memory);
  run_from_library(text, memory);
  run_nodes(context);
  ask(context, memory);
  look_up(context);
  DRIVES(cuCtxDestroy(context));
  puts("PASS");
}
