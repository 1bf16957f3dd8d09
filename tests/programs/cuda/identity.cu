// Macros, the device and a kernel's attributes all tell the architecture that the program was built for.
// FLAGS: -DLIST=750
// ALSO-FLAGS: -ULIST -DLIST=610,860 -gencode arch=compute_86,code=sm_89 -gencode=arch=compute_61,code=sm_61
// ALSO-FLAGS: -rdc=true --offload-arch=gfx90a
#include <cuda.h>

#include "check.h"

#if defined(__HIPCC__) || defined(__HIP_PLATFORM_AMD__) || defined(__GFX9__) || defined(__AMDGCN_WAVEFRONT_SIZE)
#error A CUDA source sees AMD's macros.
#endif

__global__ void tell(int *seen) {
#ifdef __CUDA_ARCH__
  const int list[] = {__CUDA_ARCH_LIST__};
  seen[0] = __CUDA_ARCH__, seen[1] = list[0], seen[2] = warpSize;
#endif
}

int main() {
  const int wanted[] = {LIST}, list[] = {__CUDA_ARCH_LIST__}, highest = wanted[sizeof wanted / sizeof(int) - 1];
  CHECK_THAT(sizeof list == sizeof wanted && !memcmp(list, wanted, sizeof list));
  int *seen;
  CHECK(cudaMallocManaged(&seen, 3 * sizeof *seen));
  tell<<<1, 1>>>(seen);
  CHECK(cudaDeviceSynchronize());
  CHECK_THAT(seen[0] == highest && seen[1] == wanted[0] && seen[2] == 32);

  cudaFuncAttributes kernel;
  CHECK(cudaFuncGetAttributes(&kernel, tell));
  CHECK_THAT(kernel.ptxVersion * 10 == highest && kernel.binaryVersion == kernel.ptxVersion);
  cudaDeviceProp device;
  CHECK(cudaGetDeviceProperties(&device, 0));
  CHECK_THAT(device.major * 100 + device.minor * 10 == highest && device.warpSize == 32);
  int major, minor;
  CHECK(cudaDeviceGetAttribute(&major, cudaDevAttrComputeCapabilityMajor, 0));
  CHECK(cuDeviceGetAttribute(&minor, CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MINOR, 0));
  CHECK_THAT(major == device.major && minor == device.minor);
  CHECK(cuDeviceComputeCapability(&major, &minor, 0));
  CHECK_THAT(major == device.major && minor == device.minor);
  return pass();
}
