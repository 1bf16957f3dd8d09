// The driver API's profiler control.
#pragma once
#define cuda_profiler_H

#include "cuda.h"
