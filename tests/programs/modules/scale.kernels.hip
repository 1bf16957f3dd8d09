// The code object that the module tests load.
#include <hip/hip_runtime.h>

__device__ int factor = 3;

extern "C" __global__ void scale(char term, int *values) { values[threadIdx.x] = values[threadIdx.x] * factor + term; }

texture<int> table;

extern "C" __global__ void look_up(int *value) { *value = tex1Dfetch(table, 1); }
