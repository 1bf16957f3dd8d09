// With no profiler of NVIDIA's attached, these do nothing.
#pragma once

#include "errors.h"

#define cuda_profiler_H

__HIPSPV_API CUresult cuProfilerStart(void);
__HIPSPV_API CUresult cuProfilerStop(void);
