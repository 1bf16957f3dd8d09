// One block polls for another's value through the cache modifiers of hipCUB and rocPRIM. The launch is cooperative, so
// that both blocks are resident.
// SLOW-ON: pocl system source
#include <hip/hip_runtime.h>

#include <hipcub/config.hpp>
#include <hipcub/grid/grid_barrier.hpp>
#include <hipcub/thread/thread_load.hpp>
#include <hipcub/thread/thread_store.hpp>
#include <rocprim/thread/thread_load.hpp>
#include <rocprim/thread/thread_store.hpp>

#include "primitives.h"

struct Triple {
  short a, b, c;
  __device__ Triple(short all) : a(all), b(all), c(all) {}
  __device__ operator int() const { return a & b & c; }
};

template <hipcub::CacheLoadModifier kLoad, hipcub::CacheStoreModifier kStore>
struct Hipcub {
  template <class T>
  static __device__ T load(T *from) {
    return hipcub::ThreadLoad<kLoad>(from);
  }
  template <class T>
  static __device__ void store(T *to, T value) {
    hipcub::ThreadStore<kStore>(to, value);
  }
};

template <rocprim::cache_load_modifier kLoad, rocprim::cache_store_modifier kStore>
struct Rocprim {
  template <class T>
  static __device__ T load(T *from) {
    return rocprim::thread_load<kLoad>(from);
  }
  template <class T>
  static __device__ void store(T *to, T value) {
    rocprim::thread_store<kStore>(to, value);
  }
};

template <class Access, class T>
__device__ int wait_for(T *place) {
  int value = 0;
  while (value == 0) value = Access::load(place);
  return value;
}

// The first block answers once the last has asked, so one of them has to wait.
template <class Access, class T>
__device__ int exchange(T *question) {
  if (blockIdx.x == gridDim.x - 1) Access::store(question, T(1));
  if (blockIdx.x == 0) Access::store(question + 1, T(wait_for<Access>(question) + 6));
  return wait_for<Access>(question + 1);
}

__global__ void poll(long *memory, int *sums, hipcub::GridBarrier barrier) {
  int sum = exchange<Hipcub<hipcub::LOAD_VOLATILE, hipcub::STORE_VOLATILE>>((int *)memory);
  sum += exchange<Hipcub<hipcub::LOAD_CG, hipcub::STORE_CG>>((Triple *)(memory + 2));
  sum += exchange<Rocprim<rocprim::load_cv, rocprim::store_wt>>((float *)(memory + 4));
  sum += exchange<Rocprim<rocprim::load_ca, rocprim::store_wb>>(memory + 6);
  sums[blockIdx.x] = sum;
  barrier.Sync();
  if (blockIdx.x == 0) sums[2] = sum + *(volatile int *)&sums[gridDim.x - 1];
}

int main() {
  hipDeviceProp_t device;
  CHECK(hipGetDeviceProperties(&device, 0));
  int blocks = std::min(2, device.multiProcessorCount), *sums = managed<int>(3);
  long *memory;
  CHECK(hipMalloc(&memory, 8 * sizeof *memory));
  CHECK(hipMemset(memory, 0, 8 * sizeof *memory));
  hipcub::GridBarrierLifetime barrier;
  CHECK(barrier.Setup(blocks));
  void *arguments[] = {&memory, &sums, static_cast<hipcub::GridBarrier *>(&barrier)};
  CHECK(hipLaunchCooperativeKernel((void *)poll, blocks, 1, arguments, 0, nullptr));
  CHECK(hipDeviceSynchronize());
  CHECK_EQ(sums[2], 2 * 4 * 7);
  return pass();
}
