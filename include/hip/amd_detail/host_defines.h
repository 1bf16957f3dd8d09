// An inner header of AMD's runtime, which rocThrust includes.
#pragma once

#include "../detail/host_defines.h"
