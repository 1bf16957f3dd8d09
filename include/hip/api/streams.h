// Streams: queues of work that runs in order.
#pragma once

#include "errors.h"
#include "launch_attributes.h"

#define hipStreamLegacy ((hipStream_t)1)
#define hipStreamPerThread ((hipStream_t)2)

#define hipStreamDefault 0x0
#define hipStreamNonBlocking 0x1

#define hipStreamWaitValueGte 0x0
#define hipStreamWaitValueEq 0x1
#define hipStreamWaitValueAnd 0x2
#define hipStreamWaitValueNor 0x3

typedef void (*hipStreamCallback_t)(hipStream_t stream, hipError_t status, void *userData);

typedef enum hipStreamBatchMemOpType {
  hipStreamMemOpWaitValue32 = 0x1,
  hipStreamMemOpWriteValue32 = 0x2,
  hipStreamMemOpWaitValue64 = 0x4,
  hipStreamMemOpWriteValue64 = 0x5,
  hipStreamMemOpBarrier = 0x6,
  hipStreamMemOpFlushRemoteWrites = 0x3,
} hipStreamBatchMemOpType;

typedef union hipStreamBatchMemOpParams_union {
  hipStreamBatchMemOpType operation;
  struct hipStreamMemOpWaitValueParams_t {
    hipStreamBatchMemOpType operation;
    hipDeviceptr_t address;
    union {
      uint32_t value;
      uint64_t value64;
    };
    unsigned flags;
    hipDeviceptr_t alias;
  } waitValue;
  struct hipStreamMemOpWriteValueParams_t {
    hipStreamBatchMemOpType operation;
    hipDeviceptr_t address;
    union {
      uint32_t value;
      uint64_t value64;
    };
    unsigned flags;
    hipDeviceptr_t alias;
  } writeValue;
  struct hipStreamMemOpFlushRemoteWritesParams_t {
    hipStreamBatchMemOpType operation;
    unsigned flags;
  } flushRemoteWrites;
  struct hipStreamMemOpMemoryBarrierParams_t {
    hipStreamBatchMemOpType operation;
    unsigned flags;
  } memoryBarrier;
  uint64_t pad[6];
} hipStreamBatchMemOpParams;

__HIPSPV_API hipError_t hipStreamCreate(hipStream_t *stream);
__HIPSPV_API hipError_t hipStreamCreateWithFlags(hipStream_t *stream, unsigned flags);
__HIPSPV_API hipError_t hipStreamCreateWithPriority(hipStream_t *stream, unsigned flags, int priority);
__HIPSPV_API hipError_t hipExtStreamCreateWithCUMask(hipStream_t *stream, uint32_t words, const uint32_t *mask);
__HIPSPV_API hipError_t hipStreamDestroy(hipStream_t stream);

__HIPSPV_API hipError_t hipStreamQuery(hipStream_t stream);
__HIPSPV_API hipError_t hipStreamSynchronize(hipStream_t stream);
__HIPSPV_API hipError_t hipStreamWaitEvent(hipStream_t stream, hipEvent_t event, unsigned flags __HIPSPV_DEFAULT(0));
__HIPSPV_API hipError_t hipStreamAddCallback(hipStream_t stream, hipStreamCallback_t callback, void *userData,
                                             unsigned flags);
__HIPSPV_API hipError_t hipLaunchHostFunc(hipStream_t stream, hipHostFn_t function, void *userData);

__HIPSPV_API hipError_t hipStreamGetFlags(hipStream_t stream, unsigned *flags);
__HIPSPV_API hipError_t hipStreamGetPriority(hipStream_t stream, int *priority);
__HIPSPV_API hipError_t hipStreamGetDevice(hipStream_t stream, hipDevice_t *device);
__HIPSPV_API hipError_t hipStreamGetId(hipStream_t stream, unsigned long long *id);
__HIPSPV_API hipError_t hipExtStreamGetCUMask(hipStream_t stream, uint32_t words, uint32_t *mask);
__HIPSPV_API hipError_t hipStreamGetAttribute(hipStream_t stream, hipStreamAttrID attribute, hipStreamAttrValue *value);
__HIPSPV_API hipError_t hipStreamSetAttribute(hipStream_t stream, hipStreamAttrID attribute,
                                              const hipStreamAttrValue *value);
__HIPSPV_API hipError_t hipDeviceGetStreamPriorityRange(int *least, int *greatest);
__HIPSPV_API int hipGetStreamDeviceId(hipStream_t stream);

__HIPSPV_API hipError_t hipStreamWaitValue32(hipStream_t stream, void *address, uint32_t value, unsigned flags,
                                             uint32_t mask __HIPSPV_DEFAULT(UINT32_MAX));
__HIPSPV_API hipError_t hipStreamWaitValue64(hipStream_t stream, void *address, uint64_t value, unsigned flags,
                                             uint64_t mask __HIPSPV_DEFAULT(UINT64_MAX));
__HIPSPV_API hipError_t hipStreamWriteValue32(hipStream_t stream, void *address, uint32_t value, unsigned flags);
__HIPSPV_API hipError_t hipStreamWriteValue64(hipStream_t stream, void *address, uint64_t value, unsigned flags);
__HIPSPV_API hipError_t hipStreamBatchMemOp(hipStream_t stream, unsigned count, hipStreamBatchMemOpParams *operations,
                                            unsigned flags);
