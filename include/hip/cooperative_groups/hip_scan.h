// hip_cooperative_groups.h has all of cooperative groups.
#pragma once

#include "../hip_cooperative_groups.h"
