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

constexpr unsigned __most_warps = 1024 / warpSize;

// For each tile of several warps, how often a warp has arrived. The tile's middle warp gives the index, which no tile
// of another size shares.
template <class = void>
__HIPSPV_INLINE unsigned *__tile_barriers() {
  __shared__ unsigned __arrivals[__most_warps];
  return __arrivals;
}

template <class _Void = void>
__HIPSPV_INLINE void __sync_warps(unsigned __threads) {
  if (__threads == blockDim.x * blockDim.y * blockDim.z) return __syncthreads();
  unsigned __warps = __threads / warpSize;
  unsigned *__arrivals = __tile_barriers<_Void>() + __hipspv_thread_rank() / __threads * __warps + __warps / 2;
  __syncwarp();
  if (__lane_id() == 0) {
    __threadfence_block();
    unsigned __round = atomicAdd(__arrivals, 1) / __warps;
    while (atomicAdd(__arrivals, 0) / __warps == __round) {
    }
    __threadfence_block();
  }
  __syncwarp();
}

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
    if (__kind == __warps) return __sync_warps(__size);
    __syncwarp(__lanes);
  }

  enum __kind_of_group { __grid, __block, __part_of_warp, __warps };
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

  // A barrier in two steps. Other threads have arrived once the second returns, which is all that it promises.
  struct arrival_token {};
  static __device__ arrival_token barrier_arrive() { return {}; }
  static __device__ void barrier_wait(arrival_token &&) { sync(); }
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
  typedef thread_block::arrival_token arrival_token;
  static __device__ arrival_token barrier_arrive() { return {}; }
  static __device__ void barrier_wait(arrival_token &&) { sync(); }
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
