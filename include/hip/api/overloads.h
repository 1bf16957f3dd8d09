// C++ overloads that take typed pointers, kernels and device variables where the C functions take void pointers.
#pragma once

#include "copies.h"
#include "launches.h"
#include "memory.h"
#include "memory_pools.h"
#include "texture_references.h"

// Programs include the API inside extern "C" blocks.
extern "C++" {

#ifndef __HIP_DISABLE_CPP_FUNCTIONS__
template <class T>
hipError_t hipMalloc(T **pointer, size_t bytes) {
  return hipMalloc((void **)pointer, bytes);
}

template <class T>
hipError_t hipMallocPitch(T **pointer, size_t *pitch, size_t widthBytes, size_t height) {
  return hipMallocPitch((void **)pointer, pitch, widthBytes, height);
}

template <class T>
hipError_t hipMallocManaged(T **pointer, size_t bytes, unsigned flags = hipMemAttachGlobal) {
  return hipMallocManaged((void **)pointer, bytes, flags);
}

template <class T>
hipError_t hipHostMalloc(T **pointer, size_t bytes, unsigned flags = hipHostMallocDefault) {
  return hipHostMalloc((void **)pointer, bytes, flags);
}

template <class T>
hipError_t hipHostAlloc(T **pointer, size_t bytes, unsigned flags = hipHostAllocDefault) {
  return hipHostAlloc((void **)pointer, bytes, flags);
}

template <class T>
hipError_t hipMallocHost(T **pointer, size_t bytes, unsigned flags = hipHostMallocDefault) {
  return hipHostMalloc((void **)pointer, bytes, flags);
}

template <class T>
hipError_t hipHostGetDevicePointer(T **devicePointer, void *hostPointer, unsigned flags) {
  return hipHostGetDevicePointer((void **)devicePointer, hostPointer, flags);
}
#endif

template <class T>
hipError_t hipMallocAsync(T **pointer, size_t bytes, hipStream_t stream) {
  return hipMallocAsync((void **)pointer, bytes, stream);
}

template <class T>
hipError_t hipMallocAsync(T **pointer, size_t bytes, hipMemPool_t pool, hipStream_t stream) {
  return hipMallocFromPoolAsync((void **)pointer, bytes, pool, stream);
}

template <class T>
hipError_t hipMallocFromPoolAsync(T **pointer, size_t bytes, hipMemPool_t pool, hipStream_t stream) {
  return hipMallocFromPoolAsync((void **)pointer, bytes, pool, stream);
}

template <class T>
hipError_t hipGetSymbolAddress(void **pointer, const T &symbol) {
  return hipGetSymbolAddress(pointer, (const void *)&symbol);
}

template <class T>
hipError_t hipGetSymbolSize(size_t *bytes, const T &symbol) {
  return hipGetSymbolSize(bytes, (const void *)&symbol);
}

template <class T>
hipError_t hipMemcpyToSymbol(const T &symbol, const void *src, size_t bytes, size_t offset = 0,
                             hipMemcpyKind kind = hipMemcpyHostToDevice) {
  return hipMemcpyToSymbol((const void *)&symbol, src, bytes, offset, kind);
}

template <class T>
hipError_t hipMemcpyFromSymbol(void *dst, const T &symbol, size_t bytes, size_t offset = 0,
                               hipMemcpyKind kind = hipMemcpyDeviceToHost) {
  return hipMemcpyFromSymbol(dst, (const void *)&symbol, bytes, offset, kind);
}

template <class T>
hipError_t hipMemcpyToSymbolAsync(const T &symbol, const void *src, size_t bytes, size_t offset = 0,
                                  hipMemcpyKind kind = hipMemcpyHostToDevice, hipStream_t stream = nullptr) {
  return hipMemcpyToSymbolAsync((const void *)&symbol, src, bytes, offset, kind, stream);
}

template <class T>
hipError_t hipMemcpyFromSymbolAsync(void *dst, const T &symbol, size_t bytes, size_t offset = 0,
                                    hipMemcpyKind kind = hipMemcpyDeviceToHost, hipStream_t stream = nullptr) {
  return hipMemcpyFromSymbolAsync(dst, (const void *)&symbol, bytes, offset, kind, stream);
}

template <class Kernel>
hipError_t hipFuncGetAttributes(hipFuncAttributes *attributes, Kernel *kernel) {
  return hipFuncGetAttributes(attributes, (const void *)kernel);
}

template <class Kernel>
hipError_t hipFuncSetAttribute(Kernel *kernel, hipFuncAttribute attribute, int value) {
  return hipFuncSetAttribute((const void *)kernel, attribute, value);
}

template <class Kernel>
hipError_t hipFuncSetCacheConfig(Kernel *kernel, hipFuncCache_t config) {
  return hipFuncSetCacheConfig((const void *)kernel, config);
}

template <class Kernel>
hipError_t hipFuncSetSharedMemConfig(Kernel *kernel, hipSharedMemConfig config) {
  return hipFuncSetSharedMemConfig((const void *)kernel, config);
}

template <class Kernel>
hipError_t hipLaunchKernel(Kernel *kernel, dim3 grid, dim3 block, void **arguments, size_t sharedBytes = 0,
                           hipStream_t stream = nullptr) {
  return hipLaunchKernel((const void *)kernel, grid, block, arguments, sharedBytes, stream);
}

template <class Kernel>
hipError_t hipLaunchCooperativeKernel(Kernel kernel, dim3 grid, dim3 block, void **arguments, unsigned sharedBytes = 0,
                                      hipStream_t stream = nullptr) {
  return hipLaunchCooperativeKernel((const void *)kernel, grid, block, arguments, sharedBytes, stream);
}

namespace __hipspv {

// Converts a launch's arguments to the kernel's parameter types, and hands `launch` the list of their addresses.
template <class... Parameters>
struct Arguments {
  template <class Launch>
  static hipError_t pass(Launch launch, Parameters... values) {
    void *addresses[] = {(void *)__builtin_addressof(values)..., nullptr};
    return launch(addresses);
  }
};

}  // namespace __hipspv

template <class... Parameters, class... Values>
hipError_t hipLaunchKernelEx(const hipLaunchConfig_t *config, void (*kernel)(Parameters...), Values &&...values) {
  const auto launch = [&](void **arguments) { return hipLaunchKernelExC(config, (const void *)kernel, arguments); };
  return __hipspv::Arguments<Parameters...>::pass(launch, static_cast<Values &&>(values)...);
}

template <class Kernel>
hipError_t hipOccupancyMaxActiveBlocksPerMultiprocessor(int *blocks, Kernel kernel, int blockSize, size_t sharedBytes) {
  return hipOccupancyMaxActiveBlocksPerMultiprocessor(blocks, (const void *)kernel, blockSize, sharedBytes);
}

template <class Kernel>
hipError_t hipOccupancyMaxActiveBlocksPerMultiprocessorWithFlags(int *blocks, Kernel kernel, int blockSize,
                                                                 size_t sharedBytes, unsigned flags) {
  return hipOccupancyMaxActiveBlocksPerMultiprocessorWithFlags(blocks, (const void *)kernel, blockSize, sharedBytes,
                                                               flags);
}

template <class Kernel>
hipError_t hipOccupancyMaxPotentialBlockSize(int *gridSize, int *blockSize, Kernel kernel, size_t sharedBytes = 0,
                                             int blockSizeLimit = 0) {
  return hipOccupancyMaxPotentialBlockSize(gridSize, blockSize, (const void *)kernel, sharedBytes, blockSizeLimit);
}

template <class Kernel>
hipError_t hipOccupancyMaxPotentialBlockSizeWithFlags(int *gridSize, int *blockSize, Kernel kernel,
                                                      size_t sharedBytes = 0, int blockSizeLimit = 0,
                                                      unsigned = hipOccupancyDefault) {
  return hipOccupancyMaxPotentialBlockSize(gridSize, blockSize, (const void *)kernel, sharedBytes, blockSizeLimit);
}

// Finds the largest of the block sizes that keep the most threads resident, when shared memory depends on the size.
template <class SharedBytesFor, class Kernel>
hipError_t hipOccupancyMaxPotentialBlockSizeVariableSMemWithFlags(int *gridSize, int *blockSize, Kernel kernel,
                                                                  SharedBytesFor sharedBytesFor, int blockSizeLimit = 0,
                                                                  unsigned flags = hipOccupancyDefault) {
  const void *const entry = (const void *)kernel;
  if (!gridSize || !blockSize || !entry) return hipErrorInvalidValue;
  int device = 0, warp = 0, processors = 0;
  hipFuncAttributes limits;
  if (hipError_t error = hipGetDevice(&device)) return error;
  if (hipError_t error = hipDeviceGetAttribute(&warp, hipDeviceAttributeWarpSize, device)) return error;
  if (hipError_t error = hipDeviceGetAttribute(&processors, hipDeviceAttributeMultiprocessorCount, device))
    return error;
  if (hipError_t error = hipFuncGetAttributes(&limits, entry)) return error;

  const bool capped = blockSizeLimit > 0 && blockSizeLimit < limits.maxThreadsPerBlock;
  int mostThreads = *gridSize = *blockSize = 0;
  for (int size = capped ? blockSizeLimit : limits.maxThreadsPerBlock; size > 0; size = (size - 1) / warp * warp) {
    int blocks = 0;
    const size_t sharedBytes = sharedBytesFor(size);
    if (hipError_t error =
            hipOccupancyMaxActiveBlocksPerMultiprocessorWithFlags(&blocks, entry, size, sharedBytes, flags))
      return error;
    if (blocks * size <= mostThreads) continue;
    mostThreads = blocks * size;
    *gridSize = blocks * processors;
    *blockSize = size;
  }
  return hipSuccess;
}

template <class SharedBytesFor, class Kernel>
hipError_t hipOccupancyMaxPotentialBlockSizeVariableSMem(int *gridSize, int *blockSize, Kernel kernel,
                                                         SharedBytesFor sharedBytesFor, int blockSizeLimit = 0) {
  return hipOccupancyMaxPotentialBlockSizeVariableSMemWithFlags(gridSize, blockSize, kernel, sharedBytesFor,
                                                                blockSizeLimit);
}

// Only the caller is to be warned of deprecation.
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wdeprecated-declarations"
#define __HIPSPV_BINDING                                           \
  template <class T, int Type, __HIPSPV_OWN(TextureReadMode) Mode> \
  HIP_DEPRECATED(HIP_DEPRECATED_MSG)                               \
  __HIPSPV_OWN(Error_t)

__HIPSPV_BINDING __HIPSPV_OWN(BindTexture)(size_t *offset, const texture<T, Type, Mode> &reference, const void *pointer,
                                           size_t bytes = UINT_MAX) {
  return __HIPSPV_OWN(BindTexture)(offset, &reference, pointer, &reference.channelDesc, bytes);
}

__HIPSPV_BINDING __HIPSPV_OWN(BindTexture)(size_t *offset, const texture<T, Type, Mode> &reference, const void *pointer,
                                           const __HIPSPV_OWN(ChannelFormatDesc) & format, size_t bytes = UINT_MAX) {
  return __HIPSPV_OWN(BindTexture)(offset, &reference, pointer, &format, bytes);
}

__HIPSPV_BINDING __HIPSPV_OWN(BindTexture2D)(size_t *offset, const texture<T, Type, Mode> &reference,
                                             const void *pointer, size_t width, size_t height, size_t pitch) {
  return __HIPSPV_OWN(BindTexture2D)(offset, &reference, pointer, &reference.channelDesc, width, height, pitch);
}

__HIPSPV_BINDING __HIPSPV_OWN(BindTexture2D)(size_t *offset, const texture<T, Type, Mode> &reference,
                                             const void *pointer, const __HIPSPV_OWN(ChannelFormatDesc) & format,
                                             size_t width, size_t height, size_t pitch) {
  return __HIPSPV_OWN(BindTexture2D)(offset, &reference, pointer, &format, width, height, pitch);
}

__HIPSPV_BINDING __HIPSPV_OWN(BindTextureToArray)(const texture<T, Type, Mode> &reference,
                                                  __HIPSPV_OWN(Array_const_t) array,
                                                  const __HIPSPV_OWN(ChannelFormatDesc) & format) {
  return __HIPSPV_OWN(BindTextureToArray)(&reference, array, &format);
}

__HIPSPV_BINDING __HIPSPV_OWN(BindTextureToArray)(const texture<T, Type, Mode> &reference,
                                                  __HIPSPV_OWN(Array_const_t) array) {
  __HIPSPV_OWN(ChannelFormatDesc) format;
  if (__HIPSPV_OWN(Error_t) error = __HIPSPV_OWN(GetChannelDesc)(&format, array)) return error;
  return __HIPSPV_OWN(BindTextureToArray)(&reference, array, &format);
}

__HIPSPV_BINDING __HIPSPV_OWN(BindTextureToMipmappedArray)(const texture<T, Type, Mode> &reference,
                                                           __HIPSPV_OWN(MipmappedArray_const_t) mipmap,
                                                           const __HIPSPV_OWN(ChannelFormatDesc) & format) {
  return __HIPSPV_OWN(BindTextureToMipmappedArray)(&reference, mipmap, &format);
}

__HIPSPV_BINDING __HIPSPV_OWN(BindTextureToMipmappedArray)(const texture<T, Type, Mode> &reference,
                                                           __HIPSPV_OWN(MipmappedArray_const_t) mipmap) {
  __HIPSPV_OWN(Array_t) level;
  __HIPSPV_OWN(ChannelFormatDesc) format;
  if (__HIPSPV_OWN(Error_t) error = __HIPSPV_OWN(GetMipmappedArrayLevel)(&level, mipmap, 0)) return error;
  if (__HIPSPV_OWN(Error_t) error = __HIPSPV_OWN(GetChannelDesc)(&format, level)) return error;
  return __HIPSPV_OWN(BindTextureToMipmappedArray)(&reference, mipmap, &format);
}

__HIPSPV_BINDING __HIPSPV_OWN(UnbindTexture)(const texture<T, Type, Mode> &reference) {
  return __HIPSPV_OWN(UnbindTexture)(&reference);
}

#undef __HIPSPV_BINDING
#pragma GCC diagnostic pop
}
