// CUDA's 4-bit floating-point types.
#pragma once
#define __CUDA_FP4_H__

#include "cuda_fp8.h"
#include <hip/hip_fp4.h>
