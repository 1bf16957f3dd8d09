// Lets the newest names of the driver API's functions take CUDA 12's arguments, for which the library keeps symbols.
#pragma once

#include "../older_forms.h"
#include "capture.h"
#include "contexts.h"
#include "graph_nodes.h"
#include "memory.h"

__HIPSPV_OLDER(CUresult, cuCtxCreate_v4)(CUcontext *context, unsigned flags, CUdevice device) {
  return cuCtxCreate_v2(context, flags, device);
}

__HIPSPV_OLDER(CUresult, cuMemAdvise_v2)(CUdeviceptr pointer, size_t bytes, CUmem_advise advice, CUdevice device) {
  return cuMemAdvise(pointer, bytes, advice, device);
}

__HIPSPV_OLDER(CUresult, cuMemPrefetchAsync_v2)(CUdeviceptr pointer, size_t bytes, CUdevice device, CUstream stream) {
  return cuMemPrefetchAsync(pointer, bytes, device, stream);
}

__HIPSPV_OLDER(CUresult, cuGraphAddDependencies_v2)(CUgraph graph, const CUgraphNode *from, const CUgraphNode *to,
                                                    size_t count) {
  return cuGraphAddDependencies(graph, from, to, count);
}

__HIPSPV_OLDER(CUresult, cuGraphRemoveDependencies_v2)(CUgraph graph, const CUgraphNode *from, const CUgraphNode *to,
                                                       size_t count) {
  return cuGraphRemoveDependencies(graph, from, to, count);
}

__HIPSPV_OLDER(CUresult, cuGraphGetEdges_v2)(CUgraph graph, CUgraphNode *from, CUgraphNode *to, size_t *count) {
  return cuGraphGetEdges(graph, from, to, count);
}

__HIPSPV_OLDER(CUresult, cuGraphNodeGetDependencies_v2)(CUgraphNode node, CUgraphNode *nodes, size_t *count) {
  return cuGraphNodeGetDependencies(node, nodes, count);
}

__HIPSPV_OLDER(CUresult, cuGraphNodeGetDependentNodes_v2)(CUgraphNode node, CUgraphNode *nodes, size_t *count) {
  return cuGraphNodeGetDependentNodes(node, nodes, count);
}

__HIPSPV_OLDER(CUresult, cuGraphAddNode_v2)(CUgraphNode *node, CUgraph graph, const CUgraphNode *after, size_t count,
                                            CUgraphNodeParams *params) {
  return cuGraphAddNode(node, graph, after, count, params);
}

__HIPSPV_OLDER(CUresult, cuStreamGetCaptureInfo_v3)(CUstream stream, CUstreamCaptureStatus *status, cuuint64_t *id,
                                                    CUgraph *graph, const CUgraphNode **nodes, size_t *count) {
  return cuStreamGetCaptureInfo_v2(stream, status, id, graph, nodes, count);
}

__HIPSPV_OLDER(CUresult, cuStreamUpdateCaptureDependencies_v2)(CUstream stream, CUgraphNode *nodes, size_t count,
                                                               unsigned flags) {
  return cuStreamUpdateCaptureDependencies(stream, nodes, count, flags);
}

// With a stream for each thread, some of the names are macros already.
#if !defined(__cplusplus) && !defined(cuMemPrefetchAsync_v2)
#define cuMemAdvise_v2(...) __HIPSPV_BY_LAST(cuMemAdvise_v2, CUmemLocation, __VA_ARGS__)
#define cuCtxCreate_v4(...) __HIPSPV_BY_COUNT(cuCtxCreate_v4, 3, __VA_ARGS__)
#define cuMemPrefetchAsync_v2(...) __HIPSPV_BY_COUNT(cuMemPrefetchAsync_v2, 4, __VA_ARGS__)
#define cuGraphAddDependencies_v2(...) __HIPSPV_BY_COUNT(cuGraphAddDependencies_v2, 4, __VA_ARGS__)
#define cuGraphRemoveDependencies_v2(...) __HIPSPV_BY_COUNT(cuGraphRemoveDependencies_v2, 4, __VA_ARGS__)
#define cuGraphGetEdges_v2(...) __HIPSPV_BY_COUNT(cuGraphGetEdges_v2, 4, __VA_ARGS__)
#define cuGraphNodeGetDependencies_v2(...) __HIPSPV_BY_COUNT(cuGraphNodeGetDependencies_v2, 3, __VA_ARGS__)
#define cuGraphNodeGetDependentNodes_v2(...) __HIPSPV_BY_COUNT(cuGraphNodeGetDependentNodes_v2, 3, __VA_ARGS__)
#define cuGraphAddNode_v2(...) __HIPSPV_BY_COUNT(cuGraphAddNode_v2, 5, __VA_ARGS__)
#define cuStreamGetCaptureInfo_v3(...) __HIPSPV_BY_COUNT(cuStreamGetCaptureInfo_v3, 6, __VA_ARGS__)
#define cuStreamUpdateCaptureDependencies_v2(...) \
  __HIPSPV_BY_COUNT(cuStreamUpdateCaptureDependencies_v2, 4, __VA_ARGS__)
#endif
