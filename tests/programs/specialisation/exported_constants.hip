// A table in constant memory changes through an address that a kernel gave away.
// NOT-ON: dry, as it copies to an address that a kernel gives
#include "check.h"

__constant__ int table[4] = {1, 2, 3, 4};

__global__ void read(int *out) { *out = table[2]; }
__global__ void give_address(const int **out) { *out = table; }

int third(int *out) {
  int value;
  read<<<1, 1>>>(out);
  CHECK(hipMemcpy(&value, out, sizeof value, hipMemcpyDeviceToHost));
  return value;
}

int main() {
  int *out, *address, changed = 30;
  CHECK(hipMalloc(&out, sizeof address));
  CHECK_EQ(third(out), 3);
  give_address<<<1, 1>>>((const int **)out);
  CHECK(hipMemcpy(&address, out, sizeof address, hipMemcpyDeviceToHost));
  CHECK(hipMemcpy(address + 2, &changed, sizeof changed, hipMemcpyHostToDevice));
  CHECK_EQ(third(out), 30);
  return pass();
}
