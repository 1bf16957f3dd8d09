// Sharing memory and events with other processes. OpenCL has no means for it: none of these is supported.
#pragma once

#include "memory_pools.h"

#define cudaIpcMemLazyEnablePeerAccess 0x1

#define CUDA_IPC_HANDLE_SIZE 64

struct cudaMemPoolPtrExportData {
  unsigned char reserved[64];
};

typedef struct cudaIpcEventHandle_st {
  char reserved[64];
} cudaIpcEventHandle_t;

typedef struct cudaIpcMemHandle_st {
  char reserved[64];
} cudaIpcMemHandle_t;

typedef struct cudaMemFabricHandle_st {
  char reserved[64];
} cudaMemFabricHandle_t;

__HIPSPV_API cudaError_t cudaIpcCloseMemHandle(void *);
__HIPSPV_API cudaError_t cudaIpcGetEventHandle(cudaIpcEventHandle_t *, cudaEvent_t);
__HIPSPV_API cudaError_t cudaIpcGetMemHandle(cudaIpcMemHandle_t *, void *);
__HIPSPV_API cudaError_t cudaIpcOpenEventHandle(cudaEvent_t *, cudaIpcEventHandle_t);
__HIPSPV_API cudaError_t cudaIpcOpenMemHandle(void **, cudaIpcMemHandle_t, unsigned);
__HIPSPV_API cudaError_t cudaMemPoolExportPointer(struct cudaMemPoolPtrExportData *, void *);
__HIPSPV_API cudaError_t cudaMemPoolExportToShareableHandle(void *, cudaMemPool_t, enum cudaMemAllocationHandleType,
                                                            unsigned);
__HIPSPV_API cudaError_t cudaMemPoolImportFromShareableHandle(cudaMemPool_t *, void *, enum cudaMemAllocationHandleType,
                                                              unsigned);
__HIPSPV_API cudaError_t cudaMemPoolImportPointer(void **, cudaMemPool_t, struct cudaMemPoolPtrExportData *);
