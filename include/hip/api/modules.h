// Loading code objects, as `hipspv-cc --genco` and hiprtc make them; finding API functions by name.
#pragma once

#include "../linker_types.h"
#include "errors.h"

typedef struct ihipLibrary_t *hipLibrary_t;
typedef struct ihipKernel_t *hipKernel_t;
typedef struct ihipLinkState_t *hipLinkState_t;

#define hipEnableDefault 0x0
#define hipEnableLegacyStream 0x1
#define hipEnablePerThreadDefaultStream 0x2

typedef enum hipDriverProcAddressQueryResult {
  HIP_GET_PROC_ADDRESS_SUCCESS = 0,
  HIP_GET_PROC_ADDRESS_SYMBOL_NOT_FOUND = 1,
  HIP_GET_PROC_ADDRESS_VERSION_NOT_SUFFICIENT = 2,
} hipDriverProcAddressQueryResult;

typedef enum hipDriverEntryPointQueryResult {
  hipDriverEntryPointSuccess = 0,
  hipDriverEntryPointSymbolNotFound = 1,
  hipDriverEntryPointVersionNotSufficent = 2,
} hipDriverEntryPointQueryResult;

__HIPSPV_API hipError_t hipModuleLoad(hipModule_t *module, const char *path);
__HIPSPV_API hipError_t hipModuleLoadData(hipModule_t *module, const void *image);
__HIPSPV_API hipError_t hipModuleLoadDataEx(hipModule_t *module, const void *image, unsigned optionCount,
                                            hipJitOption *options, void **optionValues);
__HIPSPV_API hipError_t hipModuleLoadFatBinary(hipModule_t *module, const void *image);
__HIPSPV_API hipError_t hipModuleUnload(hipModule_t module);
__HIPSPV_API hipError_t hipModuleGetFunction(hipFunction_t *function, hipModule_t module, const char *name);
__HIPSPV_API hipError_t hipModuleGetFunctionCount(unsigned *count, hipModule_t module);
__HIPSPV_API hipError_t hipModuleGetGlobal(hipDeviceptr_t *pointer, size_t *bytes, hipModule_t module,
                                           const char *name);

__HIPSPV_API hipError_t hipLibraryLoadFromFile(hipLibrary_t *library, const char *path, hipJitOption *jitOptions,
                                               void **jitValues, unsigned jitCount, hipLibraryOption *options,
                                               void **optionValues, unsigned optionCount);
__HIPSPV_API hipError_t hipLibraryLoadData(hipLibrary_t *library, const void *image, hipJitOption *jitOptions,
                                           void **jitValues, unsigned jitCount, hipLibraryOption *options,
                                           void **optionValues, unsigned optionCount);
__HIPSPV_API hipError_t hipLibraryUnload(hipLibrary_t library);
__HIPSPV_API hipError_t hipLibraryGetKernel(hipKernel_t *kernel, hipLibrary_t library, const char *name);
__HIPSPV_API hipError_t hipLibraryGetKernelCount(unsigned *count, hipLibrary_t library);

__HIPSPV_API hipError_t hipLinkCreate(unsigned optionCount, hipJitOption *options, void **optionValues,
                                      hipLinkState_t *state);
__HIPSPV_API hipError_t hipLinkAddData(hipLinkState_t state, hipJitInputType type, void *data, size_t bytes,
                                       const char *name, unsigned optionCount, hipJitOption *options,
                                       void **optionValues);
__HIPSPV_API hipError_t hipLinkAddFile(hipLinkState_t state, hipJitInputType type, const char *path,
                                       unsigned optionCount, hipJitOption *options, void **optionValues);
__HIPSPV_API hipError_t hipLinkComplete(hipLinkState_t state, void **image, size_t *bytes);
__HIPSPV_API hipError_t hipLinkDestroy(hipLinkState_t state);

__HIPSPV_API hipError_t hipGetProcAddress(const char *name, void **function, int hipVersion, uint64_t flags,
                                          hipDriverProcAddressQueryResult *result);
__HIPSPV_API hipError_t hipGetDriverEntryPoint(const char *name, void **function, unsigned long long flags,
                                               hipDriverEntryPointQueryResult *result);
