// Launching kernels, their attributes, and occupancy.
#pragma once

#include "devices.h"
#include "launch_attributes.h"

// The keys of `extra`, which passes all arguments packed in one buffer.
#define HIP_LAUNCH_PARAM_BUFFER_POINTER ((void *)1)
#define HIP_LAUNCH_PARAM_BUFFER_SIZE ((void *)2)
#define HIP_LAUNCH_PARAM_END ((void *)3)

#define hipExtAnyOrderLaunch 0x1
#define hipCooperativeLaunchMultiDeviceNoPreSync 0x1
#define hipCooperativeLaunchMultiDeviceNoPostSync 0x2
#define hipOccupancyDefault 0x0
#define hipOccupancyDisableCachingOverride 0x1

typedef enum hipFuncAttribute {
  hipFuncAttributeMaxDynamicSharedMemorySize = 8,
  hipFuncAttributePreferredSharedMemoryCarveout = 9,
  hipFuncAttributeMax,
} hipFuncAttribute;

typedef enum hipFunction_attribute {
  HIP_FUNC_ATTRIBUTE_MAX_THREADS_PER_BLOCK,
  HIP_FUNC_ATTRIBUTE_SHARED_SIZE_BYTES,
  HIP_FUNC_ATTRIBUTE_CONST_SIZE_BYTES,
  HIP_FUNC_ATTRIBUTE_LOCAL_SIZE_BYTES,
  HIP_FUNC_ATTRIBUTE_NUM_REGS,
  HIP_FUNC_ATTRIBUTE_PTX_VERSION,
  HIP_FUNC_ATTRIBUTE_BINARY_VERSION,
  HIP_FUNC_ATTRIBUTE_CACHE_MODE_CA,
  HIP_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES,
  HIP_FUNC_ATTRIBUTE_PREFERRED_SHARED_MEMORY_CARVEOUT,
  HIP_FUNC_ATTRIBUTE_MAX,
} hipFunction_attribute;

typedef struct hipFuncAttributes {
  int binaryVersion, cacheModeCA;
  size_t constSizeBytes, localSizeBytes;
  int maxDynamicSharedSizeBytes, maxThreadsPerBlock, numRegs, preferredShmemCarveout, ptxVersion;
  size_t sharedSizeBytes;
} hipFuncAttributes;

typedef struct hipLaunchConfig_st {
  dim3 gridDim, blockDim;
  size_t dynamicSmemBytes;
  hipStream_t stream;
  hipLaunchAttribute *attrs;
  unsigned numAttrs;
} hipLaunchConfig_t;

typedef struct HIP_LAUNCH_CONFIG_st {
  unsigned gridDimX, gridDimY, gridDimZ;
  unsigned blockDimX, blockDimY, blockDimZ;
  unsigned sharedMemBytes;
  hipStream_t hStream;
  hipLaunchAttribute *attrs;
  unsigned numAttrs;
} HIP_LAUNCH_CONFIG;

typedef struct hipLaunchParams_t {
  void *func;
  dim3 gridDim, blockDim;
  void **args;
  size_t sharedMem;
  hipStream_t stream;
} hipLaunchParams;

typedef struct hipFunctionLaunchParams_t {
  hipFunction_t function;
  unsigned gridDimX, gridDimY, gridDimZ;
  unsigned blockDimX, blockDimY, blockDimZ;
  unsigned sharedMemBytes;
  hipStream_t hStream;
  void **kernelParams;
} hipFunctionLaunchParams;

// clang turns kernel<<<...>>>(...) into these three calls.
__HIPSPV_API hipError_t __hipPushCallConfiguration(dim3 grid, dim3 block, size_t sharedBytes __HIPSPV_DEFAULT(0),
                                                   hipStream_t stream __HIPSPV_DEFAULT(0));
__HIPSPV_API hipError_t __hipPopCallConfiguration(dim3 *grid, dim3 *block, size_t *sharedBytes, hipStream_t *stream);
__HIPSPV_API hipError_t hipLaunchKernel(const void *kernel, dim3 grid, dim3 block, void **arguments,
                                        size_t sharedBytes __HIPSPV_DEFAULT(0), hipStream_t stream __HIPSPV_DEFAULT(0));

__HIPSPV_API hipError_t hipLaunchKernelExC(const hipLaunchConfig_t *config, const void *kernel, void **arguments);
__HIPSPV_API hipError_t hipExtLaunchKernel(const void *kernel, dim3 grid, dim3 block, void **arguments,
                                           size_t sharedBytes, hipStream_t stream, hipEvent_t start, hipEvent_t stop,
                                           int flags);
__HIPSPV_API hipError_t hipExtLaunchMultiKernelMultiDevice(hipLaunchParams *launches, int count, unsigned flags);
__HIPSPV_API hipError_t hipLaunchCooperativeKernel(const void *kernel, dim3 grid, dim3 block, void **arguments,
                                                   unsigned sharedBytes, hipStream_t stream);
__HIPSPV_API hipError_t hipLaunchCooperativeKernelMultiDevice(hipLaunchParams *launches, int count, unsigned flags);

__HIPSPV_API hipError_t hipConfigureCall(dim3 grid, dim3 block, size_t sharedBytes __HIPSPV_DEFAULT(0),
                                         hipStream_t stream __HIPSPV_DEFAULT(0));
__HIPSPV_API hipError_t hipSetupArgument(const void *argument, size_t bytes, size_t offset);
__HIPSPV_API hipError_t hipLaunchByPtr(const void *kernel);

__HIPSPV_API hipError_t hipModuleLaunchKernel(hipFunction_t function, unsigned gridX, unsigned gridY, unsigned gridZ,
                                              unsigned blockX, unsigned blockY, unsigned blockZ, unsigned sharedBytes,
                                              hipStream_t stream, void **arguments, void **extra);
__HIPSPV_API hipError_t hipModuleLaunchCooperativeKernel(hipFunction_t function, unsigned gridX, unsigned gridY,
                                                         unsigned gridZ, unsigned blockX, unsigned blockY,
                                                         unsigned blockZ, unsigned sharedBytes, hipStream_t stream,
                                                         void **arguments);
__HIPSPV_API hipError_t hipModuleLaunchCooperativeKernelMultiDevice(hipFunctionLaunchParams *launches, unsigned count,
                                                                    unsigned flags);
__HIPSPV_API hipError_t hipDrvLaunchKernelEx(const HIP_LAUNCH_CONFIG *config, hipFunction_t function, void **arguments,
                                             void **extra);

// These two measure the grid in threads, not blocks.
__HIPSPV_API hipError_t hipExtModuleLaunchKernel(hipFunction_t function, uint32_t threadsX, uint32_t threadsY,
                                                 uint32_t threadsZ, uint32_t blockX, uint32_t blockY, uint32_t blockZ,
                                                 size_t sharedBytes, hipStream_t stream, void **arguments, void **extra,
                                                 hipEvent_t start __HIPSPV_DEFAULT(0),
                                                 hipEvent_t stop __HIPSPV_DEFAULT(0),
                                                 uint32_t flags __HIPSPV_DEFAULT(0));
__HIPSPV_DEPRECATED_API hipError_t hipHccModuleLaunchKernel(hipFunction_t function, uint32_t threadsX,
                                                            uint32_t threadsY, uint32_t threadsZ, uint32_t blockX,
                                                            uint32_t blockY, uint32_t blockZ, size_t sharedBytes,
                                                            hipStream_t stream, void **arguments, void **extra,
                                                            hipEvent_t start __HIPSPV_DEFAULT(0),
                                                            hipEvent_t stop __HIPSPV_DEFAULT(0));

__HIPSPV_API hipError_t hipGetFuncBySymbol(hipFunction_t *function, const void *kernel);
__HIPSPV_API hipError_t hipFuncGetAttributes(hipFuncAttributes *attributes, const void *kernel);
__HIPSPV_API hipError_t hipFuncGetAttribute(int *value, hipFunction_attribute attribute, hipFunction_t function);
__HIPSPV_API hipError_t hipFuncSetAttribute(const void *kernel, hipFuncAttribute attribute, int value);
__HIPSPV_API hipError_t hipFuncSetCacheConfig(const void *kernel, hipFuncCache_t config);
__HIPSPV_API hipError_t hipFuncSetSharedMemConfig(const void *kernel, hipSharedMemConfig config);
__HIPSPV_API const char *hipKernelNameRef(hipFunction_t function);
__HIPSPV_API const char *hipKernelNameRefByPtr(const void *kernel, hipStream_t stream);

__HIPSPV_API hipError_t hipOccupancyMaxActiveBlocksPerMultiprocessor(int *blocks, const void *kernel, int blockSize,
                                                                     size_t sharedBytes);
__HIPSPV_API hipError_t hipOccupancyMaxActiveBlocksPerMultiprocessorWithFlags(
    int *blocks, const void *kernel, int blockSize, size_t sharedBytes,
    unsigned flags __HIPSPV_DEFAULT(hipOccupancyDefault));
__HIPSPV_API hipError_t hipOccupancyMaxPotentialBlockSize(int *gridSize, int *blockSize, const void *kernel,
                                                          size_t sharedBytes, int blockSizeLimit);
__HIPSPV_API hipError_t hipModuleOccupancyMaxActiveBlocksPerMultiprocessor(int *blocks, hipFunction_t function,
                                                                           int blockSize, size_t sharedBytes);
__HIPSPV_API hipError_t hipModuleOccupancyMaxActiveBlocksPerMultiprocessorWithFlags(int *blocks, hipFunction_t function,
                                                                                    int blockSize, size_t sharedBytes,
                                                                                    unsigned flags);
__HIPSPV_API hipError_t hipModuleOccupancyMaxPotentialBlockSize(int *gridSize, int *blockSize, hipFunction_t function,
                                                                size_t sharedBytes, int blockSizeLimit);
__HIPSPV_API hipError_t hipModuleOccupancyMaxPotentialBlockSizeWithFlags(int *gridSize, int *blockSize,
                                                                         hipFunction_t function, size_t sharedBytes,
                                                                         int blockSizeLimit, unsigned flags);
