// Tells the runtime what a file was built for, so that devices and kernels report what its macros said.
#pragma once

// hipspv-cc finds the compute capability in this function's name, however late the device code is linked.
#ifdef __HIP_DEVICE_COMPILE__
#define __HIPSPV_BUILT_FOR(capability) __HIPSPV_BUILT_FOR_NUMBER(capability)
#define __HIPSPV_BUILT_FOR_NUMBER(capability)                                       \
  extern "C" __attribute__((device, weak)) void __hipspv_capability_##capability(); \
  extern "C" __attribute__((device, weak)) void __hipspv_capability_##capability() {}
#else
#define __HIPSPV_BUILT_FOR(capability)
#endif
