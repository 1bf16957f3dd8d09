// Cooperative groups: the grid, the block, tiles of a warp and the lanes that run together, and what they do as one.
#pragma once

#include "hip_runtime.h"

#if defined(__clang__) && defined(__HIP__)
#include "detail/hide_warp_macros.inc"

#include "detail/group_collectives.h"
#include "detail/groups.h"
#include "detail/warp_groups.h"

#include "detail/restore_warp_macros.inc"
#endif
