// CUDA's 8-bit floating-point types.
#pragma once
#define __CUDA_FP8_H__
#define __CUDA_FP8_TYPES_EXIST__

#include "cuda_bf16.h"
#include <hip/hip_fp8.h>
#include "names/fp8.h"
