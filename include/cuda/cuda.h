// CUDA's driver API.
#pragma once

#include "cuda_runtime_api.h"
#include "names/driver_codes.h"
#include "names/driver_functions.h"
#include "names/driver_types.h"

#define CUDA_VERSION __HIPSPV_CUDA_VERSION__
#define CUDA_CB
#define CUDAAPI
