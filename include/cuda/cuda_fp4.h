// CUDA's 4-bit floating-point types.
#pragma once

#include "cuda_fp8.h"
#include <hip/hip_fp4.h>
