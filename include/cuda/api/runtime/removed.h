// Functions that CUDA 12 and 13 removed, and that older programs call.
#pragma once

#include "launches.h"
#include "textures.h"

#define cudaCooperativeLaunchMultiDeviceNoPreSync 0x1
#define cudaCooperativeLaunchMultiDeviceNoPostSync 0x2

struct cudaLaunchParams {
  void *func;
  dim3 gridDim, blockDim;
  void **args;
  size_t sharedMem;
  cudaStream_t stream;
};

__HIPSPV_API cudaError_t cudaLaunchCooperativeKernelMultiDevice(struct cudaLaunchParams *launches, unsigned count,
                                                                unsigned flags __HIPSPV_DEFAULT(0));

__HIPSPV_API cudaError_t cudaThreadExit(void);
__HIPSPV_API cudaError_t cudaThreadSynchronize(void);
__HIPSPV_API cudaError_t cudaThreadGetCacheConfig(enum cudaFuncCache *config);
__HIPSPV_API cudaError_t cudaThreadSetCacheConfig(enum cudaFuncCache config);
__HIPSPV_API cudaError_t cudaThreadGetLimit(size_t *value, enum cudaLimit limit);
__HIPSPV_API cudaError_t cudaThreadSetLimit(enum cudaLimit limit, size_t value);

__HIPSPV_API cudaError_t cudaConfigureCall(dim3 grid, dim3 block, size_t sharedBytes __HIPSPV_DEFAULT(0),
                                           cudaStream_t stream __HIPSPV_DEFAULT(0));
__HIPSPV_API cudaError_t cudaSetupArgument(const void *argument, size_t bytes, size_t offset);
__HIPSPV_API cudaError_t cudaLaunch(const void *kernel);

// cuda_runtime.h defines it, with the template `texture`.
struct textureReference;

__HIPSPV_API cudaError_t cudaGetTextureReference(const struct textureReference **reference, const void *symbol);
__HIPSPV_API cudaError_t cudaGetTextureAlignmentOffset(size_t *offset, const struct textureReference *reference);
__HIPSPV_API cudaError_t cudaBindTexture(size_t *offset, const struct textureReference *reference, const void *pointer,
                                         const struct cudaChannelFormatDesc *format,
                                         size_t bytes __HIPSPV_DEFAULT(UINT_MAX));
__HIPSPV_API cudaError_t cudaBindTexture2D(size_t *offset, const struct textureReference *reference,
                                           const void *pointer, const struct cudaChannelFormatDesc *format,
                                           size_t width, size_t height, size_t pitch);
__HIPSPV_API cudaError_t cudaBindTextureToArray(const struct textureReference *reference, cudaArray_const_t array,
                                                const struct cudaChannelFormatDesc *format);
__HIPSPV_API cudaError_t cudaBindTextureToMipmappedArray(const struct textureReference *reference,
                                                         cudaMipmappedArray_const_t mipmap,
                                                         const struct cudaChannelFormatDesc *format);
__HIPSPV_API cudaError_t cudaUnbindTexture(const struct textureReference *reference);
