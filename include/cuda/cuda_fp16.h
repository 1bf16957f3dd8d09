// CUDA's half precision.
#pragma once
#define __CUDA_FP16_H__
#define __CUDA_FP16_TYPES_EXIST__

#include "cuda_runtime.h"
#include <hip/hip_fp16.h>
#include "names/half.h"
