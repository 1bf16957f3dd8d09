// CUDA's complex numbers.
#pragma once

#include "detail/dialect.h"
#include <hip/hip_complex.h>
#include "names/complex.h"
