// Choosing, describing and configuring devices; access between them.
#pragma once

#include "device_properties.h"
#include "errors.h"

#define CU_DEVICE_CPU ((CUdevice) - 1)

#define CU_DEVICE_INVALID ((CUdevice) - 2)

typedef enum cl_event_flags_enum {
  NVCL_EVENT_SCHED_AUTO = 0x0,
  NVCL_EVENT_SCHED_SPIN = 0x1,
  NVCL_EVENT_SCHED_YIELD = 0x2,
  NVCL_EVENT_SCHED_BLOCKING_SYNC = 0x4,
} cl_event_flags;

typedef enum CUfunc_cache_enum {
  CU_FUNC_CACHE_PREFER_NONE = 0,
  CU_FUNC_CACHE_PREFER_SHARED = 1,
  CU_FUNC_CACHE_PREFER_L1 = 2,
  CU_FUNC_CACHE_PREFER_EQUAL = 3,
} CUfunc_cache;

typedef enum CUsharedconfig_enum {
  CU_SHARED_MEM_CONFIG_DEFAULT_BANK_SIZE = 0,
  CU_SHARED_MEM_CONFIG_FOUR_BYTE_BANK_SIZE = 1,
  CU_SHARED_MEM_CONFIG_EIGHT_BYTE_BANK_SIZE = 2,
} CUsharedconfig;

typedef enum CUlimit_enum {
  CU_LIMIT_STACK_SIZE = 0,
  CU_LIMIT_PRINTF_FIFO_SIZE = 1,
  CU_LIMIT_MALLOC_HEAP_SIZE = 2,
  CU_LIMIT_DEV_RUNTIME_SYNC_DEPTH = 3,
  CU_LIMIT_DEV_RUNTIME_PENDING_LAUNCH_COUNT = 4,
  CU_LIMIT_MAX_L2_FETCH_GRANULARITY = 5,
  CU_LIMIT_PERSISTING_L2_CACHE_SIZE = 6,
  CU_LIMIT_SHMEM_SIZE = 7,
  CU_LIMIT_CIG_ENABLED = 8,
  CU_LIMIT_CIG_SHMEM_FALLBACK_ENABLED = 9,
  CU_LIMIT_MAX = 10,
} CUlimit;

typedef enum CUdevice_P2PAttribute_enum {
  CU_DEVICE_P2P_ATTRIBUTE_PERFORMANCE_RANK = 1,
  CU_DEVICE_P2P_ATTRIBUTE_ACCESS_SUPPORTED = 2,
  CU_DEVICE_P2P_ATTRIBUTE_NATIVE_ATOMIC_SUPPORTED = 3,
  CU_DEVICE_P2P_ATTRIBUTE_ACCESS_ACCESS_SUPPORTED = 4,
  CU_DEVICE_P2P_ATTRIBUTE_CUDA_ARRAY_ACCESS_SUPPORTED = 4,
  CU_DEVICE_P2P_ATTRIBUTE_ONLY_PARTIAL_NATIVE_ATOMIC_SUPPORTED = 5,
} CUdevice_P2PAttribute;

typedef struct CUoffset3D_st {
  size_t x, y, z;
} CUoffset3D_v1;
typedef CUoffset3D_v1 CUoffset3D;

typedef struct CUextent3D_st {
  size_t width, height, depth;
} CUextent3D_v1;
typedef CUextent3D_v1 CUextent3D;

typedef enum CUoutput_mode_enum {
  CU_OUT_KEY_VALUE_PAIR = 0,
  CU_OUT_CSV = 1,
} CUoutput_mode;

__HIPSPV_API CUresult cuDeviceCanAccessPeer(int *canAccess, CUdevice device, CUdevice peer);
__HIPSPV_API CUresult cuDeviceComputeCapability(int *major, int *minor, CUdevice device);
__HIPSPV_API CUresult cuDeviceGet(CUdevice *device, int ordinal);
__HIPSPV_API CUresult cuDeviceGetAttribute(int *value, CUdevice_attribute attribute, CUdevice device);
__HIPSPV_API CUresult cuDeviceGetByPCIBusId(CUdevice *device, const char *busId);
__HIPSPV_API CUresult cuDeviceGetCount(int *count);
__HIPSPV_API CUresult cuDeviceGetName(char *name, int capacity, CUdevice device);
__HIPSPV_API CUresult cuDeviceGetP2PAttribute(int *value, CUdevice_P2PAttribute attribute, CUdevice srcDevice,
                                              CUdevice dstDevice);
__HIPSPV_API CUresult cuDeviceGetPCIBusId(char *busId, int capacity, CUdevice device);
__HIPSPV_API CUresult cuDeviceGetUuid(CUuuid *uuid, CUdevice device);
__HIPSPV_API CUresult cuDeviceGetUuid_v2(CUuuid *uuid, CUdevice device);
__HIPSPV_API CUresult cuDeviceTotalMem_v2(size_t *bytes, CUdevice device);
__HIPSPV_API CUresult cuDriverGetVersion(int *version);
__HIPSPV_API CUresult cuInit(unsigned flags);
