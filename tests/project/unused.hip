// An archive's member that nothing needs: a link that takes it fails.
#include <hip/hip_runtime.h>

__device__ int defined_nowhere();

__global__ void unused(int *value) { *value = defined_nowhere(); }
