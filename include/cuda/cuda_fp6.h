// CUDA's 6-bit floating-point types.
#pragma once

#include "cuda_fp8.h"
#include <hip/hip_fp6.h>
