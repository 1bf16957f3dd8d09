// The host's has 16 bytes and the device's 8, so the kernel would misread it.
// EXPECT: cannot take a long double
#include <hip/hip_runtime.h>

__global__ void kernel(double *out, long double x) { *out = x; }

int main() {}
