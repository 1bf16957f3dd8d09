// EXPECT: syntax_error.hip:4:
#include <hip/hip_runtime.h>

__global__ void broken(int *out) { *out = undeclared; }

int main() {}
