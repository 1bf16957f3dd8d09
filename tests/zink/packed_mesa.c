// Preloaded by with-zink, so that rusticl works from any folder and on any Vulkan device.
#define _GNU_SOURCE
#include <dlfcn.h>
#include <fcntl.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

// The path of its math library is built in.
int open64(const char *path, int flags, ...) {
  va_list arguments;
  va_start(arguments, flags);
  mode_t mode = flags & O_CREAT || (flags & O_TMPFILE) == O_TMPFILE ? va_arg(arguments, mode_t) : 0;
  va_end(arguments);
  int (*next)(const char *, int, ...) = dlsym(RTLD_NEXT, "open64");
  return next(strcmp(path, "/usr/lib/clc/spirv64-mesa3d-.spv") ? path : getenv("PACKED_LIBCLC"), flags, mode);
}

// Zink looks for the Vulkan device with the render node's number, and takes the first if that is zero.
int stat64(const char *restrict path, struct stat64 *restrict status) {
  int (*next)(const char *, struct stat64 *) = dlsym(RTLD_NEXT, "stat64");
  int result = next(path, status);
  Dl_info caller;
  if (strstr(path, "/dev/dri/") && dladdr(__builtin_return_address(0), &caller) &&
      strstr(caller.dli_fname, "Rusticl")) {
    status->st_rdev = 0;
  }
  return result;
}
