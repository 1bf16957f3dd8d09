// Occupancy from descriptions of a device and a kernel, by the rules of NVIDIA's GPUs, with no call to the runtime.
// Wishes for a smaller share of shared memory, barriers and partitioned caching change nothing.
#pragma once

#include <hip/detail/host_defines.h>

#include <limits.h>
#include <stddef.h>

#define __HIPSPV_OCCUPANCY static inline __host__ __device__

typedef enum cudaOccError_enum {
  CUDA_OCC_SUCCESS,
  CUDA_OCC_ERROR_INVALID_INPUT,
  CUDA_OCC_ERROR_UNKNOWN_DEVICE
} cudaOccError;

typedef enum cudaOccPartitionedGCConfig_enum {
  PARTITIONED_GC_OFF,
  PARTITIONED_GC_ON,
  PARTITIONED_GC_ON_STRICT
} cudaOccPartitionedGCConfig;

typedef enum cudaOccFuncShmemConfig_enum { FUNC_SHMEM_LIMIT_DEFAULT, FUNC_SHMEM_LIMIT_OPTIN } cudaOccFuncShmemConfig;

typedef enum cudaOccCacheConfig_enum {
  CACHE_PREFER_NONE,
  CACHE_PREFER_SHARED,
  CACHE_PREFER_L1,
  CACHE_PREFER_EQUAL
} cudaOccCacheConfig;

typedef enum cudaOccCarveoutConfig_enum {
  SHAREDMEM_CARVEOUT_DEFAULT = -1,
  SHAREDMEM_CARVEOUT_MAX_L1 = 0,
  SHAREDMEM_CARVEOUT_HALF = 50,
  SHAREDMEM_CARVEOUT_MAX_SHARED = 100
} cudaOccCarveoutConfig;

typedef enum cudaOccLimitingFactor_enum {
  OCC_LIMIT_WARPS = 1,
  OCC_LIMIT_REGISTERS = 2,
  OCC_LIMIT_SHARED_MEMORY = 4,
  OCC_LIMIT_BLOCKS = 8,
  OCC_LIMIT_BARRIERS = 16,
  OCC_LIMIT_VIRTUAL_RESOURCES = 32
} cudaOccLimitingFactor;

typedef struct cudaOccDeviceProp {
  int computeMajor, computeMinor, maxThreadsPerBlock, maxThreadsPerMultiprocessor;
  int regsPerBlock, regsPerMultiprocessor, warpSize;
  size_t sharedMemPerBlock, sharedMemPerMultiprocessor;
  int numSms;
  size_t sharedMemPerBlockOptin, reservedSharedMemPerBlock;
#ifdef __cplusplus
  __host__ __device__ cudaOccDeviceProp() { __builtin_memset(static_cast<void *>(this), 0, sizeof *this); }
  template <class Properties>
  __host__ __device__ cudaOccDeviceProp(const Properties &it) {
    computeMajor = it.major, computeMinor = it.minor, warpSize = it.warpSize, numSms = it.multiProcessorCount;
    maxThreadsPerBlock = it.maxThreadsPerBlock, maxThreadsPerMultiprocessor = it.maxThreadsPerMultiProcessor;
    regsPerBlock = it.regsPerBlock, regsPerMultiprocessor = it.regsPerMultiprocessor;
    sharedMemPerBlock = it.sharedMemPerBlock, sharedMemPerMultiprocessor = it.sharedMemPerMultiprocessor;
    sharedMemPerBlockOptin = it.sharedMemPerBlockOptin, reservedSharedMemPerBlock = it.reservedSharedMemPerBlock;
  }
#endif
} cudaOccDeviceProp;

typedef struct cudaOccFuncAttributes {
  int maxThreadsPerBlock, numRegs;
  size_t sharedSizeBytes;
  cudaOccPartitionedGCConfig partitionedGCConfig;
  cudaOccFuncShmemConfig shmemLimitConfig;
  size_t maxDynamicSharedSizeBytes;
  int numBlockBarriers, virtualResourceCount;
#ifdef __cplusplus
  __host__ __device__ cudaOccFuncAttributes() { __builtin_memset(static_cast<void *>(this), 0, sizeof *this); }
  template <class Attributes>
  __host__ __device__ cudaOccFuncAttributes(const Attributes &it) : cudaOccFuncAttributes() {
    maxThreadsPerBlock = it.maxThreadsPerBlock, numRegs = it.numRegs, numBlockBarriers = 1;
    sharedSizeBytes = it.sharedSizeBytes, maxDynamicSharedSizeBytes = it.maxDynamicSharedSizeBytes;
    shmemLimitConfig = FUNC_SHMEM_LIMIT_OPTIN;
  }
#endif
} cudaOccFuncAttributes;

typedef struct cudaOccDeviceState {
  cudaOccCacheConfig cacheConfig;
  int carveoutConfig;
#ifdef __cplusplus
  __host__ __device__ cudaOccDeviceState() { cacheConfig = CACHE_PREFER_NONE, carveoutConfig = -1; }
#endif
} cudaOccDeviceState;

typedef struct cudaOccResult {
  int activeBlocksPerMultiprocessor;
  unsigned limitingFactors;
  int blockLimitRegs, blockLimitSharedMem, blockLimitWarps, blockLimitBlocks, blockLimitBarriers, blockLimitVirtual;
  int allocatedRegistersPerBlock;
  size_t allocatedSharedMemPerBlock;
  cudaOccPartitionedGCConfig partitionedGCConfig;
} cudaOccResult;

__HIPSPV_OCCUPANCY size_t __hipspv_round_up(size_t size, size_t unit) { return (size + unit - 1) / unit * unit; }

__HIPSPV_OCCUPANCY int __hipspv_resident_blocks(int major, int minor) {
  if ((major == 8 && minor == 9) || major > 10) return 24;
  return (major == 7 && minor >= 5) || (major == 8 && minor > 0) ? 16 : 32;
}

// A multiprocessor deals its registers to four schedulers, and each to its warps in units of 256.
__HIPSPV_OCCUPANCY int __hipspv_blocks_by_registers(const cudaOccDeviceProp *device, int perWarp, int warps) {
  if (!perWarp) return INT_MAX;
  if (perWarp > 256 * device->warpSize || perWarp * (int)__hipspv_round_up(warps, 4) > device->regsPerBlock) return 0;
  return device->regsPerMultiprocessor / 4 / perWarp * 4 / warps;
}

__HIPSPV_OCCUPANCY size_t __hipspv_most_dynamic_shared(const cudaOccDeviceProp *device,
                                                       const cudaOccFuncAttributes *kernel) {
  const int hasAsked = kernel->shmemLimitConfig == FUNC_SHMEM_LIMIT_OPTIN;
  const size_t all = hasAsked ? device->sharedMemPerBlockOptin : device->sharedMemPerBlock;
  const size_t left = all > kernel->sharedSizeBytes ? all - kernel->sharedSizeBytes : 0;
  return hasAsked && kernel->maxDynamicSharedSizeBytes < left ? kernel->maxDynamicSharedSizeBytes : left;
}

__HIPSPV_OCCUPANCY cudaOccError cudaOccMaxActiveBlocksPerMultiprocessor(cudaOccResult *result,
                                                                        const cudaOccDeviceProp *device,
                                                                        const cudaOccFuncAttributes *kernel,
                                                                        const cudaOccDeviceState *state, int threads,
                                                                        size_t dynamicShared) {
  if (!result || !device || !kernel || !state || threads <= 0 || device->warpSize <= 0 || kernel->numRegs < 0)
    return CUDA_OCC_ERROR_INVALID_INPUT;
  const int warps = (threads - 1) / device->warpSize + 1;
  const int registers = (int)__hipspv_round_up(kernel->numRegs * device->warpSize, 256);
  const size_t asked = kernel->sharedSizeBytes + dynamicShared + device->reservedSharedMemPerBlock;
  const size_t shared = __hipspv_round_up(asked, device->computeMajor < 8 ? 256 : 128);
  const int bySharedMemory = shared ? (int)(device->sharedMemPerMultiprocessor / shared) : INT_MAX;
  const int byWarps = device->maxThreadsPerMultiprocessor / device->warpSize / warps;

  result->blockLimitWarps = threads > device->maxThreadsPerBlock ? 0 : byWarps;
  result->blockLimitRegs = __hipspv_blocks_by_registers(device, registers, warps);
  result->blockLimitSharedMem = dynamicShared > __hipspv_most_dynamic_shared(device, kernel) ? 0 : bySharedMemory;
  result->blockLimitBlocks = __hipspv_resident_blocks(device->computeMajor, device->computeMinor);
  result->blockLimitBarriers = result->blockLimitVirtual = INT_MAX;
  result->allocatedRegistersPerBlock = registers * warps;
  result->allocatedSharedMemPerBlock = shared;
  result->partitionedGCConfig = PARTITIONED_GC_OFF;

  // In the order of the factors' bits.
  const int limits[] = {result->blockLimitWarps, result->blockLimitRegs, result->blockLimitSharedMem,
                        result->blockLimitBlocks};
  int least = INT_MAX;
  for (int i = 0; i < 4; i++) {
    if (limits[i] < least) least = limits[i], result->limitingFactors = 0;
    if (limits[i] == least && least != INT_MAX) result->limitingFactors |= 1u << i;
  }
  result->activeBlocksPerMultiprocessor = least;
  return CUDA_OCC_SUCCESS;
}

// The body of the functions that try each block, the largest first. `sharedBytes` is an expression of `threads`.
#define __HIPSPV_BEST_BLOCK(sharedBytes)                                                                            \
  if (!grid || !block || !device || !kernel || device->warpSize <= 0) return CUDA_OCC_ERROR_INVALID_INPUT;          \
  const int most = kernel->maxThreadsPerBlock < device->maxThreadsPerBlock ? kernel->maxThreadsPerBlock             \
                                                                           : device->maxThreadsPerBlock;            \
  int best = *grid = *block = 0;                                                                                    \
  for (int threads = most; threads > 0; threads = (threads - 1) / device->warpSize * device->warpSize) {            \
    cudaOccResult it;                                                                                               \
    cudaOccError error = cudaOccMaxActiveBlocksPerMultiprocessor(&it, device, kernel, state, threads, sharedBytes); \
    if (error) return error;                                                                                        \
    if (threads * it.activeBlocksPerMultiprocessor <= best) continue;                                               \
    best = threads * it.activeBlocksPerMultiprocessor;                                                              \
    *block = threads, *grid = it.activeBlocksPerMultiprocessor * device->numSms;                                    \
  }                                                                                                                 \
  return CUDA_OCC_SUCCESS;

__HIPSPV_OCCUPANCY cudaOccError cudaOccMaxPotentialOccupancyBlockSize(
    int *grid, int *block, const cudaOccDeviceProp *device, const cudaOccFuncAttributes *kernel,
    const cudaOccDeviceState *state, size_t (*sharedFor)(int),
    size_t dynamicShared){__HIPSPV_BEST_BLOCK(sharedFor ? sharedFor(threads) : dynamicShared)}

__HIPSPV_OCCUPANCY cudaOccError
    cudaOccAvailableDynamicSMemPerBlock(size_t *dynamicShared, const cudaOccDeviceProp *device,
                                        const cudaOccFuncAttributes *kernel, const cudaOccDeviceState *state,
                                        int blocks, int threads) {
  cudaOccResult it;
  const cudaOccError error = cudaOccMaxActiveBlocksPerMultiprocessor(&it, device, kernel, state, threads, 0);
  if (error) return error;
  if (!dynamicShared || blocks <= 0 || blocks > it.activeBlocksPerMultiprocessor) return CUDA_OCC_ERROR_INVALID_INPUT;
  const size_t unit = device->computeMajor < 8 ? 256 : 128, allowed = __hipspv_most_dynamic_shared(device, kernel);
  const size_t most = allowed < kernel->maxDynamicSharedSizeBytes ? allowed : kernel->maxDynamicSharedSizeBytes;
  const size_t share = device->sharedMemPerMultiprocessor / blocks / unit * unit;
  const size_t left = share - kernel->sharedSizeBytes;
  *dynamicShared = left < most ? left : most;
  return CUDA_OCC_SUCCESS;
}

#ifdef __cplusplus
__HIPSPV_OCCUPANCY cudaOccError cudaOccMaxPotentialOccupancyBlockSize(int *grid, int *block,
                                                                      const cudaOccDeviceProp *device,
                                                                      const cudaOccFuncAttributes *kernel,
                                                                      const cudaOccDeviceState *state,
                                                                      size_t dynamicShared = 0) {
  return cudaOccMaxPotentialOccupancyBlockSize(grid, block, device, kernel, state, NULL, dynamicShared);
}

template <class Function>
__HIPSPV_OCCUPANCY cudaOccError cudaOccMaxPotentialOccupancyBlockSizeVariableSMem(int *grid, int *block,
                                                                                  const cudaOccDeviceProp *device,
                                                                                  const cudaOccFuncAttributes *kernel,
                                                                                  const cudaOccDeviceState *state,
                                                                                  Function sharedFor) {
  __HIPSPV_BEST_BLOCK(sharedFor(threads))
}
#endif

#undef __HIPSPV_BEST_BLOCK
#undef __HIPSPV_OCCUPANCY
