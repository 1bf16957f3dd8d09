// Contexts. In HIP a context is one more name for a device.
#pragma once

#include "devices.h"

__HIPSPV_DEPRECATED_API hipError_t hipCtxCreate(hipCtx_t *context, unsigned flags, hipDevice_t device);
__HIPSPV_DEPRECATED_API hipError_t hipCtxDestroy(hipCtx_t context);
__HIPSPV_DEPRECATED_API hipError_t hipCtxPushCurrent(hipCtx_t context);
__HIPSPV_DEPRECATED_API hipError_t hipCtxPopCurrent(hipCtx_t *context);
__HIPSPV_DEPRECATED_API hipError_t hipCtxGetCurrent(hipCtx_t *context);
__HIPSPV_DEPRECATED_API hipError_t hipCtxSetCurrent(hipCtx_t context);
__HIPSPV_DEPRECATED_API hipError_t hipCtxGetDevice(hipDevice_t *device);
__HIPSPV_DEPRECATED_API hipError_t hipCtxGetApiVersion(hipCtx_t context, unsigned *version);
__HIPSPV_DEPRECATED_API hipError_t hipCtxGetFlags(unsigned *flags);
__HIPSPV_DEPRECATED_API hipError_t hipCtxGetCacheConfig(hipFuncCache_t *config);
__HIPSPV_DEPRECATED_API hipError_t hipCtxSetCacheConfig(hipFuncCache_t config);
__HIPSPV_DEPRECATED_API hipError_t hipCtxGetSharedMemConfig(hipSharedMemConfig *config);
__HIPSPV_DEPRECATED_API hipError_t hipCtxSetSharedMemConfig(hipSharedMemConfig config);
__HIPSPV_DEPRECATED_API hipError_t hipCtxSynchronize(void);
__HIPSPV_DEPRECATED_API hipError_t hipCtxEnablePeerAccess(hipCtx_t peer, unsigned flags);
__HIPSPV_DEPRECATED_API hipError_t hipCtxDisablePeerAccess(hipCtx_t peer);

__HIPSPV_DEPRECATED_API hipError_t hipDevicePrimaryCtxRetain(hipCtx_t *context, hipDevice_t device);
__HIPSPV_DEPRECATED_API hipError_t hipDevicePrimaryCtxRelease(hipDevice_t device);
__HIPSPV_DEPRECATED_API hipError_t hipDevicePrimaryCtxReset(hipDevice_t device);
__HIPSPV_DEPRECATED_API hipError_t hipDevicePrimaryCtxGetState(hipDevice_t device, unsigned *flags, int *active);
__HIPSPV_DEPRECATED_API hipError_t hipDevicePrimaryCtxSetFlags(hipDevice_t device, unsigned flags);
