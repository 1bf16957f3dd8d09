// A program with no device code of its own hears what it was built for too.
// FLAGS: --offload-arch=gfx908 -arch=sm_86
#include "check.h"

int main() {
  hipDeviceProp_t device;
  CHECK(hipGetDeviceProperties(&device, 0));
  CHECK_THAT(device.warpSize == 64 && device.major == 8 && device.minor == 6);
  return pass();
}
