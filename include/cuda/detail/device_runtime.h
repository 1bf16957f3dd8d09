// The calls of the runtime API that a kernel can make. Each definition gives the host's function a device side.
//
// The host runs a grid's launches one after the other, in the order of the calls, and those for the tail last. That
// honours every stream and event, so their handles stand for nothing.
#pragma once

#include "../cuda_runtime_api.h"
#include "launch_queue.h"

#define cudaStreamTailLaunch ((cudaStream_t)0x3)
#define cudaStreamFireAndForget ((cudaStream_t)0x4)

extern "C++" {
namespace __hipspv {

__HIPSPV_INLINE const LaunchQueue &launchQueue() { return *static_cast<LaunchQueue *>(__hipspv_launch_queue()); }
__HIPSPV_INLINE cudaError_t &lastError() { return *static_cast<cudaError_t *>(__hipspv_last_error()); }

__HIPSPV_INLINE cudaError_t succeedIf(bool condition, cudaError_t otherwise = cudaErrorInvalidValue) {
  return condition ? cudaSuccess : lastError() = otherwise;
}

template <class T, class Value>
__HIPSPV_INLINE cudaError_t answer(T *place, Value value) {
  if (place) *place = T(value);
  return succeedIf(place);
}

__HIPSPV_INLINE const KernelLimits *limitsOf(const void *kernel) {
  unsigned long long index = reinterpret_cast<unsigned long long>(kernel) - kFirstKernel;
  return index < launchQueue().kernelCount ? &launchQueue().kernels[index] : nullptr;
}

__HIPSPV_INLINE Box box(const void *address, size_t rowPitch, size_t rows) {
  return {reinterpret_cast<unsigned long long>(address), rowPitch, rowPitch * rows};
}

__HIPSPV_INLINE Box box(cudaPitchedPtr array, cudaPos at) {
  return box(static_cast<char *>(array.ptr) + (at.z * array.ysize + at.y) * array.pitch + at.x, array.pitch,
             array.ysize);
}

__HIPSPV_INLINE cudaError_t transfer(bool isFill, Box to, Box from, cudaExtent extent, cudaStream_t stream) {
  if (!extent.width || !extent.height || !extent.depth) return cudaSuccess;
  if (!to.address || (!isFill && !from.address)) return succeedIf(false);
  if (extent.width > to.rowPitch || extent.width > from.rowPitch) return succeedIf(false, cudaErrorInvalidPitchValue);
  bool isTail = stream == cudaStreamTailLaunch;
  bool fits = __hipspv_queue_transfer(isFill, isTail, to, from, extent.width, extent.height, extent.depth);
  return succeedIf(fits, cudaErrorLaunchPendingCountExceeded);
}

__HIPSPV_INLINE cudaError_t copy(Box to, Box from, cudaExtent extent, cudaMemcpyKind kind, cudaStream_t stream) {
  bool isOnDevice = kind == cudaMemcpyDeviceToDevice || kind == cudaMemcpyDefault;
  return isOnDevice ? transfer(false, to, from, extent, stream) : succeedIf(false, cudaErrorInvalidMemcpyDirection);
}

__HIPSPV_INLINE cudaError_t fill(Box to, int value, cudaExtent extent, cudaStream_t stream) {
  return transfer(true, to, {static_cast<unsigned char>(value), to.rowPitch, 0}, extent, stream);
}

// clang-format off
#define __HIPSPV_DEVICE_ERRORS(error)                                            \
  error(cudaSuccess, "no error")                                                 \
  error(cudaErrorInvalidValue, "invalid argument")                               \
  error(cudaErrorMemoryAllocation, "out of memory")                              \
  error(cudaErrorInvalidConfiguration, "invalid configuration argument")         \
  error(cudaErrorInvalidPitchValue, "invalid pitch argument")                    \
  error(cudaErrorInvalidMemcpyDirection, "invalid copy direction for memcpy")    \
  error(cudaErrorInvalidDeviceFunction, "invalid device function")               \
  error(cudaErrorInvalidDevice, "invalid device ordinal")                        \
  error(cudaErrorUnsupportedLimit, "limit is not supported on this architecture") \
  error(cudaErrorNotSupported, "operation not supported")                        \
  error(cudaErrorLaunchPendingCountExceeded,                                     \
        "launch failed because launch would exceed cudaLimitDevRuntimePendingLaunchCount")
// clang-format on

__HIPSPV_INLINE const char *describe(cudaError_t code, bool byName) {
#define __HIPSPV_DESCRIBE(name, text) \
  if (code == name) return byName ? #name : text;
  __HIPSPV_DEVICE_ERRORS(__HIPSPV_DESCRIBE)
#undef __HIPSPV_DESCRIBE
#undef __HIPSPV_DEVICE_ERRORS
  return "unrecognized error code";
}

}  // namespace __hipspv
}

extern "C" __device__ inline cudaError_t cudaLaunchDevice(void *kernel, void *buffer, dim3 grid, dim3 block,
                                                          unsigned sharedBytes, cudaStream_t stream) {
  using namespace __hipspv;
  const KernelLimits *limits = limitsOf(kernel);
  if (!limits) return succeedIf(false, cudaErrorInvalidDeviceFunction);
  const unsigned blocks[] = {grid.x, grid.y, grid.z}, threads[] = {block.x, block.y, block.z};
  bool fits = block.x * block.y * block.z <= limits->maxThreads;
  for (int axis = 0; axis < 3; axis++)
    fits &= blocks[axis] - 1 < launchQueue().grid[axis] && threads[axis] - 1 < launchQueue().block[axis];
  if (!fits) return succeedIf(false, cudaErrorInvalidConfiguration);
  if (sharedBytes > limits->maxDynamicShared) return succeedIf(false);
  if (!buffer) buffer = cudaGetParameterBuffer(1, 0);
  if (buffer)
    __hipspv_queue_launch(buffer, stream == cudaStreamTailLaunch, limits - launchQueue().kernels, blocks, threads,
                          sharedBytes);
  return succeedIf(buffer, cudaErrorLaunchPendingCountExceeded);
}

// The host refuses to make such a handle, so a program that asks gets no further.
__HIPSPV_INLINE void cudaGraphSetConditional(cudaGraphConditionalHandle, unsigned) { __builtin_trap(); }

#ifdef __HIP_DEVICE_COMPILE__
#define __HIPSPV_BOTH extern "C" __host__ __device__ inline

__HIPSPV_BOTH cudaError_t cudaPeekAtLastError() { return __hipspv::lastError(); }
__HIPSPV_BOTH cudaError_t cudaGetLastError() {
  cudaError_t last = __hipspv::lastError();
  __hipspv::lastError() = cudaSuccess;
  return last;
}
__HIPSPV_BOTH const char *cudaGetErrorName(cudaError_t code) { return __hipspv::describe(code, true); }
__HIPSPV_BOTH const char *cudaGetErrorString(cudaError_t code) { return __hipspv::describe(code, false); }

__HIPSPV_BOTH cudaError_t cudaMalloc(void **pointer, size_t bytes) {
  if (!pointer) return __hipspv::succeedIf(false);
  *pointer = malloc(bytes);
  return __hipspv::succeedIf(*pointer, cudaErrorMemoryAllocation);
}
__HIPSPV_BOTH cudaError_t cudaFree(void *pointer) { return free(pointer), cudaSuccess; }

__HIPSPV_BOTH cudaError_t cudaStreamCreateWithFlags(cudaStream_t *stream, unsigned flags) {
  return flags == cudaStreamNonBlocking ? __hipspv::answer(stream, 0x100) : __hipspv::succeedIf(false);
}
__HIPSPV_BOTH cudaError_t cudaStreamDestroy(cudaStream_t stream) { return __hipspv::succeedIf(stream); }
__HIPSPV_BOTH cudaError_t cudaEventCreateWithFlags(cudaEvent_t *event, unsigned flags) {
  return flags == cudaEventDisableTiming ? __hipspv::answer(event, 0x100) : __hipspv::succeedIf(false);
}
__HIPSPV_BOTH cudaError_t cudaEventDestroy(cudaEvent_t event) { return __hipspv::succeedIf(event); }
// The tail's work comes after all other, so it takes no part in events.
__HIPSPV_BOTH cudaError_t cudaEventRecordWithFlags(cudaEvent_t event, cudaStream_t stream, unsigned flags) {
  return __hipspv::succeedIf(event && !flags && stream != cudaStreamTailLaunch && stream != cudaStreamFireAndForget);
}
__HIPSPV_BOTH cudaError_t cudaEventRecord(cudaEvent_t event, cudaStream_t stream) {
  return cudaEventRecordWithFlags(event, stream, 0);
}
__HIPSPV_BOTH cudaError_t cudaStreamWaitEvent(cudaStream_t stream, cudaEvent_t event, unsigned flags) {
  return cudaEventRecordWithFlags(event, stream, flags);
}

__HIPSPV_BOTH cudaError_t cudaMemcpy2DAsync(void *dst, size_t dstPitch, const void *src, size_t srcPitch, size_t width,
                                            size_t height, cudaMemcpyKind kind, cudaStream_t stream) {
  using namespace __hipspv;
  return copy(box(dst, dstPitch, height), box(src, srcPitch, height), {width, height, 1}, kind, stream);
}
__HIPSPV_BOTH cudaError_t cudaMemcpyAsync(void *dst, const void *src, size_t bytes, cudaMemcpyKind kind,
                                          cudaStream_t stream) {
  return cudaMemcpy2DAsync(dst, bytes, src, bytes, bytes, 1, kind, stream);
}
__HIPSPV_BOTH cudaError_t cudaMemcpy3DAsync(const cudaMemcpy3DParms *it, cudaStream_t stream) {
  using namespace __hipspv;
  if (!it || it->srcArray || it->dstArray) return succeedIf(false);
  return copy(box(it->dstPtr, it->dstPos), box(it->srcPtr, it->srcPos), it->extent, it->kind, stream);
}
__HIPSPV_BOTH cudaError_t cudaMemset2DAsync(void *dst, size_t pitch, int value, size_t width, size_t height,
                                            cudaStream_t stream) {
  return __hipspv::fill(__hipspv::box(dst, pitch, height), value, {width, height, 1}, stream);
}
__HIPSPV_BOTH cudaError_t cudaMemsetAsync(void *dst, int value, size_t bytes, cudaStream_t stream) {
  return cudaMemset2DAsync(dst, bytes, value, bytes, 1, stream);
}
__HIPSPV_BOTH cudaError_t cudaMemset3DAsync(cudaPitchedPtr dst, int value, cudaExtent extent, cudaStream_t stream) {
  return __hipspv::fill(__hipspv::box(dst, {}), value, extent, stream);
}

__HIPSPV_BOTH cudaError_t cudaRuntimeGetVersion(int *version) { return __hipspv::answer(version, CUDART_VERSION); }
__HIPSPV_BOTH cudaError_t cudaGetDevice(int *device) {
  return __hipspv::answer(device, __hipspv::launchQueue().ordinal);
}
__HIPSPV_BOTH cudaError_t cudaGetDeviceCount(int *count) {
  return __hipspv::answer(count, __hipspv::launchQueue().deviceCount);
}
__HIPSPV_BOTH cudaError_t cudaDeviceGetCacheConfig(cudaFuncCache *config) {
  return __hipspv::answer(config, __hipspv::launchQueue().cacheConfig);
}
__HIPSPV_BOTH cudaError_t cudaDeviceGetLimit(size_t *value, cudaLimit which) {
  using namespace __hipspv;
  if (which > cudaLimitDevRuntimePendingLaunchCount) return succeedIf(false, cudaErrorUnsupportedLimit);
  return answer(value, launchQueue().limits[which]);
}

// Those of its own device that shape a launch.
__HIPSPV_BOTH cudaError_t cudaDeviceGetAttribute(int *value, cudaDeviceAttr which, int device) {
  using namespace __hipspv;
  const LaunchQueue &it = launchQueue();
  if (unsigned(device) >= it.deviceCount) return succeedIf(false, cudaErrorInvalidDevice);
  if (unsigned(device) != it.ordinal) return succeedIf(false, cudaErrorNotSupported);
  switch (which) {
    case cudaDevAttrMaxThreadsPerBlock:
      return answer(value, 1024);
    case cudaDevAttrMaxBlockDimX ... cudaDevAttrMaxBlockDimZ:
      return answer(value, it.block[which - cudaDevAttrMaxBlockDimX]);
    case cudaDevAttrMaxGridDimX ... cudaDevAttrMaxGridDimZ:
      return answer(value, it.grid[which - cudaDevAttrMaxGridDimX]);
    case cudaDevAttrMaxSharedMemoryPerBlock:
      return answer(value, it.sharedPerBlock);
    case cudaDevAttrMaxSharedMemoryPerBlockOptin:
      return answer(value, it.mostSharedPerBlock);
    case cudaDevAttrMaxSharedMemoryPerMultiprocessor:
      return answer(value, it.residentShared);
    case cudaDevAttrMaxThreadsPerMultiProcessor:
      return answer(value, it.residentThreads);
    case cudaDevAttrMaxBlocksPerMultiprocessor:
      return answer(value, it.residentBlocks);
    case cudaDevAttrMultiProcessorCount:
      return answer(value, it.multiprocessors);
    case cudaDevAttrWarpSize:
      return answer(value, __HIPSPV_WARP_SIZE__);
    case cudaDevAttrComputeCapabilityMajor:
      return answer(value, __CUDA_ARCH__ / 100);
    case cudaDevAttrComputeCapabilityMinor:
      return answer(value, __CUDA_ARCH__ / 10 % 10);
    default:
      return succeedIf(false, cudaErrorNotSupported);
  }
}

__HIPSPV_BOTH cudaError_t cudaFuncGetAttributes(cudaFuncAttributes *attributes, const void *kernel) {
  const __hipspv::KernelLimits *limits = __hipspv::limitsOf(kernel);
  if (!limits) return __hipspv::succeedIf(false, cudaErrorInvalidDeviceFunction);
  cudaFuncAttributes all{};
  all.sharedSizeBytes = limits->staticShared;
  all.localSizeBytes = limits->privateBytes;
  all.maxThreadsPerBlock = limits->maxThreads;
  all.maxDynamicSharedSizeBytes = limits->maxDynamicShared;
  all.ptxVersion = all.binaryVersion = __CUDA_ARCH__ / 10;
  return __hipspv::answer(attributes, all);
}

__HIPSPV_BOTH cudaError_t cudaOccupancyMaxActiveBlocksPerMultiprocessorWithFlags(int *blocks, const void *kernel,
                                                                                 int threads, size_t sharedBytes,
                                                                                 unsigned flags) {
  using namespace __hipspv;
  const KernelLimits *limits = limitsOf(kernel);
  if (!limits) return succeedIf(false, cudaErrorInvalidDeviceFunction);
  if (threads <= 0 || flags > cudaOccupancyDisableCachingOverride) return succeedIf(false);
  if (unsigned(threads) > limits->maxThreads || sharedBytes > limits->maxDynamicShared) return answer(blocks, 0);
  const LaunchQueue &it = launchQueue();
  unsigned warps = (threads - 1) / __HIPSPV_WARP_SIZE__ + 1, shared = limits->staticShared + sharedBytes;
  unsigned byThreads = min(it.residentThreads / (warps * __HIPSPV_WARP_SIZE__), it.residentBlocks);
  return answer(blocks, max(shared ? min(byThreads, it.residentShared / shared) : byThreads, 1u));
}
__HIPSPV_BOTH cudaError_t cudaOccupancyMaxActiveBlocksPerMultiprocessor(int *blocks, const void *kernel, int threads,
                                                                        size_t sharedBytes) {
  return cudaOccupancyMaxActiveBlocksPerMultiprocessorWithFlags(blocks, kernel, threads, sharedBytes, 0);
}

#undef __HIPSPV_BOTH
#endif
