// Much of what drivers do to a process happens only when they build a kernel. To be called before any HIP function.
#pragma once

#include <cstdlib>

inline void turn_caches_off() {
  setenv("HIPSPV_CACHE_SIZE", "0", true);
  setenv("POCL_KERNEL_CACHE", "0", true);
}
