// Events: marks in a stream, to wait for and to time.
#pragma once

#include "errors.h"

#define hipEventDefault 0x0
#define hipEventBlockingSync 0x1
#define hipEventDisableTiming 0x2
#define hipEventInterprocess 0x4
#define hipEventDisableSystemFence 0x20000000
#define hipEventReleaseToDevice 0x40000000
#define hipEventReleaseToSystem 0x80000000

// During capture, the external forms become nodes instead of edges.
#define hipEventRecordDefault 0x0
#define hipEventRecordExternal 0x1
#define hipEventWaitDefault 0x0
#define hipEventWaitExternal 0x1

__HIPSPV_API hipError_t hipEventCreate(hipEvent_t *event);
__HIPSPV_API hipError_t hipEventCreateWithFlags(hipEvent_t *event, unsigned flags);
__HIPSPV_API hipError_t hipEventDestroy(hipEvent_t event);
__HIPSPV_API hipError_t hipEventRecord(hipEvent_t event, hipStream_t stream __HIPSPV_DEFAULT(0));
__HIPSPV_API hipError_t hipEventRecordWithFlags(hipEvent_t event, hipStream_t stream __HIPSPV_DEFAULT(0),
                                                unsigned flags __HIPSPV_DEFAULT(0));
__HIPSPV_API hipError_t hipEventQuery(hipEvent_t event);
__HIPSPV_API hipError_t hipEventSynchronize(hipEvent_t event);
__HIPSPV_API hipError_t hipEventElapsedTime(float *milliseconds, hipEvent_t start, hipEvent_t stop);
