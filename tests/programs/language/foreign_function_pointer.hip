// Without -fgpu-rdc, a call through a pointer from another file is a fault, and never a call of some other function.
// WITH: foreign_function_pointer.part2.hip
// EXPECT: invalid function pointer
// SLOW-ON: pocl system source separate
#include "check.h"

using Function = int (*)(int);
void store_other_function(Function *slot);

__device__ int doubled(int x) { return 2 * x; }
__device__ int negated(int x) { return -x; }
__device__ Function own[] = {doubled, negated};

__global__ void call(const Function *slot, int *result) { *result = (*slot ? *slot : own[*result])(7); }

int main() {
  Function *slot;
  int *result;
  CHECK(hipMallocManaged(&slot, sizeof *slot));
  CHECK(hipMallocManaged(&result, sizeof *result));
  *slot = nullptr, *result = 0;
  call<<<1, 1>>>(slot, result);
  CHECK(hipDeviceSynchronize());
  CHECK_EQ(*result, 14);
  store_other_function(slot);
  call<<<1, 1>>>(slot, result);
  CHECK_ERROR(hipDeviceSynchronize(), hipErrorLaunchFailure);
  return pass();
}
