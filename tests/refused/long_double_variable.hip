// The host may copy to it.
// EXPECT: long_double_variable.hip:8
// EXPECT: a long double in memory that the host may reach
#include <hip/hip_runtime.h>

static __device__ long double scale;

__global__ void kernel(double *out) { *out *= scale; }

hipError_t set(long double value) { return hipMemcpyToSymbol(scale, &value, sizeof value); }

int main() {}
