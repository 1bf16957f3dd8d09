// CUDA's bfloat16.
#pragma once
#define __CUDA_BF16_H__
#define __CUDA_BF16_TYPES_EXIST__

#include "cuda_fp16.h"
#include <hip/hip_bf16.h>
#include "names/bfloat16.h"
