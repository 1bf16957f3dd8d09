#include <hip/hip_runtime.h>

using Function = int (*)(int);

__device__ int squared(int x) { return x * x; }
__global__ void store(Function *slot) { *slot = squared; }

void store_other_function(Function *slot) { store<<<1, 1>>>(slot); }
