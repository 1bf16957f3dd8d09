// CUDA's 8-bit floating-point types.
#pragma once

#include "cuda_bf16.h"
#include <hip/hip_fp8.h>
#include "names/fp8.h"
