// A kernel whose callee lies in another file.
#include <hip/hip_runtime.h>

__device__ int triple(int value);

__global__ void chain(int *value) { *value = triple(*value); }

extern "C" void launch(int *value) { chain<<<1, 1>>>(value); }
