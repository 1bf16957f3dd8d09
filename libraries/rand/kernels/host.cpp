// The same kernels for host generators, which run their threads one after another.
#include "threads.h"

#define KERNEL(name, ...) {#name, __VA_ARGS__},
static constexpr struct {
  const char *name;
  void (*run)(const Work &, unsigned thread);
} kernels[] = {KERNELS(KERNEL)};

// Returns whether there is such a kernel.
extern "C" __attribute__((visibility("hidden"))) bool run_on_host(const char *name, const Work *work) {
  for (auto kernel : kernels) {
    if (strcmp(kernel.name, name) != 0) continue;
    for (unsigned thread = 0; thread < work->threads; thread++) kernel.run(*work, thread);
    return true;
  }
  return false;
}
