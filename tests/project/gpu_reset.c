// Preloaded on radeonsi: once the program has set GPU_IS_RESET, the kernel fails each wait for the GPU.
#define _GNU_SOURCE
#include <dlfcn.h>
#include <errno.h>
#include <stdlib.h>

enum { DRM_SYNCOBJ_WAIT = 0x64c3 };

int ioctl(int file, unsigned long request, void *data) {
  if ((request & 0xffff) == DRM_SYNCOBJ_WAIT && getenv("GPU_IS_RESET")) return errno = ECANCELED, -1;
  int (*next)(int, unsigned long, void *) = dlsym(RTLD_NEXT, "ioctl");
  return next(file, request, data);
}
