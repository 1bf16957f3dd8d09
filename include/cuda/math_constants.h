// CUDA's mathematical constants.
#pragma once

#include <hip/hip_math_constants.h>
#include "names/math_constants.h"
