// Stream capture: recording what is submitted to streams as a graph, instead of running it.
#pragma once

#include "graphs.h"

enum cudaStreamCaptureStatus {
  cudaStreamCaptureStatusNone = 0,
  cudaStreamCaptureStatusActive = 1,
  cudaStreamCaptureStatusInvalidated = 2,
};

enum cudaStreamCaptureMode {
  cudaStreamCaptureModeGlobal = 0,
  cudaStreamCaptureModeThreadLocal = 1,
  cudaStreamCaptureModeRelaxed = 2,
};

enum cudaStreamUpdateCaptureDependenciesFlags {
  cudaStreamAddCaptureDependencies = 0,
  cudaStreamSetCaptureDependencies = 1,
};

__HIPSPV_API cudaError_t cudaStreamBeginCapture(cudaStream_t stream, enum cudaStreamCaptureMode mode);
__HIPSPV_API cudaError_t cudaStreamBeginCaptureToGraph(cudaStream_t stream, cudaGraph_t graph,
                                                       const cudaGraphNode_t *dependencies,
                                                       const cudaGraphEdgeData *edges, size_t dependencyCount,
                                                       enum cudaStreamCaptureMode mode);
__HIPSPV_API cudaError_t cudaStreamEndCapture(cudaStream_t stream, cudaGraph_t *graph);
__HIPSPV_API cudaError_t cudaStreamGetCaptureInfo(cudaStream_t stream, enum cudaStreamCaptureStatus *status,
                                                  unsigned long long *id __HIPSPV_DEFAULT(0),
                                                  cudaGraph_t *graph __HIPSPV_DEFAULT(0),
                                                  const cudaGraphNode_t **dependencies __HIPSPV_DEFAULT(0),
                                                  const cudaGraphEdgeData **edges __HIPSPV_DEFAULT(0),
                                                  size_t *count __HIPSPV_DEFAULT(0));
__HIPSPV_API cudaError_t cudaStreamIsCapturing(cudaStream_t stream, enum cudaStreamCaptureStatus *status);
__HIPSPV_API cudaError_t cudaStreamUpdateCaptureDependencies(cudaStream_t stream, cudaGraphNode_t *dependencies,
                                                             const cudaGraphEdgeData *edges, size_t count,
                                                             unsigned flags __HIPSPV_DEFAULT(0));
__HIPSPV_API cudaError_t cudaThreadExchangeStreamCaptureMode(enum cudaStreamCaptureMode *mode);
