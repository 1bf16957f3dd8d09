// Stream capture: recording what is submitted to streams as a graph, instead of running it.
#pragma once

#include "graphs.h"

typedef enum CUstreamUpdateCaptureDependencies_flags_enum {
  CU_STREAM_ADD_CAPTURE_DEPENDENCIES = 0,
  CU_STREAM_SET_CAPTURE_DEPENDENCIES = 1,
} CUstreamUpdateCaptureDependencies_flags;

typedef enum CUstreamCaptureStatus_enum {
  CU_STREAM_CAPTURE_STATUS_NONE = 0,
  CU_STREAM_CAPTURE_STATUS_ACTIVE = 1,
  CU_STREAM_CAPTURE_STATUS_INVALIDATED = 2,
} CUstreamCaptureStatus;

typedef enum CUstreamCaptureMode_enum {
  CU_STREAM_CAPTURE_MODE_GLOBAL = 0,
  CU_STREAM_CAPTURE_MODE_THREAD_LOCAL = 1,
  CU_STREAM_CAPTURE_MODE_RELAXED = 2,
} CUstreamCaptureMode;

__HIPSPV_API CUresult cuStreamBeginCaptureToGraph(CUstream stream, CUgraph graph, const CUgraphNode *dependencies,
                                                  const CUgraphEdgeData *edges, size_t dependencyCount,
                                                  CUstreamCaptureMode mode);
__HIPSPV_API CUresult cuStreamBeginCapture_v2(CUstream stream, CUstreamCaptureMode mode);
__HIPSPV_API CUresult cuStreamEndCapture(CUstream stream, CUgraph *graph);
__HIPSPV_API CUresult cuStreamGetCaptureInfo_v2(CUstream stream, CUstreamCaptureStatus *status, cuuint64_t *id,
                                                CUgraph *graph, const CUgraphNode **dependencies,
                                                size_t *dependencyCount);
__HIPSPV_API CUresult cuStreamGetCaptureInfo_v3(CUstream stream, CUstreamCaptureStatus *status, cuuint64_t *id,
                                                CUgraph *graph, const CUgraphNode **dependencies,
                                                const CUgraphEdgeData **edges, size_t *count);
__HIPSPV_API CUresult cuStreamIsCapturing(CUstream stream, CUstreamCaptureStatus *status);
__HIPSPV_API CUresult cuStreamUpdateCaptureDependencies(CUstream stream, CUgraphNode *dependencies,
                                                        size_t dependencyCount, unsigned flags);
__HIPSPV_API CUresult cuStreamUpdateCaptureDependencies_v2(CUstream stream, CUgraphNode *dependencies,
                                                           const CUgraphEdgeData *edges, size_t count, unsigned flags);
__HIPSPV_API CUresult cuThreadExchangeStreamCaptureMode(CUstreamCaptureMode *mode);
