// Collective communication between devices. Link with -lrccl.
#pragma once

#include <hip/hip_fp16.h>
#include <hip/hip_runtime.h>

#ifndef __HIPSPV_NCCL_STREAM
#define __HIPSPV_NCCL_STREAM hipStream_t
#endif
#include "detail/api.h"

#define RCCL_BFLOAT16 1
#define RCCL_FLOAT8 1
#define RCCL_GATHER_SCATTER 1
#define RCCL_ALLTOALLV 1

typedef int mscclAlgoHandle_t;

#ifdef __cplusplus
extern "C" {
#endif

ncclResult_t ncclGather(const void *send, void *receive, size_t count, ncclDataType_t type, int root, ncclComm_t comm,
                        hipStream_t stream);
ncclResult_t ncclScatter(const void *send, void *receive, size_t count, ncclDataType_t type, int root, ncclComm_t comm,
                         hipStream_t stream);
ncclResult_t ncclAllToAll(const void *send, void *receive, size_t count, ncclDataType_t type, ncclComm_t comm,
                          hipStream_t stream);
// Counts and offsets are of elements, and there is one for each rank.
ncclResult_t ncclAllToAllv(const void *send, const size_t send_counts[], const size_t send_offsets[], void *receive,
                           const size_t receive_counts[], const size_t receive_offsets[], ncclDataType_t type,
                           ncclComm_t comm, hipStream_t stream);

ncclResult_t mscclLoadAlgo(const char *path, mscclAlgoHandle_t *algorithm, int rank);
ncclResult_t mscclRunAlgo(const void *send, const size_t send_counts[], const size_t send_offsets[], void *receive,
                          const size_t receive_counts[], const size_t receive_offsets[], size_t count,
                          ncclDataType_t type, int root, int peer, ncclRedOp_t op, mscclAlgoHandle_t algorithm,
                          ncclComm_t comm, hipStream_t stream);
ncclResult_t mscclUnloadAlgo(mscclAlgoHandle_t algorithm);

#ifdef __cplusplus
}
#endif
