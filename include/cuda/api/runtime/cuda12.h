// The forms that CUDA 12 and 11 gave to functions of the runtime API.
#pragma once

#include "../older_forms.h"
#include "capture.h"
#include "copies.h"
#include "graph_nodes.h"
#include "memory.h"

#define cudaGraphAddDependencies_v2 cudaGraphAddDependencies
#define cudaGraphAddNode_v2 cudaGraphAddNode
#define cudaGraphGetEdges_v2 cudaGraphGetEdges
#define cudaGraphNodeGetDependencies_v2 cudaGraphNodeGetDependencies
#define cudaGraphNodeGetDependentNodes_v2 cudaGraphNodeGetDependentNodes
#define cudaGraphRemoveDependencies_v2 cudaGraphRemoveDependencies
#define cudaMemAdvise_v2 cudaMemAdvise
#define cudaMemPrefetchAsync_v2 cudaMemPrefetchAsync
#define cudaStreamGetCaptureInfo_v2 cudaStreamGetCaptureInfo
#define cudaStreamGetCaptureInfo_v3 cudaStreamGetCaptureInfo
#define cudaStreamUpdateCaptureDependencies_v2 cudaStreamUpdateCaptureDependencies

static __inline__ struct cudaMemLocation __hipspv_location(int device) {
  struct cudaMemLocation location;
  location.type = device == cudaCpuDeviceId ? cudaMemLocationTypeHost : cudaMemLocationTypeDevice;
  location.id = device;
  return location;
}

__HIPSPV_OLDER(cudaError_t, cudaMemAdvise)(const void *pointer, size_t bytes, enum cudaMemoryAdvise advice,
                                           int device) {
  return cudaMemAdvise(pointer, bytes, advice, __hipspv_location(device));
}

__HIPSPV_OLDER(cudaError_t, cudaMemPrefetchAsync)(const void *pointer, size_t bytes, int device,
                                                  cudaStream_t stream __HIPSPV_DEFAULT(0)) {
  return cudaMemPrefetchAsync(pointer, bytes, __hipspv_location(device), 0, stream);
}

__HIPSPV_OLDER(cudaError_t, cudaGraphAddDependencies)(cudaGraph_t graph, const cudaGraphNode_t *from,
                                                      const cudaGraphNode_t *to, size_t count) {
  return cudaGraphAddDependencies(graph, from, to, 0, count);
}

__HIPSPV_OLDER(cudaError_t, cudaGraphRemoveDependencies)(cudaGraph_t graph, const cudaGraphNode_t *from,
                                                         const cudaGraphNode_t *to, size_t count) {
  return cudaGraphRemoveDependencies(graph, from, to, 0, count);
}

__HIPSPV_OLDER(cudaError_t, cudaGraphGetEdges)(cudaGraph_t graph, cudaGraphNode_t *from, cudaGraphNode_t *to,
                                               size_t *count) {
  return cudaGraphGetEdges(graph, from, to, 0, count);
}

__HIPSPV_OLDER(cudaError_t, cudaGraphNodeGetDependencies)(cudaGraphNode_t node, cudaGraphNode_t *nodes, size_t *count) {
  return cudaGraphNodeGetDependencies(node, nodes, 0, count);
}

__HIPSPV_OLDER(cudaError_t, cudaGraphNodeGetDependentNodes)(cudaGraphNode_t node, cudaGraphNode_t *nodes,
                                                            size_t *count) {
  return cudaGraphNodeGetDependentNodes(node, nodes, 0, count);
}

__HIPSPV_OLDER(cudaError_t, cudaGraphAddNode)(cudaGraphNode_t *node, cudaGraph_t graph, const cudaGraphNode_t *after,
                                              size_t count, struct cudaGraphNodeParams *params) {
  return cudaGraphAddNode(node, graph, after, 0, count, params);
}

__HIPSPV_OLDER(cudaError_t, cudaStreamGetCaptureInfo)(cudaStream_t stream, enum cudaStreamCaptureStatus *status,
                                                      unsigned long long *id, cudaGraph_t *graph,
                                                      const cudaGraphNode_t **nodes, size_t *count) {
  return cudaStreamGetCaptureInfo(stream, status, id, graph, nodes, 0, count);
}

__HIPSPV_OLDER(cudaError_t, cudaStreamUpdateCaptureDependencies)(cudaStream_t stream, cudaGraphNode_t *nodes,
                                                                 size_t count, unsigned flags __HIPSPV_DEFAULT(0)) {
  return cudaStreamUpdateCaptureDependencies(stream, nodes, (const cudaGraphEdgeData *)0, count, flags);
}

__HIPSPV_OLDER(cudaError_t, cudaMemcpyBatchAsync)(void **dsts, void **srcs, size_t *sizes, size_t count,
                                                  struct cudaMemcpyAttributes *attributes, size_t *attributeStarts,
                                                  size_t attributeCount, size_t *failedIndex, cudaStream_t stream) {
  if (failedIndex) *failedIndex = SIZE_MAX;
  return cudaMemcpyBatchAsync(dsts, (const void *const *)srcs, sizes, count, attributes, attributeStarts,
                              attributeCount, stream);
}

__HIPSPV_OLDER(cudaError_t, cudaGraphInstantiate)(cudaGraphExec_t *exec, cudaGraph_t graph, cudaGraphNode_t *errorNode,
                                                  char *log, size_t logCapacity) {
  if (errorNode) *errorNode = 0;
  if (log && logCapacity) *log = 0;
  return cudaGraphInstantiate(exec, graph, 0);
}

__HIPSPV_OLDER(cudaError_t, cudaGraphExecUpdate)(cudaGraphExec_t exec, cudaGraph_t graph, cudaGraphNode_t *errorNode,
                                                 enum cudaGraphExecUpdateResult *result) {
  cudaGraphExecUpdateResultInfo info = {cudaGraphExecUpdateError, 0, 0};
  const cudaError_t error = cudaGraphExecUpdate(exec, graph, &info);
  if (errorNode) *errorNode = info.errorNode;
  if (result) *result = info.result;
  return error;
}

#ifdef __cplusplus

// The newest form would take a count of 0 for its list of edges, and these flags for its count.
__HIPSPV_OLDER(cudaError_t, cudaStreamUpdateCaptureDependencies)(cudaStream_t stream, cudaGraphNode_t *nodes,
                                                                 size_t count,
                                                                 cudaStreamUpdateCaptureDependenciesFlags flags) {
  return cudaStreamUpdateCaptureDependencies(stream, nodes, nullptr, count, flags);
}

#elif !defined(cudaMemPrefetchAsync)  // With a stream for each thread, some of the names are macros already.

#define cudaMemAdvise(...) __HIPSPV_BY_LAST(cudaMemAdvise, struct cudaMemLocation, __VA_ARGS__)
#define cudaMemPrefetchAsync(...) __HIPSPV_BY_COUNT(cudaMemPrefetchAsync, 4, __VA_ARGS__)
#define cudaGraphAddDependencies(...) __HIPSPV_BY_COUNT(cudaGraphAddDependencies, 4, __VA_ARGS__)
#define cudaGraphRemoveDependencies(...) __HIPSPV_BY_COUNT(cudaGraphRemoveDependencies, 4, __VA_ARGS__)
#define cudaGraphGetEdges(...) __HIPSPV_BY_COUNT(cudaGraphGetEdges, 4, __VA_ARGS__)
#define cudaGraphNodeGetDependencies(...) __HIPSPV_BY_COUNT(cudaGraphNodeGetDependencies, 3, __VA_ARGS__)
#define cudaGraphNodeGetDependentNodes(...) __HIPSPV_BY_COUNT(cudaGraphNodeGetDependentNodes, 3, __VA_ARGS__)
#define cudaGraphAddNode(...) __HIPSPV_BY_COUNT(cudaGraphAddNode, 5, __VA_ARGS__)
#define cudaStreamGetCaptureInfo(...) __HIPSPV_BY_COUNT(cudaStreamGetCaptureInfo, 6, __VA_ARGS__)
#define cudaStreamUpdateCaptureDependencies(...) __HIPSPV_BY_COUNT(cudaStreamUpdateCaptureDependencies, 4, __VA_ARGS__)
#define cudaMemcpyBatchAsync(...) __HIPSPV_BY_COUNT(cudaMemcpyBatchAsync, 9, __VA_ARGS__)
#define cudaGraphInstantiate(...) __HIPSPV_BY_COUNT(cudaGraphInstantiate, 5, __VA_ARGS__)
#define cudaGraphExecUpdate(...) __HIPSPV_BY_COUNT(cudaGraphExecUpdate, 4, __VA_ARGS__)

#endif
