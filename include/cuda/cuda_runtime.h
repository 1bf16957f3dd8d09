// CUDA's main header. As under nvcc, a CUDA source gets it without asking.
#pragma once
#define __CUDA_RUNTIME_H__
#define __CHANNEL_DESCRIPTOR_H__
#define __DEVICE_LAUNCH_PARAMETERS_H__
#define __HOST_DEFINES_H__

#include "cuda_runtime_api.h"
#include <hip/hip_runtime.h>

// nvcc's headers bring these along, and programs have come to rely on it.
#include <math.h>
#include <time.h>

#ifdef __cplusplus
#include "api/runtime/overloads.h"
#endif

#ifdef __HIP__
#include "detail/address_spaces.h"
#include "detail/dpx.h"
#include "detail/intrinsics.h"
#include "detail/scoped_atomics.h"
#include "detail/simd.h"
#endif

#ifdef __CUDACC__
#include "detail/device_runtime.h"
#endif
