// Choosing, describing and configuring devices; access between them.
#pragma once

#include "device_properties.h"
#include "errors.h"

#define hipDeviceScheduleAuto 0x0
#define hipDeviceScheduleSpin 0x1
#define hipDeviceScheduleYield 0x2
#define hipDeviceScheduleBlockingSync 0x4
#define hipDeviceScheduleMask 0x7
#define hipDeviceMapHost 0x8
#define hipDeviceLmemResizeToMax 0x10

#define hipCpuDeviceId (-1)
#define hipInvalidDeviceId (-2)

enum hipLimit_t {
  hipLimitStackSize = 0x0,
  hipLimitPrintfFifoSize = 0x01,
  hipLimitMallocHeapSize = 0x02,
  hipExtLimitScratchMin = 0x1000,
  hipExtLimitScratchMax = 0x1001,
  hipExtLimitScratchCurrent = 0x1002,
  hipLimitRange,
};

typedef enum hipFuncCache_t {
  hipFuncCachePreferNone,
  hipFuncCachePreferShared,
  hipFuncCachePreferL1,
  hipFuncCachePreferEqual,
} hipFuncCache_t;

typedef enum hipSharedMemConfig {
  hipSharedMemBankSizeDefault,
  hipSharedMemBankSizeFourByte,
  hipSharedMemBankSizeEightByte,
} hipSharedMemConfig;

typedef enum hipDeviceP2PAttr {
  hipDevP2PAttrPerformanceRank = 0,
  hipDevP2PAttrAccessSupported,
  hipDevP2PAttrNativeAtomicSupported,
  hipDevP2PAttrHipArrayAccessSupported,
} hipDeviceP2PAttr;

__HIPSPV_API hipError_t hipInit(unsigned flags);
__HIPSPV_API hipError_t hipDriverGetVersion(int *version);
__HIPSPV_API hipError_t hipRuntimeGetVersion(int *version);

// Each thread has a current device.
__HIPSPV_API hipError_t hipGetDeviceCount(int *count);
__HIPSPV_API hipError_t hipGetDevice(int *device);
__HIPSPV_API hipError_t hipSetDevice(int device);
__HIPSPV_API hipError_t hipSetValidDevices(int *devices, int count);
__HIPSPV_API hipError_t hipChooseDevice(int *device, const hipDeviceProp_t *wanted);
__HIPSPV_API hipError_t hipDeviceSynchronize(void);
__HIPSPV_API hipError_t hipDeviceReset(void);

__HIPSPV_API hipError_t hipGetDeviceProperties(hipDeviceProp_t *properties, int device);
__HIPSPV_API hipError_t hipDeviceGetAttribute(int *value, hipDeviceAttribute_t attribute, int device);
__HIPSPV_API hipError_t hipDeviceGet(hipDevice_t *device, int ordinal);
__HIPSPV_API hipError_t hipDeviceGetName(char *name, int capacity, hipDevice_t device);
__HIPSPV_API hipError_t hipDeviceGetUuid(hipUUID *uuid, hipDevice_t device);
__HIPSPV_API hipError_t hipDeviceComputeCapability(int *major, int *minor, hipDevice_t device);
__HIPSPV_API hipError_t hipDeviceTotalMem(size_t *bytes, hipDevice_t device);
__HIPSPV_API hipError_t hipDeviceGetPCIBusId(char *busId, int capacity, int device);
__HIPSPV_API hipError_t hipDeviceGetByPCIBusId(int *device, const char *busId);

__HIPSPV_API hipError_t hipGetDeviceFlags(unsigned *flags);
__HIPSPV_API hipError_t hipSetDeviceFlags(unsigned flags);
__HIPSPV_API hipError_t hipDeviceGetLimit(size_t *value, enum hipLimit_t limit);
__HIPSPV_API hipError_t hipDeviceSetLimit(enum hipLimit_t limit, size_t value);
__HIPSPV_API hipError_t hipDeviceGetCacheConfig(hipFuncCache_t *config);
__HIPSPV_API hipError_t hipDeviceSetCacheConfig(hipFuncCache_t config);
__HIPSPV_API hipError_t hipDeviceGetSharedMemConfig(hipSharedMemConfig *config);
__HIPSPV_API hipError_t hipDeviceSetSharedMemConfig(hipSharedMemConfig config);

__HIPSPV_API hipError_t hipDeviceCanAccessPeer(int *canAccess, int device, int peer);
__HIPSPV_API hipError_t hipDeviceEnablePeerAccess(int peer, unsigned flags);
__HIPSPV_API hipError_t hipDeviceDisablePeerAccess(int peer);
__HIPSPV_API hipError_t hipDeviceGetP2PAttribute(int *value, hipDeviceP2PAttr attribute, int srcDevice, int dstDevice);
__HIPSPV_API hipError_t hipExtGetLinkTypeAndHopCount(int device, int peer, uint32_t *linkType, uint32_t *hops);
