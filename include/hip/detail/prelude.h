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

#ifndef __CUDACC__
#include "rocm_settings.h"
#endif

#include <stdlib.h>
#include <cmath>
#include <new>

#include "std_overloads.h"
#include "min_max.h"

#ifdef __CUDACC__
#include "host_math.h"
#endif
