// Contexts. Each device has one, so a context is one more name for a device.
#pragma once

#include "devices.h"

typedef enum CUctx_flags_enum {
  CU_CTX_SCHED_AUTO = 0,
  CU_CTX_SCHED_SPIN = 1,
  CU_CTX_SCHED_YIELD = 2,
  CU_CTX_SCHED_BLOCKING_SYNC = 4,
  CU_CTX_BLOCKING_SYNC = 4,
  CU_CTX_SCHED_MASK = 7,
  CU_CTX_MAP_HOST = 8,
  CU_CTX_LMEM_RESIZE_TO_MAX = 16,
  CU_CTX_COREDUMP_ENABLE = 32,
  CU_CTX_USER_COREDUMP_ENABLE = 64,
  CU_CTX_SYNC_MEMOPS = 128,
  CU_CTX_FLAGS_MASK = 255,
} CUctx_flags;

typedef enum CUexecAffinityType_enum {
  CU_EXEC_AFFINITY_TYPE_SM_COUNT = 0,
  CU_EXEC_AFFINITY_TYPE_MAX = 1,
} CUexecAffinityType;

typedef struct CUexecAffinitySmCount_st {
  unsigned val;
} CUexecAffinitySmCount_v1;
typedef CUexecAffinitySmCount_v1 CUexecAffinitySmCount;

typedef struct CUexecAffinityParam_st {
  CUexecAffinityType type;
  union {
    CUexecAffinitySmCount smCount;
  } param;
} CUexecAffinityParam_v1;
typedef CUexecAffinityParam_v1 CUexecAffinityParam;

typedef enum CUcigDataType_enum {
  CIG_DATA_TYPE_D3D12_COMMAND_QUEUE = 1,
  CIG_DATA_TYPE_NV_BLOB = 2,
} CUcigDataType;

typedef struct CUctxCigParam_st {
  CUcigDataType sharedDataType;
  void *sharedData;
} CUctxCigParam;

typedef struct CUctxCreateParams_st {
  CUexecAffinityParam *execAffinityParams;
  int numExecAffinityParams;
  CUctxCigParam *cigParams;
} CUctxCreateParams;

__HIPSPV_API CUresult cuCtxCreate_v2(CUcontext *context, unsigned flags, CUdevice device);
__HIPSPV_API CUresult cuCtxCreate_v3(CUcontext *context, CUexecAffinityParam *affinities, int count, unsigned flags,
                                     CUdevice device);
__HIPSPV_API CUresult cuCtxCreate_v4(CUcontext *context, CUctxCreateParams *params, unsigned flags, CUdevice device);
__HIPSPV_API CUresult cuCtxDestroy_v2(CUcontext context);
__HIPSPV_API CUresult cuCtxDisablePeerAccess(CUcontext peer);
__HIPSPV_API CUresult cuCtxEnablePeerAccess(CUcontext peer, unsigned flags);
__HIPSPV_API CUresult cuCtxGetApiVersion(CUcontext context, unsigned *version);
__HIPSPV_API CUresult cuCtxGetCacheConfig(CUfunc_cache *config);
__HIPSPV_API CUresult cuCtxGetCurrent(CUcontext *context);
__HIPSPV_API CUresult cuCtxGetDevice(CUdevice *device);
__HIPSPV_API CUresult cuCtxGetDevice_v2(CUdevice *device, CUcontext context);
__HIPSPV_API CUresult cuCtxGetFlags(unsigned *flags);
__HIPSPV_API CUresult cuCtxGetId(CUcontext context, unsigned long long *id);
__HIPSPV_API CUresult cuCtxGetLimit(size_t *value, CUlimit limit);
__HIPSPV_API CUresult cuCtxGetSharedMemConfig(CUsharedconfig *config);
__HIPSPV_API CUresult cuCtxGetStreamPriorityRange(int *least, int *greatest);
__HIPSPV_API CUresult cuCtxPopCurrent_v2(CUcontext *context);
__HIPSPV_API CUresult cuCtxPushCurrent_v2(CUcontext context);
__HIPSPV_API CUresult cuCtxResetPersistingL2Cache(void);
__HIPSPV_API CUresult cuCtxSetCacheConfig(CUfunc_cache config);
__HIPSPV_API CUresult cuCtxSetCurrent(CUcontext context);
__HIPSPV_API CUresult cuCtxSetFlags(unsigned flags);
__HIPSPV_API CUresult cuCtxSetLimit(CUlimit limit, size_t value);
__HIPSPV_API CUresult cuCtxSetSharedMemConfig(CUsharedconfig config);
__HIPSPV_API CUresult cuCtxSynchronize(void);
__HIPSPV_API CUresult cuCtxSynchronize_v2(CUcontext context);
__HIPSPV_API CUresult cuDevicePrimaryCtxGetState(CUdevice device, unsigned *flags, int *active);
__HIPSPV_API CUresult cuDevicePrimaryCtxRelease_v2(CUdevice device);
__HIPSPV_API CUresult cuDevicePrimaryCtxReset_v2(CUdevice device);
__HIPSPV_API CUresult cuDevicePrimaryCtxRetain(CUcontext *context, CUdevice device);
__HIPSPV_API CUresult cuDevicePrimaryCtxSetFlags_v2(CUdevice device, unsigned flags);
