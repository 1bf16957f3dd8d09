// The coordinates in all their spellings, the launch macros, the clocks, the tests of address spaces, and
// __launch_bounds__, which a launch may not exceed.
#include "check.h"

template <int a, int b>
constexpr int product = a * b;

struct Seen {
  dim3 thread, grid;
  uint3 block, size;
  unsigned old_names, spaces;
  bool clocks_advance;
};

template <class, int>
__global__ void __launch_bounds__(product<6, 4>, 2) look(Seen *all) {
  HIP_DYNAMIC_SHARED(int, dynamic)
  int own = 0;
  const long long before[] = {clock(), clock64(), wall_clock64()};
  __nanosleep(10);
  if (threadIdx.x != 1 || threadIdx.y != 2 || threadIdx.z != 3 || blockIdx.y != 1 || blockIdx.z != 2) return;
  Seen &seen = all[blockIdx.x];
  memset(&seen, 0, sizeof seen);
  seen.thread = threadIdx, seen.grid = gridDim, seen.block = blockIdx, seen.size = blockDim;
  seen.old_names = hipThreadIdx_z * 1000 + hipBlockIdx_y * 100 + hipBlockDim_x * 10 + hipGridDim_z;
  seen.spaces = __isGlobal(all) * 1000 + __isShared(dynamic) * 100 + __isLocal(&own) * 10 + __isShared(all);
  while (clock64() < before[1] + 100) continue;
  seen.clocks_advance = clock() > before[0] && wall_clock64() > before[2];
}

#if defined(__HIP_DEVICE_COMPILE__) != __HIP_ARCH_HAS_WARP_SHUFFLE__
#error "feature tests hold in the device pass only"
#endif

#define SHAPE dim3(1, 2, 3), dim3(2, 3, 4)

int main() {
  Seen seen, *on_device;
  CHECK(hipMalloc(&on_device, sizeof seen));
  hipLaunchKernelGGL(HIP_KERNEL_NAME(look<int, 1>), SHAPE, sizeof(int), 0, on_device);
  CHECK(hipGetLastError());
  CHECK(hipMemcpy(&seen, on_device, sizeof seen, hipMemcpyDeviceToHost));
  auto digits = [](auto three) { return int(three.x * 100 + three.y * 10 + three.z); };
  CHECK_EQ(digits(seen.thread), 123);
  CHECK_EQ(digits(seen.block), 12);
  CHECK_EQ(digits(seen.size), 234);
  CHECK_EQ(digits(seen.grid), 123);
  CHECK_EQ(seen.old_names, 3123u);
  CHECK_EQ(seen.spaces, 1110u);
  CHECK_THAT(seen.clocks_advance);

  hipFuncAttributes attributes;
  CHECK(hipFuncGetAttributes(&attributes, reinterpret_cast<const void *>(look<int, 1>)));
  CHECK_EQ(attributes.maxThreadsPerBlock, 24);
  look<int, 1><<<1, dim3(5, 5)>>>(on_device);
  CHECK_THAT(hipGetLastError() != hipSuccess);
  return pass();
}
