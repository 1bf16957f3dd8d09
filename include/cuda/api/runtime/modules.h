// Loading and linking code objects, as `hipspv-cc --genco` and NVRTC make them.
#pragma once

#include "errors.h"

enum cudaJitOption {
  cudaJitMaxRegisters = 0,
  cudaJitThreadsPerBlock = 1,
  cudaJitWallTime = 2,
  cudaJitInfoLogBuffer = 3,
  cudaJitInfoLogBufferSizeBytes = 4,
  cudaJitErrorLogBuffer = 5,
  cudaJitErrorLogBufferSizeBytes = 6,
  cudaJitOptimizationLevel = 7,
  cudaJitFallbackStrategy = 10,
  cudaJitGenerateDebugInfo = 11,
  cudaJitLogVerbose = 12,
  cudaJitGenerateLineInfo = 13,
  cudaJitCacheMode = 14,
  cudaJitPositionIndependentCode = 30,
  cudaJitMinCtaPerSm = 31,
  cudaJitMaxThreadsPerBlock = 32,
  cudaJitOverrideDirectiveValues = 33,
};

enum cudaLibraryOption {
  cudaLibraryHostUniversalFunctionAndDataTable = 0,
  cudaLibraryBinaryIsPreserved = 1,
};

struct cudalibraryHostUniversalFunctionAndDataTable {
  void *functionTable;
  size_t functionWindowSize;
  void *dataTable;
  size_t dataWindowSize;
};

enum cudaJit_CacheMode {
  cudaJitCacheOptionNone = 0,
  cudaJitCacheOptionCG = 1,
  cudaJitCacheOptionCA = 2,
};

enum cudaJit_Fallback {
  cudaPreferPtx = 0,
  cudaPreferBinary = 1,
};

__HIPSPV_API cudaError_t cudaLibraryEnumerateKernels(cudaKernel_t *kernels, unsigned capacity, cudaLibrary_t library);
__HIPSPV_API cudaError_t cudaLibraryGetGlobal(void **pointer, size_t *bytes, cudaLibrary_t library, const char *name);
__HIPSPV_API cudaError_t cudaLibraryGetKernel(cudaKernel_t *kernel, cudaLibrary_t library, const char *name);
__HIPSPV_API cudaError_t cudaLibraryGetKernelCount(unsigned *count, cudaLibrary_t library);
__HIPSPV_API cudaError_t cudaLibraryGetManaged(void **pointer, size_t *bytes, cudaLibrary_t library, const char *name);
__HIPSPV_API cudaError_t cudaLibraryLoadData(cudaLibrary_t *library, const void *code, enum cudaJitOption *jitOptions,
                                             void **jitOptionsValues, unsigned numJitOptions,
                                             enum cudaLibraryOption *libraryOptions, void **libraryOptionValues,
                                             unsigned numLibraryOptions);
__HIPSPV_API cudaError_t cudaLibraryLoadFromFile(cudaLibrary_t *library, const char *fileName,
                                                 enum cudaJitOption *jitOptions, void **jitOptionsValues,
                                                 unsigned numJitOptions, enum cudaLibraryOption *libraryOptions,
                                                 void **libraryOptionValues, unsigned numLibraryOptions);
__HIPSPV_API cudaError_t cudaLibraryUnload(cudaLibrary_t library);
