// The part of cuRAND's device API for Philox, which some programs include by itself.
#pragma once

#include "curand_kernel.h"
