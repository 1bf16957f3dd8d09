// What only NVIDIA's hardware and driver have, and calls that CUDA gave up. None of these functions is supported.
#pragma once

#include "graph_nodes.h"
#include "launches.h"

enum cudaAtomicOperation {
  cudaAtomicOperationIntegerAdd = 0,
  cudaAtomicOperationIntegerMin = 1,
  cudaAtomicOperationIntegerMax = 2,
  cudaAtomicOperationIntegerIncrement = 3,
  cudaAtomicOperationIntegerDecrement = 4,
  cudaAtomicOperationAnd = 5,
  cudaAtomicOperationOr = 6,
  cudaAtomicOperationXOR = 7,
  cudaAtomicOperationExchange = 8,
  cudaAtomicOperationCAS = 9,
  cudaAtomicOperationFloatAdd = 10,
  cudaAtomicOperationFloatMin = 11,
  cudaAtomicOperationFloatMax = 12,
};

enum cudaAtomicOperationCapability {
  cudaAtomicCapabilitySigned = 0x1,
  cudaAtomicCapabilityUnsigned = 0x2,
  cudaAtomicCapabilityReduction = 0x4,
  cudaAtomicCapabilityScalar32 = 0x8,
  cudaAtomicCapabilityScalar64 = 0x10,
  cudaAtomicCapabilityScalar128 = 0x20,
  cudaAtomicCapabilityVector32x4 = 0x40,
};

typedef enum cudaAsyncNotificationType_enum {
  cudaAsyncNotificationTypeOverBudget = 1,
} cudaAsyncNotificationType;

typedef struct cudaAsyncNotificationInfo {
  cudaAsyncNotificationType type;
  union {
    struct {
      unsigned long long bytesOverBudget;
    } overBudget;
  } info;
} cudaAsyncNotificationInfo_t;
typedef void (*cudaAsyncCallback)(cudaAsyncNotificationInfo_t *, void *, cudaAsyncCallbackHandle_t);

typedef enum CUDAlogLevel_enum {
  cudaLogLevelError = 0,
  cudaLogLevelWarning = 1,
} cudaLogLevel;

typedef unsigned cudaLogIterator;

typedef void (*cudaLogsCallback_t)(void *, cudaLogLevel, char *, size_t);

__HIPSPV_API cudaError_t cudaArrayGetPlane(cudaArray_t *, cudaArray_t, unsigned);
__HIPSPV_API cudaError_t cudaDeviceFlushGPUDirectRDMAWrites(enum cudaFlushGPUDirectRDMAWritesTarget,
                                                            enum cudaFlushGPUDirectRDMAWritesScope);
__HIPSPV_API cudaError_t cudaDeviceGetHostAtomicCapabilities(unsigned *, const enum cudaAtomicOperation *, unsigned,
                                                             int);
__HIPSPV_API cudaError_t cudaDeviceGetP2PAtomicCapabilities(unsigned *, const enum cudaAtomicOperation *, unsigned, int,
                                                            int);
__HIPSPV_API cudaError_t cudaDeviceRegisterAsyncNotification(int, cudaAsyncCallback, void *,
                                                             cudaAsyncCallbackHandle_t *);
__HIPSPV_API cudaError_t cudaDeviceUnregisterAsyncNotification(int, cudaAsyncCallbackHandle_t);
__HIPSPV_API cudaError_t cudaGetExportTable(const void **, const cudaUUID_t *);
__HIPSPV_API cudaError_t cudaGraphConditionalHandleCreate(cudaGraphConditionalHandle *, cudaGraph_t,
                                                          unsigned __HIPSPV_DEFAULT(0), unsigned __HIPSPV_DEFAULT(0));
__HIPSPV_API cudaError_t cudaLibraryGetUnifiedFunction(void **, cudaLibrary_t, const char *);
__HIPSPV_API cudaError_t cudaLogsCurrent(cudaLogIterator *, unsigned);
__HIPSPV_API cudaError_t cudaLogsDumpToFile(cudaLogIterator *, const char *, unsigned);
__HIPSPV_API cudaError_t cudaLogsDumpToMemory(cudaLogIterator *, char *, size_t *, unsigned);
__HIPSPV_API cudaError_t cudaLogsRegisterCallback(cudaLogsCallback_t, void *, cudaLogsCallbackHandle *);
__HIPSPV_API cudaError_t cudaLogsUnregisterCallback(cudaLogsCallbackHandle);
__HIPSPV_API cudaError_t cudaOccupancyMaxActiveClusters(int *, const void *, const cudaLaunchConfig_t *);
__HIPSPV_API cudaError_t cudaOccupancyMaxPotentialClusterSize(int *, const void *, const cudaLaunchConfig_t *);
