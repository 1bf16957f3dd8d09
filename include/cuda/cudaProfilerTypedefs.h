// One of the parts of cudaTypedefs.h.
#pragma once

#include "cudaTypedefs.h"
