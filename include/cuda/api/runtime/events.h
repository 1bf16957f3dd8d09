// Events: marks in a stream, to wait for and to time.
#pragma once

#include "errors.h"

#define cudaEventDefault 0x0

#define cudaEventBlockingSync 0x1

#define cudaEventDisableTiming 0x2

#define cudaEventInterprocess 0x4

#define cudaEventRecordDefault 0x0

#define cudaEventWaitDefault 0x0

__HIPSPV_API cudaError_t cudaEventCreate(cudaEvent_t *event);
__HIPSPV_API cudaError_t cudaEventCreateWithFlags(cudaEvent_t *event, unsigned flags);
__HIPSPV_API cudaError_t cudaEventDestroy(cudaEvent_t event);
__HIPSPV_API cudaError_t cudaEventElapsedTime(float *milliseconds, cudaEvent_t start, cudaEvent_t stop);
__HIPSPV_API cudaError_t cudaEventQuery(cudaEvent_t event);
__HIPSPV_API cudaError_t cudaEventRecord(cudaEvent_t event, cudaStream_t stream __HIPSPV_DEFAULT(0));
__HIPSPV_API cudaError_t cudaEventRecordWithFlags(cudaEvent_t event, cudaStream_t stream __HIPSPV_DEFAULT(0),
                                                  unsigned flags __HIPSPV_DEFAULT(0));
__HIPSPV_API cudaError_t cudaEventSynchronize(cudaEvent_t event);
