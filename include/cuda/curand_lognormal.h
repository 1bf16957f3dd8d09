// The part of cuRAND's device API for log-normal values, which some programs include by itself.
#pragma once

#include "curand_kernel.h"
