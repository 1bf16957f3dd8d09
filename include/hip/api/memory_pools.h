// Allocation in stream order, and the pools behind it.
#pragma once

#include "copy_types.h"
#include "errors.h"

typedef enum hipMemPoolAttr {
  hipMemPoolReuseFollowEventDependencies = 0x1,
  hipMemPoolReuseAllowOpportunistic = 0x2,
  hipMemPoolReuseAllowInternalDependencies = 0x3,
  hipMemPoolAttrReleaseThreshold = 0x4,
  hipMemPoolAttrReservedMemCurrent = 0x5,
  hipMemPoolAttrReservedMemHigh = 0x6,
  hipMemPoolAttrUsedMemCurrent = 0x7,
  hipMemPoolAttrUsedMemHigh = 0x8,
} hipMemPoolAttr;

typedef enum hipMemAccessFlags {
  hipMemAccessFlagsProtNone = 0,
  hipMemAccessFlagsProtRead = 1,
  hipMemAccessFlagsProtReadWrite = 3,
} hipMemAccessFlags;

typedef enum hipMemAllocationType {
  hipMemAllocationTypeInvalid = 0x0,
  hipMemAllocationTypePinned = 0x1,
  hipMemAllocationTypeUncached = 0x40000000,
  hipMemAllocationTypeMax = 0x7FFFFFFF,
} hipMemAllocationType;

typedef enum hipMemAllocationHandleType {
  hipMemHandleTypeNone = 0x0,
  hipMemHandleTypePosixFileDescriptor = 0x1,
  hipMemHandleTypeWin32 = 0x2,
  hipMemHandleTypeWin32Kmt = 0x4,
} hipMemAllocationHandleType;

typedef struct hipMemAccessDesc {
  hipMemLocation location;
  hipMemAccessFlags flags;
} hipMemAccessDesc;

typedef struct hipMemPoolProps {
  hipMemAllocationType allocType;
  hipMemAllocationHandleType handleTypes;
  hipMemLocation location;
  void *win32SecurityAttributes;
  size_t maxSize;
  unsigned char reserved[56];
} hipMemPoolProps;

__HIPSPV_API hipError_t hipMallocAsync(void **pointer, size_t bytes, hipStream_t stream);
__HIPSPV_API hipError_t hipMallocFromPoolAsync(void **pointer, size_t bytes, hipMemPool_t pool, hipStream_t stream);
__HIPSPV_API hipError_t hipFreeAsync(void *pointer, hipStream_t stream);

__HIPSPV_API hipError_t hipDeviceGetDefaultMemPool(hipMemPool_t *pool, int device);
__HIPSPV_API hipError_t hipDeviceGetMemPool(hipMemPool_t *pool, int device);
__HIPSPV_API hipError_t hipDeviceSetMemPool(int device, hipMemPool_t pool);

__HIPSPV_API hipError_t hipMemPoolCreate(hipMemPool_t *pool, const hipMemPoolProps *properties);
__HIPSPV_API hipError_t hipMemPoolDestroy(hipMemPool_t pool);
__HIPSPV_API hipError_t hipMemPoolTrimTo(hipMemPool_t pool, size_t bytesToKeep);
__HIPSPV_API hipError_t hipMemPoolGetAttribute(hipMemPool_t pool, hipMemPoolAttr attribute, void *value);
__HIPSPV_API hipError_t hipMemPoolSetAttribute(hipMemPool_t pool, hipMemPoolAttr attribute, void *value);
__HIPSPV_API hipError_t hipMemPoolGetAccess(hipMemAccessFlags *flags, hipMemPool_t pool, hipMemLocation *location);
__HIPSPV_API hipError_t hipMemPoolSetAccess(hipMemPool_t pool, const hipMemAccessDesc *accesses, size_t count);
