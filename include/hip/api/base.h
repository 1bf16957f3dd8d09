// What every part of the host API builds on: handles and dim3.
#pragma once

#include <limits.h>
#include <stddef.h>
#include <stdint.h>

#include "../hip_common.h"
#include "declarations.h"
#include "per_thread_stream.h"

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

#ifdef __cplusplus
extern "C++" {
template <typename _T, unsigned _Size>
struct HIP_vector_type;
#endif

typedef struct dim3 {
  uint32_t x, y, z;
#ifdef __cplusplus
  __host__ __device__ constexpr dim3(uint32_t width = 1, uint32_t height = 1, uint32_t depth = 1)
      : x(width), y(height), z(depth) {}
#ifdef __HIPSPV_CUDA_SOURCE__
  // To and from uint3, which is not yet defined.
  template <typename _T, typename = decltype(static_cast<uint32_t *>(static_cast<_T *>(nullptr)))>
  __host__ __device__ constexpr dim3(const HIP_vector_type<_T, 3> &extent) : x(extent.x), y(extent.y), z(extent.z) {}
  template <typename _T, typename = decltype(static_cast<uint32_t *>(static_cast<_T *>(nullptr)))>
  __host__ __device__ constexpr operator HIP_vector_type<_T, 3>() const {
    return {x, y, z};
  }
#endif
#endif
} dim3;

#ifdef __cplusplus
}
#endif
