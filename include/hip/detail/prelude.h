// What every HIP source sees before its first line, as under hipcc: the qualifiers, and the device's side of the C and
// C++ libraries. The device declarations precede the system headers, whose `using ::sin` then carries them into std.
#pragma once
#pragma clang system_header

#include "host_defines.h"
#include "identity.h"
#include "libc.h"
#include "libm.h"

#ifdef __HIPSPV_CAPABILITY__
__HIPSPV_BUILT_FOR(__HIPSPV_CAPABILITY__)
#endif

// ROCm 6's headers assume 64 lanes without these.
#ifndef __CUDACC__
#ifndef __AMDGCN_WAVEFRONT_SIZE
#define __AMDGCN_WAVEFRONT_SIZE __HIPSPV_WARP_SIZE__
#endif
#ifndef __AMDGCN_WAVEFRONT_SIZE__
#define __AMDGCN_WAVEFRONT_SIZE__ __HIPSPV_WARP_SIZE__
#endif
#endif

#include <stdlib.h>
#include <cmath>
#include <new>

#include "std_overloads.h"
#include "min_max.h"

#ifdef __CUDACC__
#include "host_math.h"
#endif
