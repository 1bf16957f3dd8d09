// EXPECT: inline_assembly.hip:8: error: a kernel cannot use inline assembly
// EXPECT: inline_assembly.hip:12: note: called from here
// EXPECT: in kernel 'kernel(int*)'
#include <hip/hip_runtime.h>

__device__ int lane() {
  int result;
  asm("v_mbcnt_lo_u32_b32 %0, -1, 0" : "=v"(result));
  return result;
}

__global__ void kernel(int *out) { *out = lane(); }

int main() {}
