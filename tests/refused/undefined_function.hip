// EXPECT: undefined_function.hip:6: error: undefined device function 'elsewhere(int)'
// EXPECT: -fgpu-rdc
#include <hip/hip_runtime.h>

__device__ int elsewhere(int);
__global__ void kernel(int *out) { *out = elsewhere(1); }

int main() {}
