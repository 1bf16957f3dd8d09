// CUDA's 6-bit floating-point types.
#pragma once
#define __CUDA_FP6_H__

#include "cuda_fp8.h"
#include <hip/hip_fp6.h>
