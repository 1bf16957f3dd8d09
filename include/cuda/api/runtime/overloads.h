// C++ overloads that take typed pointers, kernels and device variables where the C functions take void pointers.
#pragma once

#include "../../cuda_runtime_api.h"
#include <hip/detail/host_defines.h>
#include <hip/hip_runtime_api.h>

#include <type_traits>

// Programs include the API inside extern "C" blocks.
extern "C++" {

// clang-format off
#define __HIPSPV_OVERLOAD(name, parameters, arguments) \
  template <class T> cudaError_t name parameters { return ::name arguments; }
// For those that kernels can call too.
#define __HIPSPV_SHARED_OVERLOAD(name, parameters, arguments) \
  template <class T> __host__ __device__ cudaError_t name parameters { return ::name arguments; }

__HIPSPV_SHARED_OVERLOAD(cudaMalloc, (T **pointer, size_t bytes), ((void **)pointer, bytes))
__HIPSPV_OVERLOAD(cudaMallocPitch, (T **pointer, size_t *pitch, size_t widthBytes, size_t height),
                  ((void **)pointer, pitch, widthBytes, height))
__HIPSPV_OVERLOAD(cudaMallocManaged, (T **pointer, size_t bytes, unsigned flags = cudaMemAttachGlobal),
                  ((void **)pointer, bytes, flags))
__HIPSPV_OVERLOAD(cudaMallocAsync, (T **pointer, size_t bytes, cudaStream_t stream), ((void **)pointer, bytes, stream))
__HIPSPV_OVERLOAD(cudaMallocFromPoolAsync, (T **pointer, size_t bytes, cudaMemPool_t pool, cudaStream_t stream),
                  ((void **)pointer, bytes, pool, stream))
__HIPSPV_OVERLOAD(cudaHostAlloc, (T **pointer, size_t bytes, unsigned flags), ((void **)pointer, bytes, flags))
__HIPSPV_OVERLOAD(cudaHostGetDevicePointer, (T **pointer, void *host, unsigned flags), ((void **)pointer, host, flags))
__HIPSPV_OVERLOAD(cudaLibraryGetGlobal, (T **pointer, size_t *bytes, cudaLibrary_t library, const char *name),
                  ((void **)pointer, bytes, library, name))
__HIPSPV_OVERLOAD(cudaLibraryGetManaged, (T **pointer, size_t *bytes, cudaLibrary_t library, const char *name),
                  ((void **)pointer, bytes, library, name))
__HIPSPV_OVERLOAD(cudaStreamAttachMemAsync,
                  (cudaStream_t stream, T *pointer, size_t bytes = 0, unsigned flags = cudaMemAttachSingle),
                  (stream, (void *)pointer, bytes, flags))
__HIPSPV_OVERLOAD(cudaUserObjectCreate, (cudaUserObject_t *object, T *owned, unsigned references, unsigned flags),
                  (object, owned, [](void *it) { delete static_cast<T *>(it); }, references, flags))

#define __HIPSPV_SYMBOL (const void *)__builtin_addressof(symbol)
__HIPSPV_OVERLOAD(cudaGetSymbolAddress, (void **pointer, const T &symbol), (pointer, __HIPSPV_SYMBOL))
__HIPSPV_OVERLOAD(cudaGetSymbolSize, (size_t *bytes, const T &symbol), (bytes, __HIPSPV_SYMBOL))

// The copies to and from a symbol differ in what comes before and after the two sides.
#define __HIPSPV_LIST(...) __VA_ARGS__
#define __HIPSPV_SYMBOL_COPIES(prefix, suffix, before, beforeNames, after, afterNames)                                \
  __HIPSPV_OVERLOAD(prefix##ToSymbol##suffix,                                                                         \
      (__HIPSPV_LIST before const T &symbol, const void *src, size_t bytes, size_t offset = 0,                        \
       cudaMemcpyKind kind = cudaMemcpyHostToDevice __HIPSPV_LIST after),                                             \
      (__HIPSPV_LIST beforeNames __HIPSPV_SYMBOL, src, bytes, offset, kind __HIPSPV_LIST afterNames))                 \
  __HIPSPV_OVERLOAD(prefix##FromSymbol##suffix,                                                                       \
      (__HIPSPV_LIST before void *dst, const T &symbol, size_t bytes, size_t offset = 0,                              \
       cudaMemcpyKind kind = cudaMemcpyDeviceToHost __HIPSPV_LIST after),                                             \
      (__HIPSPV_LIST beforeNames dst, __HIPSPV_SYMBOL, bytes, offset, kind __HIPSPV_LIST afterNames))
__HIPSPV_SYMBOL_COPIES(cudaMemcpy, , (), (), (), ())
__HIPSPV_SYMBOL_COPIES(cudaMemcpy, Async, (), (), (, cudaStream_t stream = nullptr), (, stream))
__HIPSPV_SYMBOL_COPIES(cudaGraphAddMemcpyNode, ,
                       (cudaGraphNode_t *node, cudaGraph_t graph, const cudaGraphNode_t *after, size_t count, ),
                       (node, graph, after, count, ), (), ())
__HIPSPV_SYMBOL_COPIES(cudaGraphMemcpyNodeSetParams, , (cudaGraphNode_t node, ), (node, ), (), ())
__HIPSPV_SYMBOL_COPIES(cudaGraphExecMemcpyNodeSetParams, , (cudaGraphExec_t exec, cudaGraphNode_t node, ),
                       (exec, node, ), (), ())
#undef __HIPSPV_SYMBOL_COPIES
#undef __HIPSPV_LIST
#undef __HIPSPV_SYMBOL

__HIPSPV_OVERLOAD(cudaGetKernel, (cudaKernel_t *handle, T *kernel), (handle, (const void *)kernel))
__HIPSPV_OVERLOAD(cudaFuncGetName, (const char **name, T *kernel), (name, (const void *)kernel))
__HIPSPV_SHARED_OVERLOAD(cudaFuncGetAttributes, (cudaFuncAttributes *all, T *kernel), (all, (const void *)kernel))
__HIPSPV_OVERLOAD(cudaFuncSetAttribute, (T *kernel, cudaFuncAttribute attribute, int value),
                  ((const void *)kernel, attribute, value))
__HIPSPV_OVERLOAD(cudaFuncSetCacheConfig, (T *kernel, cudaFuncCache config), ((const void *)kernel, config))
__HIPSPV_OVERLOAD(cudaFuncSetSharedMemConfig, (T *kernel, cudaSharedMemConfig config), ((const void *)kernel, config))
__HIPSPV_OVERLOAD(cudaLaunchKernel,
                  (T *kernel, dim3 grid, dim3 block, void **arguments, size_t shared = 0, cudaStream_t stream = nullptr),
                  ((const void *)kernel, grid, block, arguments, shared, stream))
__HIPSPV_OVERLOAD(cudaLaunchCooperativeKernel,
                  (T *kernel, dim3 grid, dim3 block, void **arguments, size_t shared = 0, cudaStream_t stream = nullptr),
                  ((const void *)kernel, grid, block, arguments, shared, stream))
__HIPSPV_SHARED_OVERLOAD(cudaOccupancyMaxActiveBlocksPerMultiprocessor, (int *blocks, T kernel, int threads, size_t shared),
                  (blocks, (const void *)kernel, threads, shared))
__HIPSPV_SHARED_OVERLOAD(cudaOccupancyMaxActiveBlocksPerMultiprocessorWithFlags,
                  (int *blocks, T kernel, int threads, size_t shared, unsigned flags),
                  (blocks, (const void *)kernel, threads, shared, flags))
__HIPSPV_OVERLOAD(cudaOccupancyAvailableDynamicSMemPerBlock, (size_t *shared, T kernel, int blocks, int threads),
                  (shared, (const void *)kernel, blocks, threads))
__HIPSPV_OVERLOAD(cudaOccupancyMaxActiveClusters, (int *clusters, T *kernel, const cudaLaunchConfig_t *config),
                  (clusters, (const void *)kernel, config))
__HIPSPV_OVERLOAD(cudaOccupancyMaxPotentialClusterSize, (int *size, T *kernel, const cudaLaunchConfig_t *config),
                  (size, (const void *)kernel, config))
#undef __HIPSPV_OVERLOAD
#undef __HIPSPV_SHARED_OVERLOAD
// clang-format on

inline cudaError_t cudaEventCreate(cudaEvent_t *event, unsigned flags) {
  return cudaEventCreateWithFlags(event, flags);
}

template <class T>
cudaError_t cudaMallocHost(T **pointer, size_t bytes, unsigned flags = cudaHostAllocDefault) {
  return cudaHostAlloc((void **)pointer, bytes, flags);
}

template <class T>
cudaError_t cudaMallocAsync(T **pointer, size_t bytes, cudaMemPool_t pool, cudaStream_t stream) {
  return cudaMallocFromPoolAsync((void **)pointer, bytes, pool, stream);
}

template <class T, class U>
cudaError_t cudaMemcpyBatchAsync(T *const *dsts, U *const *srcs, const size_t *sizes, size_t count,
                                 cudaMemcpyAttributes *attributes, size_t *attributeStarts, size_t attributeCount,
                                 cudaStream_t stream) {
  return cudaMemcpyBatchAsync((void *const *)dsts, (const void *const *)srcs, sizes, count, attributes, attributeStarts,
                              attributeCount, stream);
}

template <class T, class U>
cudaError_t cudaMemcpyBatchAsync(T *const *dsts, U *const *srcs, const size_t *sizes, size_t count,
                                 cudaMemcpyAttributes attributes, cudaStream_t stream) {
  size_t start = 0;
  return cudaMemcpyBatchAsync(dsts, srcs, sizes, count, &attributes, &start, 1, stream);
}

template <class... Parameters, class... Values>
cudaError_t cudaLaunchKernelEx(const cudaLaunchConfig_t *config, void (*kernel)(Parameters...), Values &&...values) {
  return [&](Parameters... converted) {
    void *addresses[] = {(void *)__builtin_addressof(converted)..., nullptr};
    return cudaLaunchKernelExC(config, (const void *)kernel, addresses);
  }(static_cast<Values &&>(values)...);
}

template <class... Values>
cudaError_t cudaLaunchKernelEx(const cudaLaunchConfig_t *config, cudaKernel_t kernel, Values &&...values) {
  void *addresses[] = {(void *)__builtin_addressof(values)..., nullptr};
  return cudaLaunchKernelExC(config, kernel, addresses);
}

// These exist only as templates, and HIP's take the same arguments.
#define __HIPSPV_AS_HIP(name)                                                          \
  template <class Kernel, class... Rest>                                               \
  cudaError_t cuda##name(int *gridSize, int *blockSize, Kernel kernel, Rest... rest) { \
    return static_cast<cudaError_t>(hip##name(gridSize, blockSize, kernel, rest...));  \
  }
__HIPSPV_AS_HIP(OccupancyMaxPotentialBlockSize)
__HIPSPV_AS_HIP(OccupancyMaxPotentialBlockSizeWithFlags)
__HIPSPV_AS_HIP(OccupancyMaxPotentialBlockSizeVariableSMem)
__HIPSPV_AS_HIP(OccupancyMaxPotentialBlockSizeVariableSMemWithFlags)
#undef __HIPSPV_AS_HIP

namespace __hipspv {

// What a launch names as its stream: one of either API, or an object that converts to one.
struct AnyStream {
  AnyStream(cudaStream_t stream = nullptr) : handle(reinterpret_cast<hipStream_t>(stream)) {}
  template <class T, class = typename std::enable_if<std::is_convertible<T, cudaStream_t>::value>::type>
  AnyStream(T &&stream) : handle(reinterpret_cast<hipStream_t>(static_cast<cudaStream_t>(stream))) {}
  template <class T, class = typename std::enable_if<std::is_same<T *, hipStream_t>::value>::type>
  AnyStream(T *stream) : handle(stream) {}

  hipStream_t handle;
};

}  // namespace __hipspv

template <class T>
cudaChannelFormatDesc cudaCreateChannelDesc() {
  return __hipspv::formatAs<cudaChannelFormatDesc>(hipCreateChannelDesc<T>());
}

inline cudaChannelFormatDesc cudaCreateChannelDescHalf() {
  return __hipspv::formatAs<cudaChannelFormatDesc>(hipCreateChannelDescHalf());
}
inline cudaChannelFormatDesc cudaCreateChannelDescHalf1() { return cudaCreateChannelDescHalf(); }
inline cudaChannelFormatDesc cudaCreateChannelDescHalf2() {
  return __hipspv::formatAs<cudaChannelFormatDesc>(hipCreateChannelDescHalf2());
}
inline cudaChannelFormatDesc cudaCreateChannelDescHalf4() {
  return __hipspv::formatAs<cudaChannelFormatDesc>(hipCreateChannelDescHalf4());
}

#ifdef __HIP__
// For <<<...>>>, clang calls the last function of this name that it has seen.
inline hipError_t __hipPushCallConfiguration(dim3 grid, dim3 block, size_t sharedBytes = 0,
                                             __hipspv::AnyStream stream = {}) {
  return __hipPushCallConfiguration(grid, block, sharedBytes, stream.handle);
}
#endif
}
