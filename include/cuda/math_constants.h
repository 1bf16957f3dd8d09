// CUDA's mathematical constants.
#pragma once
#define __MATH_CONSTANTS_H__

#include <hip/hip_math_constants.h>
#include "names/math_constants.h"
