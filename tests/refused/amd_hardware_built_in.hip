// EXPECT: amd_hardware_built_in.hip:5
// EXPECT: __builtin_amdgcn_s_getreg needs AMD's hardware
#include <hip/hip_runtime.h>

__global__ void read_register(unsigned *out) { *out = __builtin_amdgcn_s_getreg(4); }

int main() { read_register<<<1, 1>>>(nullptr); }
