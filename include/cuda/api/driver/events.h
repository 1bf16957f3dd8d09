// Events: marks in a stream, to wait for and to time.
#pragma once

#include "errors.h"

typedef enum CUevent_sched_flags_enum {
  CU_EVENT_SCHED_AUTO = 0x0,
  CU_EVENT_SCHED_SPIN = 0x1,
  CU_EVENT_SCHED_YIELD = 0x2,
  CU_EVENT_SCHED_BLOCKING_SYNC = 0x4,
} CUevent_sched_flags;

typedef enum CUevent_flags_enum {
  CU_EVENT_DEFAULT = 0x0,
  CU_EVENT_BLOCKING_SYNC = 0x1,
  CU_EVENT_DISABLE_TIMING = 0x2,
  CU_EVENT_INTERPROCESS = 0x4,
} CUevent_flags;

typedef enum CUevent_record_flags_enum {
  CU_EVENT_RECORD_DEFAULT = 0,
  CU_EVENT_RECORD_EXTERNAL = 1,
} CUevent_record_flags;

typedef enum CUevent_wait_flags_enum {
  CU_EVENT_WAIT_DEFAULT = 0,
  CU_EVENT_WAIT_EXTERNAL = 1,
} CUevent_wait_flags;

__HIPSPV_API CUresult cuEventCreate(CUevent *event, unsigned flags);
__HIPSPV_API CUresult cuEventDestroy_v2(CUevent event);
__HIPSPV_API CUresult cuEventElapsedTime(float *milliseconds, CUevent start, CUevent stop);
__HIPSPV_API CUresult cuEventElapsedTime_v2(float *milliseconds, CUevent start, CUevent stop);
__HIPSPV_API CUresult cuEventQuery(CUevent event);
__HIPSPV_API CUresult cuEventRecord(CUevent event, CUstream stream);
__HIPSPV_API CUresult cuEventRecordWithFlags(CUevent event, CUstream stream, unsigned flags);
__HIPSPV_API CUresult cuEventSynchronize(CUevent event);
