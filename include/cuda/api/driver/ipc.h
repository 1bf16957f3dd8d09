// Sharing memory and events with other processes. OpenCL has no means for it: none of these is supported.
#pragma once

#include "memory_pools.h"

#define CU_IPC_HANDLE_SIZE 64

typedef struct CUmemFabricHandle_st {
  unsigned char data[64];
} CUmemFabricHandle_v1;
typedef CUmemFabricHandle_v1 CUmemFabricHandle;

typedef struct CUipcEventHandle_st {
  char reserved[64];
} CUipcEventHandle_v1;
typedef CUipcEventHandle_v1 CUipcEventHandle;

typedef struct CUipcMemHandle_st {
  char reserved[64];
} CUipcMemHandle_v1;
typedef CUipcMemHandle_v1 CUipcMemHandle;

typedef enum CUipcMem_flags_enum {
  CU_IPC_MEM_LAZY_ENABLE_PEER_ACCESS = 1,
} CUipcMem_flags;

typedef enum CUmemRangeHandleType_enum {
  CU_MEM_RANGE_HANDLE_TYPE_DMA_BUF_FD = 1,
  CU_MEM_RANGE_HANDLE_TYPE_MAX = 0x7fffffff,
} CUmemRangeHandleType;

typedef enum CUmemRangeFlags_enum {
  CU_MEM_RANGE_FLAG_DMA_BUF_MAPPING_TYPE_PCIE = 1,
} CUmemRangeFlags;

typedef struct CUmemPoolPtrExportData_st {
  unsigned char reserved[64];
} CUmemPoolPtrExportData_v1;
typedef CUmemPoolPtrExportData_v1 CUmemPoolPtrExportData;

__HIPSPV_API CUresult cuIpcCloseMemHandle(CUdeviceptr);
__HIPSPV_API CUresult cuIpcGetEventHandle(CUipcEventHandle *, CUevent);
__HIPSPV_API CUresult cuIpcGetMemHandle(CUipcMemHandle *, CUdeviceptr);
__HIPSPV_API CUresult cuIpcOpenEventHandle(CUevent *, CUipcEventHandle);
__HIPSPV_API CUresult cuIpcOpenMemHandle_v2(CUdeviceptr *, CUipcMemHandle, unsigned);
__HIPSPV_API CUresult cuMemGetHandleForAddressRange(void *, CUdeviceptr, size_t, CUmemRangeHandleType,
                                                    unsigned long long);
__HIPSPV_API CUresult cuMemPoolExportPointer(CUmemPoolPtrExportData *, CUdeviceptr);
__HIPSPV_API CUresult cuMemPoolExportToShareableHandle(void *, CUmemoryPool, CUmemAllocationHandleType,
                                                       unsigned long long);
__HIPSPV_API CUresult cuMemPoolImportFromShareableHandle(CUmemoryPool *, void *, CUmemAllocationHandleType,
                                                         unsigned long long);
__HIPSPV_API CUresult cuMemPoolImportPointer(CUdeviceptr *, CUmemoryPool, CUmemPoolPtrExportData *);
