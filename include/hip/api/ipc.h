// Sharing memory and events with other processes. OpenCL has no means for it: all return hipErrorNotSupported.
#pragma once

#include "memory_pools.h"

#define HIP_IPC_HANDLE_SIZE 64
#define hipIpcMemLazyEnablePeerAccess 0x1

typedef struct hipIpcMemHandle_st {
  char reserved[HIP_IPC_HANDLE_SIZE];
} hipIpcMemHandle_t;

typedef struct hipIpcEventHandle_st {
  char reserved[HIP_IPC_HANDLE_SIZE];
} hipIpcEventHandle_t;

typedef struct hipMemPoolPtrExportData {
  unsigned char reserved[64];
} hipMemPoolPtrExportData;

typedef enum hipMemRangeHandleType {
  hipMemRangeHandleTypeDmaBufFd = 0x1,
  hipMemRangeHandleTypeMax = 0x7fffffff,
} hipMemRangeHandleType;

typedef enum hipMemRangeFlags {
  hipMemRangeFlagDmaBufMappingTypePcie = 0x1,
  hipMemRangeFlagsMax = 0x7fffffff,
} hipMemRangeFlags;

__HIPSPV_API hipError_t hipIpcGetMemHandle(hipIpcMemHandle_t *handle, void *pointer);
__HIPSPV_API hipError_t hipIpcOpenMemHandle(void **pointer, hipIpcMemHandle_t handle, unsigned flags);
__HIPSPV_API hipError_t hipIpcCloseMemHandle(void *pointer);
__HIPSPV_API hipError_t hipIpcGetEventHandle(hipIpcEventHandle_t *handle, hipEvent_t event);
__HIPSPV_API hipError_t hipIpcOpenEventHandle(hipEvent_t *event, hipIpcEventHandle_t handle);

__HIPSPV_API hipError_t hipMemPoolExportToShareableHandle(void *handle, hipMemPool_t pool,
                                                          hipMemAllocationHandleType type, unsigned flags);
__HIPSPV_API hipError_t hipMemPoolImportFromShareableHandle(hipMemPool_t *pool, void *handle,
                                                            hipMemAllocationHandleType type, unsigned flags);
__HIPSPV_API hipError_t hipMemPoolExportPointer(hipMemPoolPtrExportData *data, void *pointer);
__HIPSPV_API hipError_t hipMemPoolImportPointer(void **pointer, hipMemPool_t pool, hipMemPoolPtrExportData *data);
__HIPSPV_API hipError_t hipMemGetHandleForAddressRange(void *handle, hipDeviceptr_t pointer, size_t bytes,
                                                       hipMemRangeHandleType type, unsigned long long flags);
