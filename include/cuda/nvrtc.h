// Compiling CUDA's device code at run time. Link with -lnvrtc.
#pragma once
#define __NVRTC_H__

#include "api/base.h"

typedef struct _nvrtcProgram *nvrtcProgram;

typedef enum {
  NVRTC_SUCCESS = 0,
  NVRTC_ERROR_OUT_OF_MEMORY = 1,
  NVRTC_ERROR_PROGRAM_CREATION_FAILURE = 2,
  NVRTC_ERROR_INVALID_INPUT = 3,
  NVRTC_ERROR_INVALID_PROGRAM = 4,
  NVRTC_ERROR_INVALID_OPTION = 5,
  NVRTC_ERROR_COMPILATION = 6,
  NVRTC_ERROR_BUILTIN_OPERATION_FAILURE = 7,
  NVRTC_ERROR_NO_NAME_EXPRESSIONS_AFTER_COMPILATION = 8,
  NVRTC_ERROR_NO_LOWERED_NAMES_BEFORE_COMPILATION = 9,
  NVRTC_ERROR_NAME_EXPRESSION_NOT_VALID = 10,
  NVRTC_ERROR_INTERNAL_ERROR = 11,
  NVRTC_ERROR_TIME_FILE_WRITE_FAILED = 12,
  NVRTC_ERROR_NO_PCH_CREATE_ATTEMPTED = 13,
  NVRTC_ERROR_PCH_CREATE_HEAP_EXHAUSTED = 14,
  NVRTC_ERROR_PCH_CREATE = 15,
  NVRTC_ERROR_CANCELLED = 16,
  NVRTC_ERROR_TIME_TRACE_FILE_WRITE_FAILED = 17,
} nvrtcResult;

__HIPSPV_API const char *nvrtcGetErrorString(nvrtcResult result);
__HIPSPV_API nvrtcResult nvrtcVersion(int *major, int *minor);
__HIPSPV_API nvrtcResult nvrtcGetNumSupportedArchs(int *count);
__HIPSPV_API nvrtcResult nvrtcGetSupportedArchs(int *capabilities);

__HIPSPV_API nvrtcResult nvrtcCreateProgram(nvrtcProgram *program, const char *source, const char *name,
                                            int headerCount, const char *const *headers,
                                            const char *const *headerNames);
__HIPSPV_API nvrtcResult nvrtcDestroyProgram(nvrtcProgram *program);
__HIPSPV_API nvrtcResult nvrtcCompileProgram(nvrtcProgram program, int optionCount, const char *const *options);
__HIPSPV_API nvrtcResult nvrtcAddNameExpression(nvrtcProgram program, const char *expression);
__HIPSPV_API nvrtcResult nvrtcGetLoweredName(nvrtcProgram program, const char *expression, const char **name);
__HIPSPV_API nvrtcResult nvrtcGetProgramLogSize(nvrtcProgram program, size_t *bytes);
__HIPSPV_API nvrtcResult nvrtcGetProgramLog(nvrtcProgram program, char *log);

// Both give hipspv's own code, which cuModuleLoadData and cuLinkAddData take: as bytes, and as a C string.
__HIPSPV_API nvrtcResult nvrtcGetCUBINSize(nvrtcProgram program, size_t *bytes);
__HIPSPV_API nvrtcResult nvrtcGetCUBIN(nvrtcProgram program, char *code);
__HIPSPV_API nvrtcResult nvrtcGetPTXSize(nvrtcProgram program, size_t *bytes);
__HIPSPV_API nvrtcResult nvrtcGetPTX(nvrtcProgram program, char *text);

// These are not supported.
__HIPSPV_API nvrtcResult nvrtcGetLTOIRSize(nvrtcProgram, size_t *);
__HIPSPV_API nvrtcResult nvrtcGetLTOIR(nvrtcProgram, char *);
__HIPSPV_API nvrtcResult nvrtcGetOptiXIRSize(nvrtcProgram, size_t *);
__HIPSPV_API nvrtcResult nvrtcGetOptiXIR(nvrtcProgram, char *);
__HIPSPV_API nvrtcResult nvrtcGetPCHHeapSize(size_t *);
__HIPSPV_API nvrtcResult nvrtcSetPCHHeapSize(size_t);
__HIPSPV_API nvrtcResult nvrtcGetPCHHeapSizeRequired(nvrtcProgram, size_t *);
__HIPSPV_API nvrtcResult nvrtcGetPCHCreateStatus(nvrtcProgram);
__HIPSPV_API nvrtcResult nvrtcSetFlowCallback(nvrtcProgram, int (*)(void *, void *), void *);

#if defined(__cplusplus) && defined(NVRTC_GET_TYPE_NAME) && NVRTC_GET_TYPE_NAME
#include <cxxabi.h>

#include <string>
#include <typeinfo>

// A type as source code names it, for a name expression.
inline nvrtcResult nvrtcGetTypeName(const std::type_info &type, std::string *name) {
  char *const demangled = abi::__cxa_demangle(type.name(), nullptr, nullptr, nullptr);
  if (!demangled) return NVRTC_ERROR_INTERNAL_ERROR;
  *name = demangled;
  free(demangled);
  return NVRTC_SUCCESS;
}

// typeid would drop a qualifier or a reference, but not those of a template's argument.
template <class T>
struct __hipspv_typed {};

template <class T>
nvrtcResult nvrtcGetTypeName(std::string *name) {
  if (const nvrtcResult error = nvrtcGetTypeName(typeid(__hipspv_typed<T>), name)) return error;
  const size_t first = name->find('<') + 1;
  *name = name->substr(first, name->find_last_not_of(' ', name->size() - 2) + 1 - first);
  return NVRTC_SUCCESS;
}
#endif
