// Collective communication between devices. Link with -lnccl.
#pragma once

#include "cuda_bf16.h"
#include "cuda_fp16.h"
#include "cuda_fp8.h"
#include "cuda_runtime.h"

#ifndef __HIPSPV_NCCL_STREAM
#define __HIPSPV_NCCL_STREAM cudaStream_t
#endif
#include <rccl/detail/api.h>
