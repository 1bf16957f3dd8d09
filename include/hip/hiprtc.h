// Compiling device code at run time. Link with -lhiprtc.
#pragma once

#include "api/base.h"
#include "linker_types.h"

typedef struct _hiprtcProgram *hiprtcProgram;
typedef struct ihiprtcLinkState *hiprtcLinkState;

typedef enum hiprtcResult {
  HIPRTC_SUCCESS = 0,
  HIPRTC_ERROR_OUT_OF_MEMORY = 1,
  HIPRTC_ERROR_PROGRAM_CREATION_FAILURE = 2,
  HIPRTC_ERROR_INVALID_INPUT = 3,
  HIPRTC_ERROR_INVALID_PROGRAM = 4,
  HIPRTC_ERROR_INVALID_OPTION = 5,
  HIPRTC_ERROR_COMPILATION = 6,
  HIPRTC_ERROR_BUILTIN_OPERATION_FAILURE = 7,
  HIPRTC_ERROR_NO_NAME_EXPRESSIONS_AFTER_COMPILATION = 8,
  HIPRTC_ERROR_NO_LOWERED_NAMES_BEFORE_COMPILATION = 9,
  HIPRTC_ERROR_NAME_EXPRESSION_NOT_VALID = 10,
  HIPRTC_ERROR_INTERNAL_ERROR = 11,
  HIPRTC_ERROR_LINKING = 100,
} hiprtcResult;

// hiprtc's own names for the linker's options and input kinds.
typedef hipJitOption hiprtcJIT_option;
typedef hipJitInputType hiprtcJITInputType;

#define HIPRTC_JIT_MAX_REGISTERS hipJitOptionMaxRegisters
#define HIPRTC_JIT_THREADS_PER_BLOCK hipJitOptionThreadsPerBlock
#define HIPRTC_JIT_WALL_TIME hipJitOptionWallTime
#define HIPRTC_JIT_INFO_LOG_BUFFER hipJitOptionInfoLogBuffer
#define HIPRTC_JIT_INFO_LOG_BUFFER_SIZE_BYTES hipJitOptionInfoLogBufferSizeBytes
#define HIPRTC_JIT_ERROR_LOG_BUFFER hipJitOptionErrorLogBuffer
#define HIPRTC_JIT_ERROR_LOG_BUFFER_SIZE_BYTES hipJitOptionErrorLogBufferSizeBytes
#define HIPRTC_JIT_OPTIMIZATION_LEVEL hipJitOptionOptimizationLevel
#define HIPRTC_JIT_TARGET_FROM_HIPCONTEXT hipJitOptionTargetFromContext
#define HIPRTC_JIT_TARGET hipJitOptionTarget
#define HIPRTC_JIT_FALLBACK_STRATEGY hipJitOptionFallbackStrategy
#define HIPRTC_JIT_GENERATE_DEBUG_INFO hipJitOptionGenerateDebugInfo
#define HIPRTC_JIT_LOG_VERBOSE hipJitOptionLogVerbose
#define HIPRTC_JIT_GENERATE_LINE_INFO hipJitOptionGenerateLineInfo
#define HIPRTC_JIT_CACHE_MODE hipJitOptionCacheMode
#define HIPRTC_JIT_NEW_SM3X_OPT hipJitOptionSm3xOpt
#define HIPRTC_JIT_FAST_COMPILE hipJitOptionFastCompile
#define HIPRTC_JIT_GLOBAL_SYMBOL_NAMES hipJitOptionGlobalSymbolNames
#define HIPRTC_JIT_GLOBAL_SYMBOL_ADDRESS hipJitOptionGlobalSymbolAddresses
#define HIPRTC_JIT_GLOBAL_SYMBOL_COUNT hipJitOptionGlobalSymbolCount
#define HIPRTC_JIT_LTO hipJitOptionLto
#define HIPRTC_JIT_FTZ hipJitOptionFtz
#define HIPRTC_JIT_PREC_DIV hipJitOptionPrecDiv
#define HIPRTC_JIT_PREC_SQRT hipJitOptionPrecSqrt
#define HIPRTC_JIT_FMA hipJitOptionFma
#define HIPRTC_JIT_POSITION_INDEPENDENT_CODE hipJitOptionPositionIndependentCode
#define HIPRTC_JIT_MIN_CTA_PER_SM hipJitOptionMinCTAPerSM
#define HIPRTC_JIT_MAX_THREADS_PER_BLOCK hipJitOptionMaxThreadsPerBlock
#define HIPRTC_JIT_OVERRIDE_DIRECT_VALUES hipJitOptionOverrideDirectiveValues
#define HIPRTC_JIT_NUM_OPTIONS hipJitOptionNumOptions
#define HIPRTC_JIT_IR_TO_ISA_OPT_EXT hipJitOptionIRtoISAOptExt
#define HIPRTC_JIT_IR_TO_ISA_OPT_COUNT_EXT hipJitOptionIRtoISAOptCountExt

#define HIPRTC_JIT_INPUT_CUBIN hipJitInputCubin
#define HIPRTC_JIT_INPUT_PTX hipJitInputPtx
#define HIPRTC_JIT_INPUT_FATBINARY hipJitInputFatBinary
#define HIPRTC_JIT_INPUT_OBJECT hipJitInputObject
#define HIPRTC_JIT_INPUT_LIBRARY hipJitInputLibrary
#define HIPRTC_JIT_INPUT_NVVM hipJitInputNvvm
#define HIPRTC_JIT_INPUT_LLVM_BITCODE hipJitInputLLVMBitcode
#define HIPRTC_JIT_INPUT_LLVM_BUNDLED_BITCODE hipJitInputLLVMBundledBitcode
#define HIPRTC_JIT_INPUT_LLVM_ARCHIVES_OF_BUNDLED_BITCODE hipJitInputLLVMArchivesOfBundledBitcode
#define HIPRTC_JIT_INPUT_SPIRV hipJitInputSpirv
#define HIPRTC_JIT_NUM_LEGACY_INPUT_TYPES hipJitNumLegacyInputTypes
#define HIPRTC_JIT_NUM_INPUT_TYPES hipJitNumInputTypes

__HIPSPV_API const char *hiprtcGetErrorString(hiprtcResult result);
__HIPSPV_API hiprtcResult hiprtcVersion(int *major, int *minor);

__HIPSPV_API hiprtcResult hiprtcCreateProgram(hiprtcProgram *program, const char *source, const char *name,
                                              int headerCount, const char *const *headers,
                                              const char *const *headerNames);
__HIPSPV_API hiprtcResult hiprtcDestroyProgram(hiprtcProgram *program);
__HIPSPV_API hiprtcResult hiprtcCompileProgram(hiprtcProgram program, int optionCount, const char *const *options);

// A name expression, added before compiling, instantiates a template and later gives its mangled name.
__HIPSPV_API hiprtcResult hiprtcAddNameExpression(hiprtcProgram program, const char *expression);
__HIPSPV_API hiprtcResult hiprtcGetLoweredName(hiprtcProgram program, const char *expression, const char **name);

__HIPSPV_API hiprtcResult hiprtcGetProgramLogSize(hiprtcProgram program, size_t *bytes);
__HIPSPV_API hiprtcResult hiprtcGetProgramLog(hiprtcProgram program, char *log);
__HIPSPV_API hiprtcResult hiprtcGetCodeSize(hiprtcProgram program, size_t *bytes);
__HIPSPV_API hiprtcResult hiprtcGetCode(hiprtcProgram program, char *code);

// Under -fgpu-rdc a program yields bitcode instead of code, and linking turns that into code.
__HIPSPV_API hiprtcResult hiprtcGetBitcodeSize(hiprtcProgram program, size_t *bytes);
__HIPSPV_API hiprtcResult hiprtcGetBitcode(hiprtcProgram program, char *bitcode);
__HIPSPV_API hiprtcResult hiprtcLinkCreate(unsigned optionCount, hiprtcJIT_option *options, void **optionValues,
                                           hiprtcLinkState *state);
__HIPSPV_API hiprtcResult hiprtcLinkAddData(hiprtcLinkState state, hiprtcJITInputType type, void *data, size_t bytes,
                                            const char *name, unsigned optionCount, hiprtcJIT_option *options,
                                            void **optionValues);
__HIPSPV_API hiprtcResult hiprtcLinkAddFile(hiprtcLinkState state, hiprtcJITInputType type, const char *path,
                                            unsigned optionCount, hiprtcJIT_option *options, void **optionValues);
__HIPSPV_API hiprtcResult hiprtcLinkComplete(hiprtcLinkState state, void **code, size_t *bytes);
__HIPSPV_API hiprtcResult hiprtcLinkDestroy(hiprtcLinkState state);
