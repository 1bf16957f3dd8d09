// Forwards each of FUNCTIONS to clang's OpenMP library: see openmp.rs. Of several copies, a linker keeps one.
#include <dlfcn.h>
#include <stdio.h>
#include <stdlib.h>

#define SHARED __attribute__((weak, visibility("hidden")))

#define X(name)                 \
  SHARED void *__hipspv_##name; \
  SHARED __attribute__((naked)) void name(void) { __asm__("jmp *__hipspv_" #name "(%rip)"); }
FUNCTIONS
#undef X

// Before the program's own constructors.
SHARED __attribute__((constructor(101))) void __hipspv_open_openmp(void) {
  static void *library;
  if (library) return;
  library = dlopen("libomp.so.5", RTLD_NOW);
  if (!library) {
    fprintf(stderr, "%s\n", dlerror());
    _Exit(127);
  }
#define X(name) __hipspv_##name = dlsym(library, #name);
  FUNCTIONS
}
