// What every part of the host API builds on: the way functions are declared, handles and dim3.
#pragma once

#include <limits.h>
#include <stddef.h>
#include <stdint.h>

#include "../hip_common.h"
#include "per_thread_stream.h"

#ifdef __cplusplus
#define __HIPSPV_API extern "C" HIP_PUBLIC_API
#define __HIPSPV_DEFAULT(value) = value
#else
#define __HIPSPV_API HIP_PUBLIC_API
#define __HIPSPV_DEFAULT(value)
#endif
#define __HIPSPV_DEPRECATED_API __HIPSPV_API HIP_DEPRECATED(HIP_DEPRECATED_MSG)

// The tags take part in C++ name mangling, so they are AMD's.
typedef int hipDevice_t;
typedef void *hipDeviceptr_t;
typedef struct ihipCtx_t *hipCtx_t;
typedef struct ihipStream_t *hipStream_t;
typedef struct ihipEvent_t *hipEvent_t;
typedef struct ihipModule_t *hipModule_t;
typedef struct ihipModuleSymbol_t *hipFunction_t;
typedef struct ihipMemPoolHandle_t *hipMemPool_t;
typedef struct hipArray *hipArray_t;
typedef const struct hipArray *hipArray_const_t;
typedef struct ihipGraph *hipGraph_t;
typedef struct hipGraphNode *hipGraphNode_t;
typedef struct hipGraphExec *hipGraphExec_t;
typedef struct hipUserObject *hipUserObject_t;

typedef void (*hipHostFn_t)(void *userData);

typedef struct dim3 {
  uint32_t x, y, z;
#ifdef __cplusplus
  __host__ __device__ constexpr dim3(uint32_t width = 1, uint32_t height = 1, uint32_t depth = 1)
      : x(width), y(height), z(depth) {}
#endif
} dim3;
