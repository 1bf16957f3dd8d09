// CUDA's complex numbers.
#pragma once
#define CU_COMPLEX_H_

#include "detail/dialect.h"
#include <hip/hip_complex.h>
#include "names/complex.h"
