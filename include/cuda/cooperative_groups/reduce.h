// cooperative_groups::reduce.
#pragma once

#include "../cooperative_groups.h"
