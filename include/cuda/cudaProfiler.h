// The driver API's profiler control.
#pragma once

#include "cuda.h"
