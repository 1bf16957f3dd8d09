// cooperative_groups::memcpy_async and wait.
#pragma once

#include "../cooperative_groups.h"
