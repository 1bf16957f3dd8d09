// What all cooperative groups share, and those of whole blocks.
#pragma once

#include "../hip_runtime.h"

__HIPSPV_LIBRARY void __hipspv_sync_grid();

// A function whose result has another width in CUDA needs another symbol too, for -fgpu-rdc links of both languages.
#ifdef __HIPSPV_CUDA_SOURCE__
#define __HIPSPV_BY_DIALECT __attribute__((abi_tag("cuda"))) __device__
#else
#define __HIPSPV_BY_DIALECT __device__
#endif

namespace cooperative_groups {

// What counts the threads of a group that may be a grid.
#ifdef __HIPSPV_CUDA_SOURCE__
typedef unsigned long long __grid_count;
#else
typedef unsigned __grid_count;
#endif

namespace __collectives {
// Lets argument-dependent lookup find the functions of this namespace.
struct __group {};
}  // namespace __collectives

// Any group. The compiler sees through `__kind` wherever it sees the group being made.
class thread_group : public __collectives::__group {
 public:
  __HIPSPV_BY_DIALECT __grid_count thread_rank() const { return __rank; }
  __HIPSPV_BY_DIALECT __grid_count num_threads() const { return __size; }
  __HIPSPV_BY_DIALECT __grid_count size() const { return __size; }
  __device__ bool is_valid() const { return __kind != __grid || __hipspv_grid_state(); }
  __device__ void sync() const {
    if (__kind == __grid) return __hipspv_sync_grid();
    if (__kind == __block) return __syncthreads();
    __syncwarp(__lanes);
  }

  enum __kind_of_group { __grid, __block, __part_of_warp };
  __device__ thread_group(__kind_of_group __kind, unsigned __rank, unsigned __size, unsigned long long __lanes = ~0ull)
      : __kind(__kind), __rank(__rank), __size(__size), __lanes(__lanes) {}

  __kind_of_group __kind;
  unsigned __rank, __size;
  // The members of the group in this thread's warp.
  unsigned long long __lanes;
};

__HIPSPV_INLINE unsigned __volume(dim3 __extent) { return __extent.x * __extent.y * __extent.z; }

class thread_block : public thread_group {
 public:
  __device__ thread_block() : thread_group(__block, thread_rank(), size()) {}
  static __device__ unsigned thread_rank() { return __hipspv_thread_rank(); }
  static __device__ unsigned num_threads() { return __volume(blockDim); }
  static __device__ unsigned size() { return num_threads(); }
  static __device__ dim3 group_index() { return blockIdx; }
  static __device__ dim3 thread_index() { return threadIdx; }
  static __device__ dim3 dim_threads() { return blockDim; }
  static __device__ dim3 group_dim() { return blockDim; }
  static __device__ void sync() { __syncthreads(); }
};

// Only a cooperative launch, or a grid of one block, can `sync`.
class grid_group : public thread_group {
 public:
  __device__ grid_group() : thread_group(__grid, thread_rank(), size()) {}
  static __HIPSPV_BY_DIALECT __grid_count block_rank() {
    return blockIdx.x + __grid_count(gridDim.x) * (blockIdx.y + gridDim.y * blockIdx.z);
  }
  static __HIPSPV_BY_DIALECT __grid_count num_blocks() { return __grid_count(gridDim.x) * (gridDim.y * gridDim.z); }
  static __HIPSPV_BY_DIALECT __grid_count thread_rank() {
    return block_rank() * thread_block::size() + thread_block::thread_rank();
  }
  static __HIPSPV_BY_DIALECT __grid_count num_threads() { return num_blocks() * thread_block::size(); }
  static __HIPSPV_BY_DIALECT __grid_count size() { return num_threads(); }
  static __device__ dim3 block_index() { return blockIdx; }
  static __device__ dim3 dim_blocks() { return gridDim; }
  static __device__ dim3 group_dim() { return gridDim; }
  static __device__ void sync() { __hipspv_sync_grid(); }
};

// A cooperative launch spans one device, so this is one grid.
class multi_grid_group : public grid_group {
 public:
  static __device__ unsigned num_grids() { return 1; }
  static __device__ unsigned grid_rank() { return 0; }
};

__HIPSPV_INLINE thread_block this_thread_block() { return {}; }
__HIPSPV_INLINE grid_group this_grid() { return {}; }
__HIPSPV_INLINE multi_grid_group this_multi_grid() { return {}; }

template <class _Group>
__HIPSPV_INLINE auto sync(const _Group &__group) -> decltype(__group.sync()) {
  __group.sync();
}
template <class _Group>
__HIPSPV_INLINE auto thread_rank(const _Group &__group) -> decltype(__group.thread_rank()) {
  return __group.thread_rank();
}
template <class _Group>
__HIPSPV_INLINE auto group_size(const _Group &__group) -> decltype(__group.size()) {
  return __group.size();
}
template <class _Group>
__HIPSPV_INLINE auto is_valid(const _Group &__group) -> decltype(__group.is_valid()) {
  return __group.is_valid();
}

}  // namespace cooperative_groups
