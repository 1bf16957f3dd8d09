// A HIP program's macros, its kernels and the device agree on the size of a warp. The device claims no generation of
// AMD's GPUs, since kernels see no macro of one.
// FLAGS: -DLANES=64 --offload-arch=gfx90a:xnack- --amdgpu-target=gfx906,gfx942
// ALSO-FLAGS: -ULANES -DLANES=32 --offload-arch=gfx1100
#include "check.h"

static_assert(__AMDGCN_WAVEFRONT_SIZE == LANES && __AMDGCN_WAVEFRONT_SIZE__ == LANES);
static_assert(alignof(double4) == 32);

__global__ void count_lanes(int *out) {
#ifdef __GFX9__
  const int assumed = 64;
#else
  const int assumed = 32;
#endif
  int sum = 1;
  for (int gap = 1; gap < assumed; gap *= 2) sum += __shfl_xor(sum, gap);
  static_assert(std::is_same_v<decltype(__popcll(__ballot(1))), unsigned>);
  const int voters = __popcll(__ballot(1));
  if (threadIdx.x == 0) out[0] = sum, out[1] = voters;
}

int main() {
  int *out;
  CHECK(hipMallocManaged(&out, 2 * sizeof *out));
  count_lanes<<<1, 128>>>(out);
  CHECK(hipDeviceSynchronize());
  CHECK_THAT(out[0] == LANES && out[1] == LANES);
  hipDeviceProp_t device;
  CHECK(hipGetDeviceProperties(&device, 0));
  CHECK_EQ(device.warpSize, LANES);
  CHECK_THAT(!strcmp(device.gcnArchName, "amdgcnspirv") && device.major == 0 && device.minor == 0);
  return pass();
}
