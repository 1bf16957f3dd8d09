// Streams: queues of work that runs in order.
#pragma once

#include "errors.h"
#include "launch_attributes.h"

#define CU_STREAM_LEGACY ((CUstream)0x1)

#define CU_STREAM_PER_THREAD ((CUstream)0x2)

typedef enum CUstream_flags_enum {
  CU_STREAM_DEFAULT = 0,
  CU_STREAM_NON_BLOCKING = 1,
} CUstream_flags;

typedef enum CUstreamWaitValue_flags_enum {
  CU_STREAM_WAIT_VALUE_GEQ = 0,
  CU_STREAM_WAIT_VALUE_EQ = 1,
  CU_STREAM_WAIT_VALUE_AND = 2,
  CU_STREAM_WAIT_VALUE_NOR = 3,
  CU_STREAM_WAIT_VALUE_FLUSH = 0x40000000,
} CUstreamWaitValue_flags;

typedef enum CUstreamWriteValue_flags_enum {
  CU_STREAM_WRITE_VALUE_DEFAULT = 0,
  CU_STREAM_WRITE_VALUE_NO_MEMORY_BARRIER = 1,
} CUstreamWriteValue_flags;

typedef enum CUstreamBatchMemOpType_enum {
  CU_STREAM_MEM_OP_WAIT_VALUE_32 = 1,
  CU_STREAM_MEM_OP_WRITE_VALUE_32 = 2,
  CU_STREAM_MEM_OP_WAIT_VALUE_64 = 4,
  CU_STREAM_MEM_OP_WRITE_VALUE_64 = 5,
  CU_STREAM_MEM_OP_BARRIER = 6,
  CU_STREAM_MEM_OP_FLUSH_REMOTE_WRITES = 3,
} CUstreamBatchMemOpType;

typedef enum CUstreamMemoryBarrier_flags_enum {
  CU_STREAM_MEMORY_BARRIER_TYPE_SYS = 0,
  CU_STREAM_MEMORY_BARRIER_TYPE_GPU = 1,
} CUstreamMemoryBarrier_flags;

typedef union CUstreamBatchMemOpParams_union {
  CUstreamBatchMemOpType operation;
  struct CUstreamMemOpWaitValueParams_st {
    CUstreamBatchMemOpType operation;
    CUdeviceptr address;
    union {
      cuuint32_t value;
      cuuint64_t value64;
    };
    unsigned flags;
    CUdeviceptr alias;
  } waitValue;
  struct CUstreamMemOpWriteValueParams_st {
    CUstreamBatchMemOpType operation;
    CUdeviceptr address;
    union {
      cuuint32_t value;
      cuuint64_t value64;
    };
    unsigned flags;
    CUdeviceptr alias;
  } writeValue;
  struct CUstreamMemOpFlushRemoteWritesParams_st {
    CUstreamBatchMemOpType operation;
    unsigned flags;
  } flushRemoteWrites;
  struct CUstreamMemOpMemoryBarrierParams_st {
    CUstreamBatchMemOpType operation;
    unsigned flags;
  } memoryBarrier;
  cuuint64_t pad[6];
} CUstreamBatchMemOpParams_v1;
typedef CUstreamBatchMemOpParams_v1 CUstreamBatchMemOpParams;

typedef void (*CUhostFn)(void *);

typedef void (*CUstreamCallback)(CUstream, CUresult, void *);

__HIPSPV_API CUresult cuLaunchHostFunc(CUstream stream, CUhostFn function, void *userData);
__HIPSPV_API CUresult cuStreamAddCallback(CUstream stream, CUstreamCallback callback, void *userData, unsigned flags);
__HIPSPV_API CUresult cuStreamBatchMemOp_v2(CUstream stream, unsigned count, CUstreamBatchMemOpParams *operations,
                                            unsigned flags);
__HIPSPV_API CUresult cuStreamCopyAttributes(CUstream dst, CUstream src);
__HIPSPV_API CUresult cuStreamCreate(CUstream *stream, unsigned flags);
__HIPSPV_API CUresult cuStreamCreateWithPriority(CUstream *stream, unsigned flags, int priority);
__HIPSPV_API CUresult cuStreamDestroy_v2(CUstream stream);
__HIPSPV_API CUresult cuStreamGetAttribute(CUstream stream, CUstreamAttrID attribute, CUstreamAttrValue *value);
__HIPSPV_API CUresult cuStreamGetCtx(CUstream stream, CUcontext *context);
__HIPSPV_API CUresult cuStreamGetCtx_v2(CUstream stream, CUcontext *context, CUgreenCtx *part);
__HIPSPV_API CUresult cuStreamGetDevice(CUstream stream, CUdevice *device);
__HIPSPV_API CUresult cuStreamGetFlags(CUstream stream, unsigned *flags);
__HIPSPV_API CUresult cuStreamGetId(CUstream stream, unsigned long long *id);
__HIPSPV_API CUresult cuStreamGetPriority(CUstream stream, int *priority);
__HIPSPV_API CUresult cuStreamQuery(CUstream stream);
__HIPSPV_API CUresult cuStreamSetAttribute(CUstream stream, CUstreamAttrID attribute, const CUstreamAttrValue *value);
__HIPSPV_API CUresult cuStreamSynchronize(CUstream stream);
__HIPSPV_API CUresult cuStreamWaitEvent(CUstream stream, CUevent event, unsigned flags);
__HIPSPV_API CUresult cuStreamWaitValue32_v2(CUstream stream, CUdeviceptr address, cuuint32_t value, unsigned flags);
__HIPSPV_API CUresult cuStreamWaitValue64_v2(CUstream stream, CUdeviceptr address, cuuint64_t value, unsigned flags);
__HIPSPV_API CUresult cuStreamWriteValue32_v2(CUstream stream, CUdeviceptr address, cuuint32_t value, unsigned flags);
__HIPSPV_API CUresult cuStreamWriteValue64_v2(CUstream stream, CUdeviceptr address, cuuint64_t value, unsigned flags);
