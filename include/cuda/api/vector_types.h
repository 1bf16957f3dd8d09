// The short vectors. CUDA 13 adds two kinds of each that has 32 bytes, which are named for their alignment.
#pragma once

#include "base.h"

// Programs include the API inside extern "C" blocks.
#ifdef __cplusplus
extern "C++" {
#include <hip/hip_vector_types.h>
}
#else
#include <hip/hip_vector_types.h>
#endif

#define __HIPSPV_WIDE_VECTOR(name, _T, bytes)                  \
  typedef struct __attribute__((aligned(bytes))) name {        \
    _T x, y, z, w;                                             \
  } name;                                                      \
  __HIPSPV_PORTABLE name make_##name(_T x, _T y, _T z, _T w) { \
    name vector = {x, y, z, w};                                \
    return vector;                                             \
  }
#define __HIPSPV_WIDE_VECTORS(stem, _T) \
  __HIPSPV_WIDE_VECTOR(stem##4_16a, _T, 16) __HIPSPV_WIDE_VECTOR(stem##4_32a, _T, 32)

__HIPSPV_WIDE_VECTORS(long, long)
__HIPSPV_WIDE_VECTORS(ulong, unsigned long)
__HIPSPV_WIDE_VECTORS(longlong, long long)
__HIPSPV_WIDE_VECTORS(ulonglong, unsigned long long)
__HIPSPV_WIDE_VECTORS(double, double)

#undef __HIPSPV_WIDE_VECTORS
#undef __HIPSPV_WIDE_VECTOR
