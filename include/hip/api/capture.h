// Stream capture: recording what is submitted to streams as a graph, instead of running it.
#pragma once

#include "errors.h"

#define hipGraphKernelNodePortDefault 0
#define hipGraphKernelNodePortProgrammatic 1
#define hipGraphKernelNodePortLaunchCompletion 2

typedef enum hipStreamCaptureMode {
  hipStreamCaptureModeGlobal = 0,
  hipStreamCaptureModeThreadLocal,
  hipStreamCaptureModeRelaxed,
} hipStreamCaptureMode;

typedef enum hipStreamCaptureStatus {
  hipStreamCaptureStatusNone = 0,
  hipStreamCaptureStatusActive,
  hipStreamCaptureStatusInvalidated,
} hipStreamCaptureStatus;

typedef enum hipStreamUpdateCaptureDependenciesFlags {
  hipStreamAddCaptureDependencies = 0,
  hipStreamSetCaptureDependencies,
} hipStreamUpdateCaptureDependenciesFlags;

typedef enum hipGraphDependencyType {
  hipGraphDependencyTypeDefault = 0,
  hipGraphDependencyTypeProgrammatic = 1,
} hipGraphDependencyType;

typedef struct hipGraphEdgeData {
  unsigned char from_port, reserved[5], to_port, type;
} hipGraphEdgeData;

__HIPSPV_API hipError_t hipStreamBeginCapture(hipStream_t stream, hipStreamCaptureMode mode);
__HIPSPV_API hipError_t hipStreamBeginCaptureToGraph(hipStream_t stream, hipGraph_t graph,
                                                     const hipGraphNode_t *dependencies, const hipGraphEdgeData *edges,
                                                     size_t dependencyCount, hipStreamCaptureMode mode);
__HIPSPV_API hipError_t hipStreamEndCapture(hipStream_t stream, hipGraph_t *graph);
__HIPSPV_API hipError_t hipStreamIsCapturing(hipStream_t stream, hipStreamCaptureStatus *status);
__HIPSPV_API hipError_t hipStreamGetCaptureInfo(hipStream_t stream, hipStreamCaptureStatus *status,
                                                unsigned long long *id);
__HIPSPV_API hipError_t hipStreamGetCaptureInfo_v2(hipStream_t stream, hipStreamCaptureStatus *status,
                                                   unsigned long long *id __HIPSPV_DEFAULT(0),
                                                   hipGraph_t *graph __HIPSPV_DEFAULT(0),
                                                   const hipGraphNode_t **dependencies __HIPSPV_DEFAULT(0),
                                                   size_t *dependencyCount __HIPSPV_DEFAULT(0));
__HIPSPV_API hipError_t hipStreamUpdateCaptureDependencies(hipStream_t stream, hipGraphNode_t *dependencies,
                                                           size_t dependencyCount, unsigned flags __HIPSPV_DEFAULT(0));
__HIPSPV_API hipError_t hipThreadExchangeStreamCaptureMode(hipStreamCaptureMode *mode);
