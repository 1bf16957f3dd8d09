// Sharing memory and semaphores with OpenGL, Vulkan and Direct3D. All return hipErrorNotSupported.
#pragma once

#include "array_types.h"
#include "copy_types.h"
#include "errors.h"

#define hipExternalMemoryDedicated 0x1

typedef void *hipExternalMemory_t, *hipExternalSemaphore_t;
typedef struct _hipGraphicsResource hipGraphicsResource, *hipGraphicsResource_t;

typedef enum hipExternalMemoryHandleType_enum {
  hipExternalMemoryHandleTypeOpaqueFd = 1,
  hipExternalMemoryHandleTypeOpaqueWin32 = 2,
  hipExternalMemoryHandleTypeOpaqueWin32Kmt = 3,
  hipExternalMemoryHandleTypeD3D12Heap = 4,
  hipExternalMemoryHandleTypeD3D12Resource = 5,
  hipExternalMemoryHandleTypeD3D11Resource = 6,
  hipExternalMemoryHandleTypeD3D11ResourceKmt = 7,
  hipExternalMemoryHandleTypeNvSciBuf = 8,
} hipExternalMemoryHandleType;

typedef enum hipExternalSemaphoreHandleType_enum {
  hipExternalSemaphoreHandleTypeOpaqueFd = 1,
  hipExternalSemaphoreHandleTypeOpaqueWin32 = 2,
  hipExternalSemaphoreHandleTypeOpaqueWin32Kmt = 3,
  hipExternalSemaphoreHandleTypeD3D12Fence = 4,
  hipExternalSemaphoreHandleTypeD3D11Fence = 5,
  hipExternalSemaphoreHandleTypeNvSciSync = 6,
  hipExternalSemaphoreHandleTypeKeyedMutex = 7,
  hipExternalSemaphoreHandleTypeKeyedMutexKmt = 8,
  hipExternalSemaphoreHandleTypeTimelineSemaphoreFd = 9,
  hipExternalSemaphoreHandleTypeTimelineSemaphoreWin32 = 10,
} hipExternalSemaphoreHandleType;

typedef enum hipGraphicsRegisterFlags {
  hipGraphicsRegisterFlagsNone = 0,
  hipGraphicsRegisterFlagsReadOnly = 1,
  hipGraphicsRegisterFlagsWriteDiscard = 2,
  hipGraphicsRegisterFlagsSurfaceLoadStore = 4,
  hipGraphicsRegisterFlagsTextureGather = 8,
} hipGraphicsRegisterFlags;

typedef enum hipGLDeviceList {
  hipGLDeviceListAll = 1,
  hipGLDeviceListCurrentFrame = 2,
  hipGLDeviceListNextFrame = 3,
} hipGLDeviceList;

typedef struct hipExternalMemoryHandleDesc_st {
  hipExternalMemoryHandleType type;
  union {
    int fd;
    struct {
      void *handle;
      const void *name;
    } win32;
    const void *nvSciBufObject;
  } handle;
  unsigned long long size;
  unsigned flags, reserved[16];
} hipExternalMemoryHandleDesc;

typedef struct hipExternalMemoryBufferDesc_st {
  unsigned long long offset, size;
  unsigned flags, reserved[16];
} hipExternalMemoryBufferDesc;

typedef struct hipExternalMemoryMipmappedArrayDesc_st {
  unsigned long long offset;
  hipChannelFormatDesc formatDesc;
  hipExtent extent;
  unsigned flags, numLevels;
} hipExternalMemoryMipmappedArrayDesc;

typedef struct hipExternalSemaphoreHandleDesc_st {
  hipExternalSemaphoreHandleType type;
  union {
    int fd;
    struct {
      void *handle;
      const void *name;
    } win32;
    const void *NvSciSyncObj;
  } handle;
  unsigned flags, reserved[16];
} hipExternalSemaphoreHandleDesc;

typedef struct hipExternalSemaphoreSignalParams_st {
  struct {
    struct {
      unsigned long long value;
    } fence;
    union {
      void *fence;
      unsigned long long reserved;
    } nvSciSync;
    struct {
      unsigned long long key;
    } keyedMutex;
    unsigned reserved[12];
  } params;
  unsigned flags, reserved[16];
} hipExternalSemaphoreSignalParams;

typedef struct hipExternalSemaphoreWaitParams_st {
  struct {
    struct {
      unsigned long long value;
    } fence;
    union {
      void *fence;
      unsigned long long reserved;
    } nvSciSync;
    struct {
      unsigned long long key;
      unsigned timeoutMs;
    } keyedMutex;
    unsigned reserved[10];
  } params;
  unsigned flags, reserved[16];
} hipExternalSemaphoreWaitParams;

typedef struct hipExternalSemaphoreSignalNodeParams {
  hipExternalSemaphore_t *extSemArray;
  const hipExternalSemaphoreSignalParams *paramsArray;
  unsigned numExtSems;
} hipExternalSemaphoreSignalNodeParams;

typedef struct hipExternalSemaphoreWaitNodeParams {
  hipExternalSemaphore_t *extSemArray;
  const hipExternalSemaphoreWaitParams *paramsArray;
  unsigned numExtSems;
} hipExternalSemaphoreWaitNodeParams;

__HIPSPV_API hipError_t hipImportExternalMemory(hipExternalMemory_t *memory, const hipExternalMemoryHandleDesc *handle);
__HIPSPV_API hipError_t hipDestroyExternalMemory(hipExternalMemory_t memory);
__HIPSPV_API hipError_t hipExternalMemoryGetMappedBuffer(void **pointer, hipExternalMemory_t memory,
                                                         const hipExternalMemoryBufferDesc *buffer);
__HIPSPV_API hipError_t hipExternalMemoryGetMappedMipmappedArray(hipMipmappedArray_t *mipmap,
                                                                 hipExternalMemory_t memory,
                                                                 const hipExternalMemoryMipmappedArrayDesc *descriptor);

__HIPSPV_API hipError_t hipImportExternalSemaphore(hipExternalSemaphore_t *semaphore,
                                                   const hipExternalSemaphoreHandleDesc *handle);
__HIPSPV_API hipError_t hipDestroyExternalSemaphore(hipExternalSemaphore_t semaphore);

__HIPSPV_API hipError_t hipSignalExternalSemaphoresAsync(const hipExternalSemaphore_t *semaphores,
                                                         const hipExternalSemaphoreSignalParams *params, unsigned count,
                                                         hipStream_t stream);
__HIPSPV_API hipError_t hipGraphAddExternalSemaphoresSignalNode(hipGraphNode_t *node, hipGraph_t graph,
                                                                const hipGraphNode_t *dependencies,
                                                                size_t dependencyCount,
                                                                const hipExternalSemaphoreSignalNodeParams *params);
__HIPSPV_API hipError_t hipGraphExternalSemaphoresSignalNodeGetParams(hipGraphNode_t node,
                                                                      hipExternalSemaphoreSignalNodeParams *params);
__HIPSPV_API hipError_t
hipGraphExternalSemaphoresSignalNodeSetParams(hipGraphNode_t node, const hipExternalSemaphoreSignalNodeParams *params);
__HIPSPV_API hipError_t hipGraphExecExternalSemaphoresSignalNodeSetParams(
    hipGraphExec_t exec, hipGraphNode_t node, const hipExternalSemaphoreSignalNodeParams *params);

__HIPSPV_API hipError_t hipWaitExternalSemaphoresAsync(const hipExternalSemaphore_t *semaphores,
                                                       const hipExternalSemaphoreWaitParams *params, unsigned count,
                                                       hipStream_t stream);
__HIPSPV_API hipError_t hipGraphAddExternalSemaphoresWaitNode(hipGraphNode_t *node, hipGraph_t graph,
                                                              const hipGraphNode_t *dependencies,
                                                              size_t dependencyCount,
                                                              const hipExternalSemaphoreWaitNodeParams *params);
__HIPSPV_API hipError_t hipGraphExternalSemaphoresWaitNodeGetParams(hipGraphNode_t node,
                                                                    hipExternalSemaphoreWaitNodeParams *params);
__HIPSPV_API hipError_t hipGraphExternalSemaphoresWaitNodeSetParams(hipGraphNode_t node,
                                                                    const hipExternalSemaphoreWaitNodeParams *params);
__HIPSPV_API hipError_t hipGraphExecExternalSemaphoresWaitNodeSetParams(
    hipGraphExec_t exec, hipGraphNode_t node, const hipExternalSemaphoreWaitNodeParams *params);

__HIPSPV_API hipError_t hipGLGetDevices(unsigned *count, int *devices, unsigned capacity, hipGLDeviceList list);
__HIPSPV_API hipError_t hipGraphicsGLRegisterBuffer(hipGraphicsResource_t *resource, unsigned buffer, unsigned flags);
__HIPSPV_API hipError_t hipGraphicsGLRegisterImage(hipGraphicsResource_t *resource, unsigned image, unsigned target,
                                                   unsigned flags);
__HIPSPV_API hipError_t hipGraphicsUnregisterResource(hipGraphicsResource_t resource);
__HIPSPV_API hipError_t hipGraphicsMapResources(int count, hipGraphicsResource_t *resources,
                                                hipStream_t stream __HIPSPV_DEFAULT(0));
__HIPSPV_API hipError_t hipGraphicsUnmapResources(int count, hipGraphicsResource_t *resources,
                                                  hipStream_t stream __HIPSPV_DEFAULT(0));
__HIPSPV_API hipError_t hipGraphicsResourceGetMappedPointer(void **pointer, size_t *bytes,
                                                            hipGraphicsResource_t resource);
__HIPSPV_API hipError_t hipGraphicsSubResourceGetMappedArray(hipArray_t *array, hipGraphicsResource_t resource,
                                                             unsigned layer, unsigned level);
