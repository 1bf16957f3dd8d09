// CUDA's bfloat16.
#pragma once

#include "cuda_fp16.h"
#include <hip/hip_bf16.h>
#include "names/bfloat16.h"
