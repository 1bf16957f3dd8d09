// Error handling for the samples.
#pragma once

#include <hip/hip_runtime.h>

#include <cstdio>
#include <cstdlib>

inline void require(hipError_t status, int line = __builtin_LINE()) {
  if (status == hipSuccess) return;
  fprintf(stderr, "line %d: %s\n", line, hipGetErrorString(status));
  exit(1);
}

// Prints the outcome, and gives the exit status.
inline int verdict(size_t wrong_results) {
  if (wrong_results == 0) {
    puts("PASSED");
  } else {
    printf("FAILED: %zu wrong results\n", wrong_results);
  }
  return wrong_results != 0;
}
