// Tiles of several warps. Each has a barrier of its own, since the tiles of a block may go different ways.
#pragma once

#include "groups.h"

namespace cooperative_groups {

// CUDA needs this scratch space before sm_80. Our tiles bring their own.
template <unsigned _MaxBlockSize = 1024>
struct block_tile_memory {};

template <unsigned _MaxBlockSize>
__HIPSPV_INLINE thread_block this_thread_block(block_tile_memory<_MaxBlockSize> &) {
  return {};
}

template <unsigned _Size>
class __wide_tile : public thread_group {
 public:
  // All threads of a block partition it together, so that is where the barriers are made ready.
  __device__ explicit __wide_tile(const thread_group &__parent)
      : thread_group(__warps, thread_rank(), _Size),
        __meta_rank(__parent.__rank / _Size),
        __meta_size((__parent.__size + _Size - 1) / _Size) {
    if (__parent.__kind == __warps) return;
    __syncthreads();
    if (thread_block::thread_rank() < __most_warps) __tile_barriers<>()[thread_block::thread_rank()] = 0;
    __syncthreads();
  }

  static __device__ unsigned thread_rank() { return thread_block::thread_rank() % _Size; }
  static constexpr __device__ unsigned num_threads() { return _Size; }
  static constexpr __device__ unsigned size() { return _Size; }
  __device__ unsigned meta_group_rank() const { return __meta_rank; }
  __device__ unsigned meta_group_size() const { return __meta_size; }
  static __device__ void sync() { __sync_warps(_Size); }

  // As in CUDA, all threads name the same source.
  template <class _Value>
  __device__ _Value shfl(_Value __value, unsigned __source) const {
    __source %= _Size;
    return __across_warps(__value, __source % warpSize, __source / warpSize, 0, __either());
  }
  __device__ int any(int __predicate) const {
    return __across_warps(__any_sync(~0ull, __predicate), 0, 0, _Size / warpSize, __bit_or());
  }
  __device__ int all(int __predicate) const { return !any(!__predicate); }

  // Combines the values that `__lane` has in the tile's warps from `__first` to before `__end`, or the first's alone.
  template <class _Value, class _Combine>
  static __device__ _Value __across_warps(_Value __value, unsigned __lane, unsigned __first, unsigned __end,
                                          _Combine __combine) {
    alignas(_Value) __shared__ char __slots[__most_warps][sizeof(_Value)];
    unsigned __rank = thread_block::thread_rank(), __base = __rank / _Size * (_Size / warpSize);
    if (__lane_id() == __lane) __builtin_memcpy(__slots[__rank / warpSize], &__value, sizeof __value);
    sync();
    _Value __result = __value;
    __builtin_memcpy(static_cast<void *>(&__result), __slots[__base + __first], sizeof __value);
    for (unsigned __warp = __first + 1; __warp < __end; __warp++) {
      __builtin_memcpy(static_cast<void *>(&__value), __slots[__base + __warp], sizeof __value);
      __result = __combine(__result, __value);
    }
    sync();
    return __result;
  }

 private:
  struct __either {
    template <class _Value>
    __device__ _Value operator()(_Value __x, _Value) const {
      return __x;
    }
  };
  struct __bit_or {
    __device__ int operator()(int __x, int __y) const { return __x | __y; }
  };

  unsigned __meta_rank, __meta_size;
};

}  // namespace cooperative_groups
