// HIP's main header: the host API and, in HIP mode, the kernel language.
#pragma once

#include "detail/host_defines.h"
#include "hip_runtime_api.h"
#include "hip_vector_types.h"

// Programs count on HIP for these.
#include <assert.h>
#include <limits.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#ifdef __cplusplus
#include <algorithm>
#include <cmath>
#include <cstdint>
#include <cstdio>
#include <cstring>
#include <array>
#include <iosfwd>
#include <limits>
#include <tuple>
#include <utility>
#ifndef __HIPSPV_CUDA_SOURCE__
#include <chrono>
#endif
#else
#include <math.h>
#endif

#if defined(__clang__) && defined(__HIP__)

#include "detail/atomics.h"
#include "detail/coordinates.h"
#include "detail/dot_products.h"
#include "detail/intrinsics.h"
#include "detail/surfaces.h"
#include "detail/synchronisation.h"
#include "detail/textures.h"
#include "detail/warp.h"

// <stdlib.h> gives ushort, uint and ulong; HIP adds these.
#ifndef __HIPSPV_CUDA_SOURCE__
typedef unsigned char uchar;
typedef unsigned long long ullong;
#endif

// The second step lets one macro argument stand for several.
#define hipLaunchKernelGGL(kernel, ...) hipLaunchKernelGGLInternal((kernel), __VA_ARGS__)
#define hipLaunchKernelGGLInternal(kernel, grid, block, shared_bytes, stream, ...) \
  do {                                                                             \
    kernel<<<(grid), (block), (shared_bytes), (stream)>>>(__VA_ARGS__);            \
  } while (0)

#endif
