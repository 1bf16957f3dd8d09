// What the runtime tells a kernel that launches others, and the device library's calls that add to its queue.
// Objects and executables hold this layout, so it is part of the bundle's format.
#pragma once

#include <hip/detail/host_defines.h>
#include <hip/detail/primitives.h>

namespace __hipspv {

struct KernelLimits {
  unsigned maxThreads, staticShared, maxDynamicShared, privateBytes;
};

struct LaunchQueue {
  // Offsets of the buffer's end, and of the next record. The records follow the kernels.
  unsigned long long capacity, end;
  unsigned long long count;
  // By cudaLimit.
  unsigned long long limits[5];
  unsigned ordinal, deviceCount, multiprocessors, sharedPerBlock, mostSharedPerBlock;
  unsigned residentThreads, residentBlocks, residentShared;
  unsigned grid[3], block[3];
  unsigned cacheConfig, kernelCount;
  // In the bundle's order.
  KernelLimits kernels[];
};

// To a kernel, the address of another is this plus its index.
constexpr unsigned long long kFirstKernel = 0x4b45ull << 48;

struct Box {
  unsigned long long address, rowPitch, slicePitch;
};

}  // namespace __hipspv

__HIPSPV_LIBRARY void *cudaGetParameterBuffer(__SIZE_TYPE__ alignment, __SIZE_TYPE__ size);
__HIPSPV_LIBRARY void *__hipspv_put_parameter(void *buffer, __SIZE_TYPE__ offset, void *value, __SIZE_TYPE__ size);
__HIPSPV_LIBRARY void __hipspv_queue_launch(void *buffer, bool isTail, unsigned kernel, const unsigned *grid,
                                            const unsigned *block, unsigned sharedBytes);
__HIPSPV_LIBRARY bool __hipspv_queue_transfer(bool isFill, bool isTail, __hipspv::Box to, __hipspv::Box from,
                                              __SIZE_TYPE__ width, __SIZE_TYPE__ height, __SIZE_TYPE__ depth);
