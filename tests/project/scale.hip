// Only the device pass reads the header, and an edit to it must still rebuild this file.
#include <hip/hip_runtime.h>

__global__ void scale(int *value) {
#ifdef __HIP_DEVICE_COMPILE__
#include "factor.h"
  *value *= factor;
#endif
}

extern "C" void launch(int *value) { scale<<<1, 1>>>(value); }
