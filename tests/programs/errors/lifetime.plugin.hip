#include <hip/hip_runtime.h>

__device__ int calls;

__global__ void count(int *result) { *result = ++calls; }

extern "C" void start_counting(int *result) { count<<<1, 1>>>(result); }
