// Hooks for AMD's profiling tools.
#pragma once

#include "errors.h"

__HIPSPV_DEPRECATED_API hipError_t hipProfilerStart(void);
__HIPSPV_DEPRECATED_API hipError_t hipProfilerStop(void);
