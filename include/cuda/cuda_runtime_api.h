// CUDA's runtime API, for C and C++: HIP's under other names.
#pragma once

#include "detail/dialect.h"
#include <hip/hip_runtime_api.h>
#include <hip/hip_vector_types.h>

#include "names/runtime_codes.h"
#include "names/runtime_functions.h"
#include "names/runtime_types.h"

#define CUDART_VERSION __HIPSPV_CUDA_VERSION__
#define CUDART_CB
#define CUDARTAPI

// Programs often name a variable so, and as a macro it would hide hipError_t.
#undef cudaError
typedef hipError_t cudaError;

enum cudaSharedCarveout {
  cudaSharedmemCarveoutDefault = -1,
  cudaSharedmemCarveoutMaxL1 = 0,
  cudaSharedmemCarveoutMaxShared = 100,
};

typedef struct cudaGraphExecUpdateResultInfo {
  hipGraphExecUpdateResult result;
  hipGraphNode_t errorNode, errorFromNode;
} cudaGraphExecUpdateResultInfo;

// The calls that CUDA lets C++ make with other arguments than HIP does.
#ifdef __cplusplus
extern "C++" {

inline hipError_t cudaEventCreate(hipEvent_t *event, unsigned flags) { return hipEventCreateWithFlags(event, flags); }

inline hipError_t cudaGraphInstantiate(hipGraphExec_t *exec, hipGraph_t graph, unsigned long long flags = 0) {
  return hipGraphInstantiateWithFlags(exec, graph, flags);
}

inline hipError_t cudaGraphExecUpdate(hipGraphExec_t exec, hipGraph_t graph, cudaGraphExecUpdateResultInfo *info) {
  if (!info) return hipErrorInvalidValue;
  info->errorFromNode = nullptr;
  return hipGraphExecUpdate(exec, graph, &info->errorNode, &info->result);
}

inline hipError_t cudaStreamGetCaptureInfo(hipStream_t stream, hipStreamCaptureStatus *status) {
  return hipStreamIsCapturing(stream, status);
}

inline hipError_t cudaStreamGetCaptureInfo(hipStream_t stream, hipStreamCaptureStatus *status, unsigned long long *id,
                                           hipGraph_t *graph, const hipGraphNode_t **dependencies = nullptr,
                                           size_t *count = nullptr) {
  return hipStreamGetCaptureInfo_v2(stream, status, id, graph, dependencies, count);
}
}
#endif
