// Mapping memory at chosen addresses. OpenCL has no means for it: all return hipErrorNotSupported.
#pragma once

#include "memory_pools.h"
#include "resource_types.h"

typedef struct ihipMemGenericAllocationHandle *hipMemGenericAllocationHandle_t;

typedef enum hipMemAllocationGranularity_flags {
  hipMemAllocationGranularityMinimum = 0x0,
  hipMemAllocationGranularityRecommended = 0x1,
} hipMemAllocationGranularity_flags;

typedef enum hipMemHandleType {
  hipMemHandleTypeGeneric = 0x0,
} hipMemHandleType;

typedef enum hipMemOperationType {
  hipMemOperationTypeMap = 0x1,
  hipMemOperationTypeUnmap = 0x2,
} hipMemOperationType;

typedef enum hipArraySparseSubresourceType {
  hipArraySparseSubresourceTypeSparseLevel = 0x0,
  hipArraySparseSubresourceTypeMiptail = 0x1,
} hipArraySparseSubresourceType;

typedef struct hipMemAllocationProp {
  hipMemAllocationType type;
  union {
    hipMemAllocationHandleType requestedHandleType, requestedHandleTypes;
  };
  hipMemLocation location;
  void *win32HandleMetaData;
  struct {
    unsigned char compressionType, gpuDirectRDMACapable;
    unsigned short usage;
  } allocFlags;
} hipMemAllocationProp;

typedef struct hipArrayMapInfo {
  hipResourceType resourceType;
  union {
    hipMipmappedArray mipmap;
    hipArray_t array;
  } resource;
  hipArraySparseSubresourceType subresourceType;
  union {
    struct {
      unsigned level, layer;
      unsigned offsetX, offsetY, offsetZ;
      unsigned extentWidth, extentHeight, extentDepth;
    } sparseLevel;
    struct {
      unsigned layer;
      unsigned long long offset, size;
    } miptail;
  } subresource;
  hipMemOperationType memOperationType;
  hipMemHandleType memHandleType;
  union {
    hipMemGenericAllocationHandle_t memHandle;
  } memHandle;
  unsigned long long offset;
  unsigned deviceBitMask, flags, reserved[2];
} hipArrayMapInfo;

__HIPSPV_API hipError_t hipMemAddressReserve(void **pointer, size_t bytes, size_t alignment, void *wanted,
                                             unsigned long long flags);
__HIPSPV_API hipError_t hipMemAddressFree(void *pointer, size_t bytes);
__HIPSPV_API hipError_t hipMemCreate(hipMemGenericAllocationHandle_t *handle, size_t bytes,
                                     const hipMemAllocationProp *properties, unsigned long long flags);
__HIPSPV_API hipError_t hipMemRetainAllocationHandle(hipMemGenericAllocationHandle_t *handle, void *pointer);
__HIPSPV_API hipError_t hipMemRelease(hipMemGenericAllocationHandle_t handle);
__HIPSPV_API hipError_t hipMemMap(void *pointer, size_t bytes, size_t offset, hipMemGenericAllocationHandle_t handle,
                                  unsigned long long flags);
__HIPSPV_API hipError_t hipMemMapArrayAsync(hipArrayMapInfo *mappings, unsigned count, hipStream_t stream);
__HIPSPV_API hipError_t hipMemUnmap(void *pointer, size_t bytes);
__HIPSPV_API hipError_t hipMemGetAccess(unsigned long long *flags, const hipMemLocation *location, void *pointer);
__HIPSPV_API hipError_t hipMemSetAccess(void *pointer, size_t bytes, const hipMemAccessDesc *accesses, size_t count);
__HIPSPV_API hipError_t hipMemGetAllocationGranularity(size_t *bytes, const hipMemAllocationProp *properties,
                                                       hipMemAllocationGranularity_flags option);
__HIPSPV_API hipError_t hipMemGetAllocationPropertiesFromHandle(hipMemAllocationProp *properties,
                                                                hipMemGenericAllocationHandle_t handle);
__HIPSPV_API hipError_t hipMemExportToShareableHandle(void *shareable, hipMemGenericAllocationHandle_t handle,
                                                      hipMemAllocationHandleType type, unsigned long long flags);
__HIPSPV_API hipError_t hipMemImportFromShareableHandle(hipMemGenericAllocationHandle_t *handle, void *shareable,
                                                        hipMemAllocationHandleType type);
