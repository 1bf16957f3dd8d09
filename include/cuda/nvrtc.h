// CUDA's run-time compiler.
#pragma once

#include "detail/dialect.h"
#include <hip/hiprtc.h>
#include "names/rtc.h"

#include <stdlib.h>

// One more option gives the source CUDA's macros and meanings.
#undef nvrtcCompileProgram
static __inline__ hiprtcResult nvrtcCompileProgram(hiprtcProgram program, int count, const char *const *options) {
  const char **all;
  hiprtcResult result;
  int i;
  if (count < 0 || (count && !options)) return HIPRTC_ERROR_INVALID_INPUT;
  all = (const char **)malloc(((size_t)count + 1) * sizeof *all);
  if (!all) return HIPRTC_ERROR_OUT_OF_MEMORY;
  for (i = 0; i < count; i++) all[i] = options[i];
  all[count] = "--cuda-source";
  result = hiprtcCompileProgram(program, count + 1, all);
  free(all);
  return result;
}
