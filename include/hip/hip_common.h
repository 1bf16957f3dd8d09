// Platform and feature macros.
#pragma once

#include "detail/host_defines.h"

// Also for host code that another compiler builds: there is no second platform to choose.
#if !defined(__HIP_PLATFORM_AMD__) && !defined(__HIPSPV_CUDA_SOURCE__)
#define __HIP_PLATFORM_AMD__ 1
#endif

#define HIP_PUBLIC_API __attribute__((visibility("default")))
#define HIP_DEPRECATED(message) __attribute__((deprecated(message)))
#define HIP_DEPRECATED_MSG "HIP has deprecated this function"
