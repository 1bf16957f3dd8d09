// Loading and linking code objects, as `hipspv-cc --genco` and NVRTC make them.
#pragma once

#include "errors.h"

#define CU_COMPUTE_ACCELERATED_TARGET_BASE 0x10000

#define CU_COMPUTE_FAMILY_TARGET_BASE 0x20000

typedef enum CUjit_option_enum {
  CU_JIT_MAX_REGISTERS = 0,
  CU_JIT_THREADS_PER_BLOCK = 1,
  CU_JIT_WALL_TIME = 2,
  CU_JIT_INFO_LOG_BUFFER = 3,
  CU_JIT_INFO_LOG_BUFFER_SIZE_BYTES = 4,
  CU_JIT_ERROR_LOG_BUFFER = 5,
  CU_JIT_ERROR_LOG_BUFFER_SIZE_BYTES = 6,
  CU_JIT_OPTIMIZATION_LEVEL = 7,
  CU_JIT_TARGET_FROM_CUCONTEXT = 8,
  CU_JIT_TARGET = 9,
  CU_JIT_FALLBACK_STRATEGY = 10,
  CU_JIT_GENERATE_DEBUG_INFO = 11,
  CU_JIT_LOG_VERBOSE = 12,
  CU_JIT_GENERATE_LINE_INFO = 13,
  CU_JIT_CACHE_MODE = 14,
  CU_JIT_NEW_SM3X_OPT = 15,
  CU_JIT_FAST_COMPILE = 16,
  CU_JIT_GLOBAL_SYMBOL_NAMES = 17,
  CU_JIT_GLOBAL_SYMBOL_ADDRESSES = 18,
  CU_JIT_GLOBAL_SYMBOL_COUNT = 19,
  CU_JIT_LTO = 20,
  CU_JIT_FTZ = 21,
  CU_JIT_PREC_DIV = 22,
  CU_JIT_PREC_SQRT = 23,
  CU_JIT_FMA = 24,
  CU_JIT_REFERENCED_KERNEL_NAMES = 25,
  CU_JIT_REFERENCED_KERNEL_COUNT = 26,
  CU_JIT_REFERENCED_VARIABLE_NAMES = 27,
  CU_JIT_REFERENCED_VARIABLE_COUNT = 28,
  CU_JIT_OPTIMIZE_UNUSED_DEVICE_VARIABLES = 29,
  CU_JIT_POSITION_INDEPENDENT_CODE = 30,
  CU_JIT_MIN_CTA_PER_SM = 31,
  CU_JIT_MAX_THREADS_PER_BLOCK = 32,
  CU_JIT_OVERRIDE_DIRECTIVE_VALUES = 33,
  CU_JIT_SPLIT_COMPILE = 34,
  CU_JIT_NUM_OPTIONS = 35,
} CUjit_option;

typedef enum CUjit_target_enum {
  CU_TARGET_COMPUTE_30 = 30,
  CU_TARGET_COMPUTE_32 = 32,
  CU_TARGET_COMPUTE_35 = 35,
  CU_TARGET_COMPUTE_37 = 37,
  CU_TARGET_COMPUTE_50 = 50,
  CU_TARGET_COMPUTE_52 = 52,
  CU_TARGET_COMPUTE_53 = 53,
  CU_TARGET_COMPUTE_60 = 60,
  CU_TARGET_COMPUTE_61 = 61,
  CU_TARGET_COMPUTE_62 = 62,
  CU_TARGET_COMPUTE_70 = 70,
  CU_TARGET_COMPUTE_72 = 72,
  CU_TARGET_COMPUTE_75 = 75,
  CU_TARGET_COMPUTE_80 = 80,
  CU_TARGET_COMPUTE_86 = 86,
  CU_TARGET_COMPUTE_87 = 87,
  CU_TARGET_COMPUTE_89 = 89,
  CU_TARGET_COMPUTE_90 = 90,
  CU_TARGET_COMPUTE_100 = 100,
  CU_TARGET_COMPUTE_110 = 110,
  CU_TARGET_COMPUTE_103 = 103,
  CU_TARGET_COMPUTE_120 = 120,
  CU_TARGET_COMPUTE_121 = 121,
  CU_TARGET_COMPUTE_90A = 0x1005a,
  CU_TARGET_COMPUTE_100A = 0x10064,
  CU_TARGET_COMPUTE_110A = 0x1006e,
  CU_TARGET_COMPUTE_103A = 0x10067,
  CU_TARGET_COMPUTE_120A = 0x10078,
  CU_TARGET_COMPUTE_121A = 0x10079,
  CU_TARGET_COMPUTE_100F = 0x20064,
  CU_TARGET_COMPUTE_110F = 0x2006e,
  CU_TARGET_COMPUTE_103F = 0x20067,
  CU_TARGET_COMPUTE_120F = 0x20078,
  CU_TARGET_COMPUTE_121F = 0x20079,
} CUjit_target;

typedef enum CUjit_fallback_enum {
  CU_PREFER_PTX = 0,
  CU_PREFER_BINARY = 1,
} CUjit_fallback;

typedef enum CUjit_cacheMode_enum {
  CU_JIT_CACHE_OPTION_NONE = 0,
  CU_JIT_CACHE_OPTION_CG = 1,
  CU_JIT_CACHE_OPTION_CA = 2,
} CUjit_cacheMode;

typedef enum CUjitInputType_enum {
  CU_JIT_INPUT_CUBIN = 0,
  CU_JIT_INPUT_PTX = 1,
  CU_JIT_INPUT_FATBINARY = 2,
  CU_JIT_INPUT_OBJECT = 3,
  CU_JIT_INPUT_LIBRARY = 4,
  CU_JIT_INPUT_NVVM = 5,
  CU_JIT_NUM_INPUT_TYPES = 6,
} CUjitInputType;

typedef enum CUlibraryOption_enum {
  CU_LIBRARY_HOST_UNIVERSAL_FUNCTION_AND_DATA_TABLE = 0,
  CU_LIBRARY_BINARY_IS_PRESERVED = 1,
  CU_LIBRARY_NUM_OPTIONS = 2,
} CUlibraryOption;

typedef struct CUlibraryHostUniversalFunctionAndDataTable_st {
  void *functionTable;
  size_t functionWindowSize;
  void *dataTable;
  size_t dataWindowSize;
} CUlibraryHostUniversalFunctionAndDataTable;

typedef enum CUmoduleLoadingMode_enum {
  CU_MODULE_EAGER_LOADING = 1,
  CU_MODULE_LAZY_LOADING = 2,
} CUmoduleLoadingMode;

__HIPSPV_API CUresult cuFuncGetModule(CUmodule *module, CUfunction function);
__HIPSPV_API CUresult cuKernelGetLibrary(CUlibrary *library, CUkernel kernel);
__HIPSPV_API CUresult cuLibraryEnumerateKernels(CUkernel *kernels, unsigned capacity, CUlibrary library);
__HIPSPV_API CUresult cuLibraryGetGlobal(CUdeviceptr *pointer, size_t *bytes, CUlibrary library, const char *name);
__HIPSPV_API CUresult cuLibraryGetKernel(CUkernel *kernel, CUlibrary library, const char *name);
__HIPSPV_API CUresult cuLibraryGetKernelCount(unsigned *count, CUlibrary library);
__HIPSPV_API CUresult cuLibraryGetManaged(CUdeviceptr *pointer, size_t *bytes, CUlibrary library, const char *name);
__HIPSPV_API CUresult cuLibraryGetModule(CUmodule *module, CUlibrary library);
__HIPSPV_API CUresult cuLibraryLoadData(CUlibrary *library, const void *image, CUjit_option *jitOptions,
                                        void **jitValues, unsigned jitCount, CUlibraryOption *options,
                                        void **optionValues, unsigned optionCount);
__HIPSPV_API CUresult cuLibraryLoadFromFile(CUlibrary *library, const char *path, CUjit_option *jitOptions,
                                            void **jitValues, unsigned jitCount, CUlibraryOption *options,
                                            void **optionValues, unsigned optionCount);
__HIPSPV_API CUresult cuLibraryUnload(CUlibrary library);
__HIPSPV_API CUresult cuLinkAddData_v2(CUlinkState state, CUjitInputType type, void *data, size_t size,
                                       const char *name, unsigned numOptions, CUjit_option *options,
                                       void **optionValues);
__HIPSPV_API CUresult cuLinkAddFile_v2(CUlinkState state, CUjitInputType type, const char *path, unsigned numOptions,
                                       CUjit_option *options, void **optionValues);
__HIPSPV_API CUresult cuLinkComplete(CUlinkState state, void **cubinOut, size_t *sizeOut);
__HIPSPV_API CUresult cuLinkCreate_v2(unsigned numOptions, CUjit_option *options, void **optionValues,
                                      CUlinkState *stateOut);
__HIPSPV_API CUresult cuLinkDestroy(CUlinkState state);
__HIPSPV_API CUresult cuModuleEnumerateFunctions(CUfunction *functions, unsigned capacity, CUmodule module);
__HIPSPV_API CUresult cuModuleGetFunction(CUfunction *function, CUmodule module, const char *name);
__HIPSPV_API CUresult cuModuleGetFunctionCount(unsigned *count, CUmodule module);
__HIPSPV_API CUresult cuModuleGetGlobal_v2(CUdeviceptr *pointer, size_t *bytes, CUmodule module, const char *name);
__HIPSPV_API CUresult cuModuleGetLoadingMode(CUmoduleLoadingMode *mode);
__HIPSPV_API CUresult cuModuleLoad(CUmodule *module, const char *path);
__HIPSPV_API CUresult cuModuleLoadData(CUmodule *module, const void *image);
__HIPSPV_API CUresult cuModuleLoadDataEx(CUmodule *module, const void *image, unsigned optionCount,
                                         CUjit_option *options, void **optionValues);
__HIPSPV_API CUresult cuModuleLoadFatBinary(CUmodule *module, const void *image);
__HIPSPV_API CUresult cuModuleUnload(CUmodule module);
