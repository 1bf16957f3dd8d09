// Allocating device, pinned and managed memory, and asking about pointers.
#pragma once

#include "copy_types.h"
#include "errors.h"

#define cudaHostAllocDefault 0x0
#define cudaHostAllocPortable 0x1
#define cudaHostAllocMapped 0x2
#define cudaHostAllocWriteCombined 0x4

#define cudaHostRegisterDefault 0x0
#define cudaHostRegisterPortable 0x1
#define cudaHostRegisterMapped 0x2
#define cudaHostRegisterIoMemory 0x4
#define cudaHostRegisterReadOnly 0x8

#define cudaMemAttachGlobal 0x1
#define cudaMemAttachHost 0x2
#define cudaMemAttachSingle 0x4

enum cudaMemoryType {
  cudaMemoryTypeUnregistered = 0,
  cudaMemoryTypeHost = 1,
  cudaMemoryTypeDevice = 2,
  cudaMemoryTypeManaged = 3,
};

struct cudaPointerAttributes {
  enum cudaMemoryType type;
  int device;
  void *devicePointer, *hostPointer;
  long reserved[8];
};

enum cudaMemoryAdvise {
  cudaMemAdviseSetReadMostly = 1,
  cudaMemAdviseUnsetReadMostly = 2,
  cudaMemAdviseSetPreferredLocation = 3,
  cudaMemAdviseUnsetPreferredLocation = 4,
  cudaMemAdviseSetAccessedBy = 5,
  cudaMemAdviseUnsetAccessedBy = 6,
};

enum cudaMemRangeAttribute {
  cudaMemRangeAttributeReadMostly = 1,
  cudaMemRangeAttributePreferredLocation = 2,
  cudaMemRangeAttributeAccessedBy = 3,
  cudaMemRangeAttributeLastPrefetchLocation = 4,
  cudaMemRangeAttributePreferredLocationType = 5,
  cudaMemRangeAttributePreferredLocationId = 6,
  cudaMemRangeAttributeLastPrefetchLocationType = 7,
  cudaMemRangeAttributeLastPrefetchLocationId = 8,
};

__HIPSPV_API cudaError_t cudaFree(void *pointer);
__HIPSPV_API cudaError_t cudaFreeHost(void *pointer);
__HIPSPV_API cudaError_t cudaGetSymbolAddress(void **pointer, const void *symbol);
__HIPSPV_API cudaError_t cudaGetSymbolSize(size_t *bytes, const void *symbol);
__HIPSPV_API cudaError_t cudaHostAlloc(void **pointer, size_t bytes, unsigned flags);
__HIPSPV_API cudaError_t cudaHostGetDevicePointer(void **devicePointer, void *hostPointer, unsigned flags);
__HIPSPV_API cudaError_t cudaHostGetFlags(unsigned *flags, void *pointer);
__HIPSPV_API cudaError_t cudaHostRegister(void *pointer, size_t bytes, unsigned flags);
__HIPSPV_API cudaError_t cudaHostUnregister(void *pointer);
__HIPSPV_API cudaError_t cudaMalloc(void **pointer, size_t bytes);
__HIPSPV_API cudaError_t cudaMalloc3D(struct cudaPitchedPtr *pointer, struct cudaExtent extent);
__HIPSPV_API cudaError_t cudaMallocHost(void **pointer, size_t size);
__HIPSPV_API cudaError_t cudaMallocManaged(void **pointer, size_t bytes,
                                           unsigned flags __HIPSPV_DEFAULT(cudaMemAttachGlobal));
__HIPSPV_API cudaError_t cudaMallocPitch(void **pointer, size_t *pitch, size_t widthBytes, size_t height);
__HIPSPV_API cudaError_t cudaMemAdvise(const void *pointer, size_t count, enum cudaMemoryAdvise advice,
                                       struct cudaMemLocation location);
__HIPSPV_API cudaError_t cudaMemDiscardAndPrefetchBatchAsync(void **pointers, size_t *sizes, size_t count,
                                                             struct cudaMemLocation *locations, size_t *locationStarts,
                                                             size_t locationCount, unsigned long long flags,
                                                             cudaStream_t stream);
__HIPSPV_API cudaError_t cudaMemDiscardBatchAsync(void **pointers, size_t *sizes, size_t count,
                                                  unsigned long long flags, cudaStream_t stream);
__HIPSPV_API cudaError_t cudaMemGetInfo(size_t *freeBytes, size_t *totalBytes);
__HIPSPV_API cudaError_t cudaMemPrefetchAsync(const void *pointer, size_t count, struct cudaMemLocation location,
                                              unsigned flags, cudaStream_t stream __HIPSPV_DEFAULT(0));
__HIPSPV_API cudaError_t cudaMemPrefetchBatchAsync(void **pointers, size_t *sizes, size_t count,
                                                   struct cudaMemLocation *locations, size_t *locationStarts,
                                                   size_t locationCount, unsigned long long flags, cudaStream_t stream);
__HIPSPV_API cudaError_t cudaMemRangeGetAttribute(void *value, size_t valueBytes, enum cudaMemRangeAttribute attribute,
                                                  const void *pointer, size_t bytes);
__HIPSPV_API cudaError_t cudaMemRangeGetAttributes(void **values, size_t *valueBytes,
                                                   enum cudaMemRangeAttribute *attributes, size_t count,
                                                   const void *pointer, size_t bytes);
__HIPSPV_API cudaError_t cudaPointerGetAttributes(struct cudaPointerAttributes *attributes, const void *pointer);
__HIPSPV_API cudaError_t cudaStreamAttachMemAsync(cudaStream_t stream, void *pointer, size_t bytes __HIPSPV_DEFAULT(0),
                                                  unsigned flags __HIPSPV_DEFAULT(cudaMemAttachSingle));
