// The types that describe memory, arrays and copies.
#pragma once

#include "api/array_types.h"
#include "api/copy_types.h"
#include "api/resource_types.h"

// Texture references, and the functions with which kernels read textures and surfaces, have CUDA's types in a file that
// includes its runtime API first.
#ifdef __CUDA_RUNTIME_API_H__
#define __HIPSPV_OWN(name) cuda##name
#else
#define __HIPSPV_OWN(name) hip##name
#endif
