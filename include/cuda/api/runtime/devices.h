// Choosing, describing and configuring devices; access between them.
#pragma once

#include "device_properties.h"
#include "errors.h"

#define cudaPeerAccessDefault 0x0

#define cudaDeviceScheduleAuto 0x0
#define cudaDeviceScheduleSpin 0x1
#define cudaDeviceScheduleYield 0x2
#define cudaDeviceScheduleBlockingSync 0x4
#define cudaDeviceBlockingSync 0x4
#define cudaDeviceScheduleMask 0x7
#define cudaDeviceMapHost 0x8
#define cudaDeviceLmemResizeToMax 0x10
#define cudaDeviceSyncMemops 0x80
#define cudaDeviceMask 0xff

#define cudaCpuDeviceId (-1)

#define cudaInvalidDeviceId (-2)

#define cudaInitDeviceFlagsAreValid 0x1

enum cudaFuncCache {
  cudaFuncCachePreferNone = 0,
  cudaFuncCachePreferShared = 1,
  cudaFuncCachePreferL1 = 2,
  cudaFuncCachePreferEqual = 3,
};

enum cudaSharedMemConfig {
  cudaSharedMemBankSizeDefault = 0,
  cudaSharedMemBankSizeFourByte = 1,
  cudaSharedMemBankSizeEightByte = 2,
};

enum cudaLimit {
  cudaLimitStackSize = 0,
  cudaLimitPrintfFifoSize = 1,
  cudaLimitMallocHeapSize = 2,
  cudaLimitDevRuntimeSyncDepth = 3,
  cudaLimitDevRuntimePendingLaunchCount = 4,
  cudaLimitMaxL2FetchGranularity = 5,
  cudaLimitPersistingL2CacheSize = 6,
};

enum cudaDeviceP2PAttr {
  cudaDevP2PAttrPerformanceRank = 1,
  cudaDevP2PAttrAccessSupported = 2,
  cudaDevP2PAttrNativeAtomicSupported = 3,
  cudaDevP2PAttrCudaArrayAccessSupported = 4,
  cudaDevP2PAttrOnlyPartialNativeAtomicSupported = 5,
};

__HIPSPV_API cudaError_t cudaChooseDevice(int *device, const struct cudaDeviceProp *wanted);
__HIPSPV_API cudaError_t cudaCtxResetPersistingL2Cache(void);
__HIPSPV_API cudaError_t cudaDeviceCanAccessPeer(int *canAccess, int device, int peer);
__HIPSPV_API cudaError_t cudaDeviceDisablePeerAccess(int peer);
__HIPSPV_API cudaError_t cudaDeviceEnablePeerAccess(int peer, unsigned flags);
__HIPSPV_API cudaError_t cudaDeviceGetAttribute(int *value, enum cudaDeviceAttr attribute, int device);
__HIPSPV_API cudaError_t cudaDeviceGetByPCIBusId(int *device, const char *busId);
__HIPSPV_API cudaError_t cudaDeviceGetCacheConfig(enum cudaFuncCache *config);
__HIPSPV_API cudaError_t cudaDeviceGetLimit(size_t *value, enum cudaLimit limit);
__HIPSPV_API cudaError_t cudaDeviceGetP2PAttribute(int *value, enum cudaDeviceP2PAttr attribute, int srcDevice,
                                                   int dstDevice);
__HIPSPV_API cudaError_t cudaDeviceGetPCIBusId(char *busId, int capacity, int device);
__HIPSPV_API cudaError_t cudaDeviceGetSharedMemConfig(enum cudaSharedMemConfig *config);
__HIPSPV_API cudaError_t cudaDeviceGetStreamPriorityRange(int *least, int *greatest);
__HIPSPV_API cudaError_t cudaDeviceReset(void);
__HIPSPV_API cudaError_t cudaDeviceSetCacheConfig(enum cudaFuncCache config);
__HIPSPV_API cudaError_t cudaDeviceSetLimit(enum cudaLimit limit, size_t value);
__HIPSPV_API cudaError_t cudaDeviceSetSharedMemConfig(enum cudaSharedMemConfig config);
__HIPSPV_API cudaError_t cudaDeviceSynchronize(void);
__HIPSPV_API cudaError_t cudaDriverGetVersion(int *version);
__HIPSPV_API cudaError_t cudaGetDevice(int *device);
__HIPSPV_API cudaError_t cudaGetDeviceCount(int *count);
__HIPSPV_API cudaError_t cudaGetDeviceFlags(unsigned *flags);
__HIPSPV_API cudaError_t cudaGetDeviceProperties(struct cudaDeviceProp *properties, int device);
__HIPSPV_API cudaError_t cudaInitDevice(int device, unsigned deviceFlags, unsigned flags);
__HIPSPV_API cudaError_t cudaRuntimeGetVersion(int *version);
__HIPSPV_API cudaError_t cudaSetDevice(int device);
__HIPSPV_API cudaError_t cudaSetDeviceFlags(unsigned flags);
__HIPSPV_API cudaError_t cudaSetValidDevices(int *devices, int count);
