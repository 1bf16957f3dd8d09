// An inner header of AMD's runtime, which rocPRIM includes.
#pragma once

#include "../hip_runtime.h"
