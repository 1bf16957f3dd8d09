// The runtime API, where CUDA's types, numbers or arguments are not HIP's. nvcc 13 builds this too, and then leaves out
// the older forms.
// ALSO-FLAGS: --default-stream per-thread
// SLOW-ON: zink pocl radeonsi neo
#include <cuda_profiler_api.h>

#include <cstring>
#include <type_traits>

#include "expect.h"

#if !defined(__DRIVER_TYPES_H__) || !defined(__CUDA_RUNTIME_H__) || !defined(__CUDA_RUNTIME_API_H__)
#error Helper headers test these guards.
#endif
static_assert(CUDART_VERSION == 13000 && __CUDACC_VER_MAJOR__ == 13);
static_assert(std::is_same_v<cudaTextureObject_t, unsigned long long> && alignof(double4_32a) == 32);

__device__ int total;

__global__ void add(int *value, short amount) {
  cudaGridDependencySynchronize();
  *value += amount;
  cudaTriggerProgrammaticLaunchCompletion();
}

__global__ void sample(float *out, cudaTextureObject_t texture, cudaSurfaceObject_t surface) {
  out[0] = tex2D<float>(texture, 2.0f, 0.5f);
  out[1] = surf2Dread<float>(surface, 400, 1, cudaBoundaryModeClamp);
  out[2] = surf2Dread<float>(surface, 400, 1, cudaBoundaryModeZero);
}

void errors() {
  EXPECT(cudaSetDevice(99) == cudaErrorInvalidDevice && cudaGetLastError() == 101 && !cudaPeekAtLastError());
  EXPECT(!strcmp(cudaGetErrorName(cudaErrorMemoryAllocation), "cudaErrorMemoryAllocation"));
  SUCCEEDS(cudaProfilerStart());
  SUCCEEDS(cudaProfilerStop());
}

void device() {
  cudaDeviceProp properties;
  int value, chosen;
  SUCCEEDS(cudaGetDeviceProperties(&properties, 0));
  SUCCEEDS(cudaChooseDevice(&chosen, &properties));
  const auto attribute = [&](cudaDeviceAttr which) {
    SUCCEEDS(cudaDeviceGetAttribute(&value, which, 0));
    return value;
  };
  EXPECT(properties.warpSize == 32 && attribute(cudaDevAttrWarpSize) == 32);
  EXPECT(attribute(cudaDevAttrMultiProcessorCount) == properties.multiProcessorCount);
  EXPECT(attribute(cudaDevAttrMaxTexture2DLayeredLayers) == properties.maxTexture2DLayered[2]);
  EXPECT(attribute(cudaDevAttrMaxSharedMemoryPerBlockOptin) == (int)properties.sharedMemPerBlockOptin);
  EXPECT(attribute(cudaDevAttrClusterLaunch) == properties.clusterLaunch);
  SUCCEEDS(cudaRuntimeGetVersion(&value));
  EXPECT(value == CUDART_VERSION);
  SUCCEEDS(cudaCtxResetPersistingL2Cache());
}

void memory(int *managed) {
  cudaError_t (*allocate)(void **, size_t) = cudaMallocHost;
  void *pinned;
  cudaPointerAttributes pointer;
  SUCCEEDS(allocate(&pinned, 64));
  SUCCEEDS(cudaPointerGetAttributes(&pointer, pinned));
  EXPECT(pointer.type == cudaMemoryTypeHost && pointer.hostPointer == pinned);
  SUCCEEDS(cudaPointerGetAttributes(&pointer, nullptr));
  EXPECT(pointer.type == cudaMemoryTypeUnregistered);

  int place;
  SUCCEEDS(cudaMemAdvise(managed, 4096, cudaMemAdviseSetPreferredLocation, cudaMemLocation{cudaMemLocationTypeHost}));
  SUCCEEDS(cudaMemRangeGetAttribute(&place, sizeof place, cudaMemRangeAttributePreferredLocation, managed, 4096));
  EXPECT(place == cudaCpuDeviceId);
  SUCCEEDS(cudaMemPrefetchAsync(managed, 4096, cudaMemLocation{cudaMemLocationTypeDevice, 0}, 0));
  SUCCEEDS(cudaDeviceSynchronize());
}

struct OwnStream {
  cudaStream_t handle;
  operator cudaStream_t() const { return handle; }
};

void launches(int *value, OwnStream stream) {
  cudaLaunchAttribute overlap = {cudaLaunchAttributeProgrammaticStreamSerialization};
  overlap.val.programmaticStreamSerializationAllowed = 1;
  const cudaLaunchConfig_t config = {1, 1, 0, stream, &overlap, 1};
  *value = 0;
  add<<<1, 1, 0, stream>>>(value, 1);
  SUCCEEDS(cudaLaunchKernelEx(&config, add, value, 20));
  add<<<1, 1, 0, stream.handle>>>(value, 300);
  SUCCEEDS(cudaStreamSynchronize(stream));
  add<<<1, 1, 0, 0>>>(value, 4000);
  SUCCEEDS(cudaMemcpyToSymbol(total, value, sizeof total, 0, cudaMemcpyDefault));
  int sum, grid, block;
  SUCCEEDS(cudaMemcpyFromSymbol(&sum, total, sizeof sum));
  EXPECT(sum == 4321);

  cudaFuncAttributes attributes;
  size_t offset, bytes;
  SUCCEEDS(cudaFuncGetAttributes(&attributes, add));
  SUCCEEDS(cudaOccupancyMaxPotentialBlockSize(&grid, &block, add));
  EXPECT(attributes.sharedSizeBytes == 0 && block > 0 && block <= attributes.maxThreadsPerBlock);
  SUCCEEDS(cudaFuncGetParamInfo((const void *)add, 1, &offset, &bytes));
  EXPECT(offset == 8 && bytes == 2);
}

void batches(int *values, cudaStream_t stream) {
  values[0] = 1, values[1] = 2;
  int *const to[] = {values + 3, values + 2};
  const int *const from[] = {values, values + 1};
  const size_t sizes[] = {4, 4};
  cudaMemcpyAttributes order = {cudaMemcpySrcAccessOrderStream};
  cudaStreamAttrValue window = {};
  SUCCEEDS(cudaStreamSetAttribute(stream, cudaStreamAttributeAccessPolicyWindow, &window));
  size_t start = 0;
  SUCCEEDS(cudaMemcpyBatchAsync((void *const *)to, (const void *const *)from, sizes, 2, &order, &start, 1, stream));
  SUCCEEDS(cudaStreamSynchronize(stream));
  EXPECT(values[2] == 2 && values[3] == 1);
}

void graphs(int *values, cudaStream_t stream) {
  cudaGraph_t graph;
  cudaGraphNode_t fill, kernel, from, to;
  SUCCEEDS(cudaGraphCreate(&graph, 0));
  cudaGraphNodeParams any = {cudaGraphNodeTypeMemset};
  any.memset = {values, 0, 7, 4, 2, 1};
  SUCCEEDS(cudaGraphAddNode(&fill, graph, nullptr, nullptr, 0, &any));
  short amount = 5;
  void *arguments[] = {&values, &amount};
  cudaKernelNodeParams launch = {(void *)add, 1, 1, 0, arguments, nullptr}, shown;
  SUCCEEDS(cudaGraphAddKernelNode(&kernel, graph, nullptr, 0, &launch));
  SUCCEEDS(cudaGraphAddDependencies(graph, &fill, &kernel, nullptr, 1));

  cudaMemsetParams filled;
  cudaGraphEdgeData edge = {9, 9, 9};
  size_t count = 1;
  SUCCEEDS(cudaGraphKernelNodeGetParams(kernel, &shown));
  SUCCEEDS(cudaGraphMemsetNodeGetParams(fill, &filled));
  SUCCEEDS(cudaGraphGetEdges(graph, &from, &to, &edge, &count));
  EXPECT(shown.blockDim.x == 1 && *(short *)shown.kernelParams[1] == 5 && filled.value == 7 && filled.width == 2);
  EXPECT(from == fill && to == kernel && edge.type == cudaGraphDependencyTypeDefault);

  cudaGraphExec_t exec;
  cudaGraphExecUpdateResultInfo update;
  SUCCEEDS(cudaGraphInstantiate(&exec, graph));
  amount = 6;
  SUCCEEDS(cudaGraphKernelNodeSetParams(kernel, &launch));
  SUCCEEDS(cudaGraphExecUpdate(exec, graph, &update));
  SUCCEEDS(cudaGraphLaunch(exec, stream));
  SUCCEEDS(cudaStreamSynchronize(stream));
  EXPECT(update.result == cudaGraphExecUpdateSuccess && values[0] == 13 && values[1] == 7);

  cudaStreamCaptureStatus status;
  const cudaGraphNode_t *last;
  const cudaGraphEdgeData *edges;
  SUCCEEDS(cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal));
  SUCCEEDS(cudaMemsetAsync(values, 0, 8, stream));
  SUCCEEDS(cudaStreamGetCaptureInfo(stream, &status, nullptr, &graph, &last, &edges, &count));
  EXPECT(status == cudaStreamCaptureStatusActive && count == 1 && edges[0].type == cudaGraphDependencyTypeDefault);
#ifdef __HIPSPV__
  SUCCEEDS(cudaStreamUpdateCaptureDependencies(stream, nullptr, 0, cudaStreamSetCaptureDependencies));
  SUCCEEDS(cudaStreamGetCaptureInfo(stream, &status, nullptr, &graph, &last, &count));
  EXPECT(count == 0);
#endif
  SUCCEEDS(cudaStreamEndCapture(stream, &graph));
}

cudaArray_t textures(float *out) {
  const float texels[2][4] = {{1, 2, 4, 8}, {16, 32, 64, 128}};
  const cudaChannelFormatDesc format = cudaCreateChannelDesc<float>();
  cudaResourceDesc resource = {cudaResourceTypeArray}, shown;
  cudaArray_t &array = resource.res.array.array;
  SUCCEEDS(cudaMallocArray(&array, &format, 4, 2, cudaArraySurfaceLoadStore));
  SUCCEEDS(cudaMemcpy2DToArray(array, 0, 0, texels, 16, 16, 2, cudaMemcpyHostToDevice));
  cudaTextureDesc sampling = {};
  sampling.filterMode = cudaFilterModeLinear;
  cudaTextureObject_t texture = 0;
  cudaSurfaceObject_t surface = 0;
  SUCCEEDS(cudaCreateTextureObject(&texture, &resource, &sampling, nullptr));
  SUCCEEDS(cudaCreateSurfaceObject(&surface, &resource));
  SUCCEEDS(cudaGetSurfaceObjectResourceDesc(&shown, surface));
  sample<<<1, 1>>>(out, texture, surface);
  SUCCEEDS(cudaDeviceSynchronize());
  EXPECT(shown.res.array.array == array && out[0] == 3 && out[1] == 128 && out[2] == 0);
  return array;
}

#ifdef __HIPSPV__
#pragma clang diagnostic ignored "-Wdeprecated-declarations"
texture<float, cudaTextureType2D, cudaReadModeElementType> reference;

__global__ void sample_reference(float *out) { *out = tex2D(reference, 3.0f, 1.5f); }

void older_forms(float *managed, cudaArray_t array) {
  reference.filterMode = cudaFilterModeLinear;
  SUCCEEDS(cudaBindTextureToArray(reference, array));
  sample_reference<<<1, 1>>>(managed);
  SUCCEEDS(cudaThreadSynchronize());
  EXPECT(*managed == 96);

  int place, clock;
  cudaDeviceProp properties;
  SUCCEEDS(cudaMemPrefetchAsync(managed, 4096, cudaCpuDeviceId));
  SUCCEEDS(cudaMemRangeGetAttribute(&place, sizeof place, cudaMemRangeAttributeLastPrefetchLocation, managed, 4096));
  SUCCEEDS(cudaGetDeviceProperties(&properties, 0));
  SUCCEEDS(cudaDeviceGetAttribute(&clock, cudaDevAttrClockRate, 0));
  EXPECT(place == cudaCpuDeviceId && properties.clockRate == clock);
}

void what_is_not_supported(int *value) {
  cudaIpcMemHandle_t handle;
  EXPECT(cudaIpcGetMemHandle(&handle, value) == cudaErrorNotSupported);
  cudaLaunchAttribute cluster = {cudaLaunchAttributeClusterDimension};
  cluster.val.clusterDim = {2, 1, 1};
  const cudaLaunchConfig_t config = {2, 1, 0, nullptr, &cluster, 1};
  EXPECT(cudaLaunchKernelEx(&config, add, value, 1) == cudaErrorNotSupported);
}
#endif

int main() {
  int *managed;
  cudaStream_t stream;
  SUCCEEDS(cudaMallocManaged(&managed, 4096));
  SUCCEEDS(cudaStreamCreate(&stream));
  errors();
  device();
  memory(managed);
  launches(managed, {stream});
  batches(managed, stream);
  graphs(managed, stream);
  [[maybe_unused]] const cudaArray_t array = textures((float *)managed);
#ifdef __HIPSPV__
  older_forms((float *)managed, array);
  what_is_not_supported(managed);
#endif
  puts("PASS");
}
