// Streams: queues of work that runs in order.
#pragma once

#include "errors.h"
#include "launch_attributes.h"

#define cudaStreamDefault 0x0
#define cudaStreamNonBlocking 0x1
#define cudaStreamLegacy ((cudaStream_t)0x1)
#define cudaStreamPerThread ((cudaStream_t)0x2)

typedef void (*cudaHostFn_t)(void *);

typedef void (*cudaStreamCallback_t)(cudaStream_t, cudaError_t, void *);

__HIPSPV_API cudaError_t cudaLaunchHostFunc(cudaStream_t stream, cudaHostFn_t function, void *userData);
__HIPSPV_API cudaError_t cudaStreamAddCallback(cudaStream_t stream, cudaStreamCallback_t callback, void *userData,
                                               unsigned flags);
__HIPSPV_API cudaError_t cudaStreamCopyAttributes(cudaStream_t dst, cudaStream_t src);
__HIPSPV_API cudaError_t cudaStreamCreate(cudaStream_t *stream);
__HIPSPV_API cudaError_t cudaStreamCreateWithFlags(cudaStream_t *stream, unsigned flags);
__HIPSPV_API cudaError_t cudaStreamCreateWithPriority(cudaStream_t *stream, unsigned flags, int priority);
__HIPSPV_API cudaError_t cudaStreamDestroy(cudaStream_t stream);
__HIPSPV_API cudaError_t cudaStreamGetAttribute(cudaStream_t stream, cudaLaunchAttributeID attribute,
                                                cudaLaunchAttributeValue *value);
__HIPSPV_API cudaError_t cudaStreamGetDevice(cudaStream_t stream, int *device);
__HIPSPV_API cudaError_t cudaStreamGetFlags(cudaStream_t stream, unsigned *flags);
__HIPSPV_API cudaError_t cudaStreamGetId(cudaStream_t stream, unsigned long long *id);
__HIPSPV_API cudaError_t cudaStreamGetPriority(cudaStream_t stream, int *priority);
__HIPSPV_API cudaError_t cudaStreamQuery(cudaStream_t stream);
__HIPSPV_API cudaError_t cudaStreamSetAttribute(cudaStream_t stream, cudaLaunchAttributeID attribute,
                                                const cudaLaunchAttributeValue *value);
__HIPSPV_API cudaError_t cudaStreamSynchronize(cudaStream_t stream);
__HIPSPV_API cudaError_t cudaStreamWaitEvent(cudaStream_t stream, cudaEvent_t event,
                                             unsigned flags __HIPSPV_DEFAULT(0));
