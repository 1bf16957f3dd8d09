// CUDA's half precision.
#pragma once
#define __CUDA_FP16_H__
#define __CUDA_FP16_TYPES_EXIST__

#include "cuda_runtime.h"
#include <hip/hip_fp16.h>
#include "names/half.h"

// The exact function is as good an approximation as any.
#define htanh_approx htanh
#define h2tanh_approx h2tanh
