// Allocating device, pinned and managed memory, and asking about pointers.
#pragma once

#include "copy_types.h"
#include "errors.h"

#define hipDeviceMallocDefault 0x0
#define hipDeviceMallocFinegrained 0x1
#define hipMallocSignalMemory 0x2
#define hipDeviceMallocUncached 0x3
#define hipDeviceMallocContiguous 0x4

#define hipHostMallocDefault 0x0
#define hipHostMallocPortable 0x1
#define hipHostMallocMapped 0x2
#define hipHostMallocWriteCombined 0x4
#define hipHostMallocUncached 0x10000000
#define hipHostMallocNumaUser 0x20000000
#define hipHostMallocCoherent 0x40000000
#define hipHostMallocNonCoherent 0x80000000
#define hipHostAllocDefault hipHostMallocDefault
#define hipHostAllocPortable hipHostMallocPortable
#define hipHostAllocMapped hipHostMallocMapped
#define hipHostAllocWriteCombined hipHostMallocWriteCombined
#define hipHostAllocUncached hipHostMallocUncached

#define hipHostRegisterDefault 0x0
#define hipHostRegisterPortable 0x1
#define hipHostRegisterMapped 0x2
#define hipHostRegisterIoMemory 0x4
#define hipHostRegisterReadOnly 0x8
#define hipExtHostRegisterCoarseGrained 0x8
#define hipExtHostRegisterUncached 0x80000000

#define hipMemAttachGlobal 0x1
#define hipMemAttachHost 0x2
#define hipMemAttachSingle 0x4

typedef enum hipMemoryAdvise {
  hipMemAdviseSetReadMostly = 1,
  hipMemAdviseUnsetReadMostly = 2,
  hipMemAdviseSetPreferredLocation = 3,
  hipMemAdviseUnsetPreferredLocation = 4,
  hipMemAdviseSetAccessedBy = 5,
  hipMemAdviseUnsetAccessedBy = 6,
  hipMemAdviseSetCoarseGrain = 100,
  hipMemAdviseUnsetCoarseGrain = 101,
} hipMemoryAdvise;

typedef enum hipMemRangeAttribute {
  hipMemRangeAttributeReadMostly = 1,
  hipMemRangeAttributePreferredLocation = 2,
  hipMemRangeAttributeAccessedBy = 3,
  hipMemRangeAttributeLastPrefetchLocation = 4,
  hipMemRangeAttributeCoherencyMode = 100,
} hipMemRangeAttribute;

typedef enum hipMemRangeCoherencyMode {
  hipMemRangeCoherencyModeFineGrain = 0,
  hipMemRangeCoherencyModeCoarseGrain = 1,
  hipMemRangeCoherencyModeIndeterminate = 2,
} hipMemRangeCoherencyMode;

typedef enum hipPointer_attribute {
  HIP_POINTER_ATTRIBUTE_CONTEXT = 1,
  HIP_POINTER_ATTRIBUTE_MEMORY_TYPE,
  HIP_POINTER_ATTRIBUTE_DEVICE_POINTER,
  HIP_POINTER_ATTRIBUTE_HOST_POINTER,
  HIP_POINTER_ATTRIBUTE_P2P_TOKENS,
  HIP_POINTER_ATTRIBUTE_SYNC_MEMOPS,
  HIP_POINTER_ATTRIBUTE_BUFFER_ID,
  HIP_POINTER_ATTRIBUTE_IS_MANAGED,
  HIP_POINTER_ATTRIBUTE_DEVICE_ORDINAL,
  HIP_POINTER_ATTRIBUTE_IS_LEGACY_HIP_IPC_CAPABLE,
  HIP_POINTER_ATTRIBUTE_RANGE_START_ADDR,
  HIP_POINTER_ATTRIBUTE_RANGE_SIZE,
  HIP_POINTER_ATTRIBUTE_MAPPED,
  HIP_POINTER_ATTRIBUTE_ALLOWED_HANDLE_TYPES,
  HIP_POINTER_ATTRIBUTE_IS_GPU_DIRECT_RDMA_CAPABLE,
  HIP_POINTER_ATTRIBUTE_ACCESS_FLAGS,
  HIP_POINTER_ATTRIBUTE_MEMPOOL_HANDLE,
} hipPointer_attribute;

typedef struct hipPointerAttribute_t {
  hipMemoryType type;
  int device;
  void *devicePointer, *hostPointer;
  int isManaged;
  unsigned allocationFlags;
} hipPointerAttribute_t;

__HIPSPV_API hipError_t hipMalloc(void **pointer, size_t bytes);
__HIPSPV_API hipError_t hipExtMallocWithFlags(void **pointer, size_t bytes, unsigned flags);
__HIPSPV_API hipError_t hipMallocPitch(void **pointer, size_t *pitch, size_t widthBytes, size_t height);
__HIPSPV_API hipError_t hipMemAllocPitch(hipDeviceptr_t *pointer, size_t *pitch, size_t widthBytes, size_t height,
                                         unsigned elementBytes);
__HIPSPV_API hipError_t hipMalloc3D(hipPitchedPtr *pointer, hipExtent extent);
__HIPSPV_API hipError_t hipFree(void *pointer);
__HIPSPV_API hipError_t hipMemGetInfo(size_t *freeBytes, size_t *totalBytes);

__HIPSPV_API hipError_t hipHostMalloc(void **pointer, size_t bytes, unsigned flags);
__HIPSPV_API hipError_t hipHostAlloc(void **pointer, size_t bytes, unsigned flags);
__HIPSPV_DEPRECATED_API hipError_t hipMallocHost(void **pointer, size_t bytes);
__HIPSPV_DEPRECATED_API hipError_t hipMemAllocHost(void **pointer, size_t bytes);
__HIPSPV_API hipError_t hipHostFree(void *pointer);
__HIPSPV_API hipError_t hipFreeHost(void *pointer);
__HIPSPV_API hipError_t hipHostRegister(void *pointer, size_t bytes, unsigned flags);
__HIPSPV_API hipError_t hipHostUnregister(void *pointer);
__HIPSPV_API hipError_t hipHostGetDevicePointer(void **devicePointer, void *hostPointer, unsigned flags);
__HIPSPV_API hipError_t hipHostGetFlags(unsigned *flags, void *pointer);

__HIPSPV_API hipError_t hipMallocManaged(void **pointer, size_t bytes,
                                         unsigned flags __HIPSPV_DEFAULT(hipMemAttachGlobal));
__HIPSPV_API hipError_t hipMemPrefetchAsync(const void *pointer, size_t bytes, int device,
                                            hipStream_t stream __HIPSPV_DEFAULT(0));
__HIPSPV_API hipError_t hipMemPrefetchAsync_v2(const void *pointer, size_t bytes, hipMemLocation location,
                                               unsigned flags, hipStream_t stream __HIPSPV_DEFAULT(0));
__HIPSPV_API hipError_t hipMemAdvise(const void *pointer, size_t bytes, hipMemoryAdvise advice, int device);
__HIPSPV_API hipError_t hipMemAdvise_v2(const void *pointer, size_t bytes, hipMemoryAdvise advice,
                                        hipMemLocation location);
__HIPSPV_API hipError_t hipMemRangeGetAttribute(void *value, size_t valueBytes, hipMemRangeAttribute attribute,
                                                const void *pointer, size_t bytes);
__HIPSPV_API hipError_t hipMemRangeGetAttributes(void **values, size_t *valueBytes, hipMemRangeAttribute *attributes,
                                                 size_t count, const void *pointer, size_t bytes);
__HIPSPV_API hipError_t hipStreamAttachMemAsync(hipStream_t stream, void *pointer, size_t bytes __HIPSPV_DEFAULT(0),
                                                unsigned flags __HIPSPV_DEFAULT(hipMemAttachSingle));

__HIPSPV_API hipError_t hipPointerGetAttributes(hipPointerAttribute_t *attributes, const void *pointer);
__HIPSPV_API hipError_t hipPointerGetAttribute(void *value, hipPointer_attribute attribute, hipDeviceptr_t pointer);
__HIPSPV_API hipError_t hipPointerSetAttribute(const void *value, hipPointer_attribute attribute,
                                               hipDeviceptr_t pointer);
__HIPSPV_API hipError_t hipDrvPointerGetAttributes(unsigned count, hipPointer_attribute *attributes, void **values,
                                                   hipDeviceptr_t pointer);
__HIPSPV_API hipError_t hipMemGetAddressRange(hipDeviceptr_t *base, size_t *bytes, hipDeviceptr_t pointer);
__HIPSPV_API hipError_t hipMemPtrGetInfo(void *pointer, size_t *bytes);

// A symbol is the address of the host's stand-in for a __device__ or __constant__ variable.
__HIPSPV_API hipError_t hipGetSymbolAddress(void **pointer, const void *symbol);
__HIPSPV_API hipError_t hipGetSymbolSize(size_t *bytes, const void *symbol);
