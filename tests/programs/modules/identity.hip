// A program with no device code hears what the module that it loads was built for.
// BESIDE: wide.co --genco --offload-arch=gfx90a scale.kernels.hip
#include "check.h"

int main() {
  hipModule_t module;
  hipDeviceProp_t device;
  CHECK(hipModuleLoad(&module, "wide.co"));
  CHECK(hipGetDeviceProperties(&device, 0));
  CHECK_THAT(device.warpSize == 64 && device.major == 0);
  return pass();
}
