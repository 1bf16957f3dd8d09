// With no profiler of NVIDIA's attached, these do nothing.
#pragma once

#include "errors.h"

__HIPSPV_API cudaError_t cudaProfilerStart(void);
__HIPSPV_API cudaError_t cudaProfilerStop(void);
