// Cooperative groups within one warp: tiles, and sets of lanes.
#pragma once

#include "groups.h"
#include "wide_tiles.h"

// Ends the kernel with a message, unless the size is a power of two and at most that of a warp.
__HIPSPV_LIBRARY void __hipspv_check_tile_size(unsigned __size);
// The bits of `__bits` that `__lanes` selects, moved together.
__HIPSPV_LIBRARY unsigned long long __hipspv_pack_lanes(unsigned long long __bits, unsigned long long __lanes);
// The number of the lane that has this rank among `__lanes`.
__HIPSPV_LIBRARY unsigned __hipspv_nth_lane(unsigned long long __lanes, unsigned __rank);

namespace cooperative_groups {

#if defined(__HIPSPV_CUDA_SOURCE__) && __HIPSPV_WARP_SIZE__ == 32
typedef unsigned __rank_mask;
#else
typedef unsigned long long __rank_mask;
#endif

// The masks that a group gives have one bit for each rank. `_Group::__by_rank` makes them from masks of lanes.
template <class _Group>
class __warp_group : public thread_group {
 public:
  __device__ __warp_group(unsigned __rank, unsigned __size, unsigned long long __lanes, unsigned __meta_rank,
                          unsigned __meta_size)
      : thread_group(__part_of_warp, __rank, __size, __lanes), __meta_rank(__meta_rank), __meta_size(__meta_size) {}

  __device__ unsigned thread_rank() const { return __rank; }
  __device__ unsigned num_threads() const { return __size; }
  __device__ unsigned size() const { return __size; }
  __device__ void sync() const { __syncwarp(__lanes); }
  __device__ unsigned meta_group_rank() const { return __meta_rank; }
  __device__ unsigned meta_group_size() const { return __meta_size; }

  __device__ int any(int __predicate) const { return __any_sync(__lanes, __predicate); }
  __device__ int all(int __predicate) const { return __all_sync(__lanes, __predicate); }
  __HIPSPV_BY_DIALECT __rank_mask ballot(int __predicate) const { return __ranks(__ballot_sync(__lanes, __predicate)); }
  template <class _Value>
  __HIPSPV_BY_DIALECT __rank_mask match_any(_Value __value) const {
    return __ranks(__match_any_sync(__lanes, __value));
  }
  template <class _Value>
  __HIPSPV_BY_DIALECT __rank_mask match_all(_Value __value, int &__all_same) const {
    return __ranks(__match_all_sync(__lanes, __value, &__all_same));
  }

  unsigned __meta_rank, __meta_size;

 private:
  __device__ unsigned long long __ranks(unsigned long long __bits) const {
    return static_cast<const _Group *>(this)->__by_rank(__bits);
  }
};

// Any lanes of a warp, ranked in their order.
class coalesced_group : public __warp_group<coalesced_group> {
 public:
  __device__ explicit coalesced_group(unsigned long long __lanes, unsigned __meta_rank = 0, unsigned __meta_size = 1)
      : __warp_group(__popcll(__lanes & __lanemask_lt<>()), __popcll(__lanes), __lanes, __meta_rank, __meta_size) {}

  template <class _Value>
  __device__ _Value shfl(_Value __value, unsigned __source) const {
    return __shfl_sync(__lanes, __value, __hipspv_nth_lane(__lanes, __source < __size ? __source : __source % __size));
  }
  template <class _Value>
  __device__ _Value shfl_up(_Value __value, unsigned __distance) const {
    return shfl(__value, __distance <= __rank ? __rank - __distance : __rank);
  }
  template <class _Value>
  __device__ _Value shfl_down(_Value __value, unsigned __distance) const {
    return shfl(__value, __distance < __size - __rank ? __rank + __distance : __rank);
  }

  __device__ unsigned long long __by_rank(unsigned long long __bits) const {
    return __hipspv_pack_lanes(__bits, __lanes);
  }
};

// The mask of this thread's aligned run of `__size` lanes.
__HIPSPV_INLINE unsigned long long __tile_lanes(unsigned __size) {
  __hipspv_check_tile_size(__size);
  return ~0ull >> (64 - __size) << (__lane_id() & -__size & (warpSize - 1));
}

template <unsigned _Size>
class __warp_tile : public __warp_group<__warp_tile<_Size>> {
 public:
  __device__ explicit __warp_tile(const thread_group &__parent)
      : __warp_group<__warp_tile>(thread_rank(), _Size, __tile_lanes(_Size), __parent.__rank / _Size,
                                  (__parent.__size + _Size - 1) / _Size) {}

  static __device__ unsigned thread_rank() { return __hipspv_thread_rank() % _Size; }
  static constexpr __device__ unsigned num_threads() { return _Size; }
  static constexpr __device__ unsigned size() { return _Size; }

  template <class _Value>
  __device__ _Value shfl(_Value __value, int __source) const {
    return __shfl_sync(this->__lanes, __value, __source, _Size);
  }
  template <class _Value>
  __device__ _Value shfl_up(_Value __value, unsigned __distance) const {
    return __shfl_up_sync(this->__lanes, __value, __distance, _Size);
  }
  template <class _Value>
  __device__ _Value shfl_down(_Value __value, unsigned __distance) const {
    return __shfl_down_sync(this->__lanes, __value, __distance, _Size);
  }
  template <class _Value>
  __device__ _Value shfl_xor(_Value __value, unsigned __bits) const {
    return __shfl_xor_sync(this->__lanes, __value, __bits, _Size);
  }

  __device__ unsigned long long __by_rank(unsigned long long __bits) const {
    return __bits >> (__lane_id() - thread_rank());
  }
};

// In HIP a tile of 64 compiles as part of a warp of 32 too, since programs choose between the two at run time.
template <unsigned _Size, bool = (_Size > 8 * sizeof(__rank_mask))>
struct __tile_of {
  typedef __warp_tile<_Size> type;
};
template <unsigned _Size>
struct __tile_of<_Size, true> {
  typedef __wide_tile<_Size> type;
};

template <unsigned _Size, class _Parent = void>
class thread_block_tile : public thread_block_tile<_Size> {
 public:
  __device__ explicit thread_block_tile(const _Parent &__parent) : thread_block_tile<_Size>(__parent) {}
};

template <unsigned _Size>
class thread_block_tile<_Size, void> : public __tile_of<_Size>::type {
  static_assert(_Size && !(_Size & (_Size - 1)) && _Size <= 1024, "a tile's size is a power of two, up to 1,024");

 public:
  __HIPSPV_BY_DIALECT explicit thread_block_tile(const thread_group &__parent) : __tile_of<_Size>::type(__parent) {}
};

__HIPSPV_INLINE coalesced_group coalesced_threads() { return coalesced_group(__activemask()); }
__HIPSPV_INLINE thread_block_tile<1> this_thread() { return thread_block_tile<1>(this_thread_block()); }

template <unsigned _Size, class _Parent>
__HIPSPV_INLINE thread_block_tile<_Size, _Parent> tiled_partition(const _Parent &__parent) {
  return thread_block_tile<_Size, _Parent>(__parent);
}

// The last tile is as small as what is left.
__HIPSPV_INLINE coalesced_group tiled_partition(const thread_group &__parent, unsigned __size) {
  unsigned long long __lanes;
  unsigned __tile = __parent.__rank / __size;
  if (__parent.__kind == thread_group::__part_of_warp) {
    unsigned __end = (__tile + 1) * __size < __parent.__size ? (__tile + 1) * __size : __parent.__size;
    __lanes = __parent.__lanes & ~0ull << __hipspv_nth_lane(__parent.__lanes, __tile * __size) &
              ~0ull >> (63 - __hipspv_nth_lane(__parent.__lanes, __end - 1));
  } else {
    unsigned __from_warp_on = thread_block::size() - (thread_block::thread_rank() - __lane_id());
    __lanes = __tile_lanes(__size) & (__from_warp_on < 64 ? (1ull << __from_warp_on) - 1 : ~0ull);
  }
  return coalesced_group(__lanes, __tile, (__parent.__size + __size - 1) / __size);
}

template <class _Group>
__HIPSPV_INLINE coalesced_group binary_partition(const __warp_group<_Group> &__parent, bool __side) {
  unsigned long long __all = __ballot_sync(__parent.__lanes, true), __set = __ballot_sync(__parent.__lanes, __side);
  bool __has_both = __set && __set != __all;
  return coalesced_group(__side ? __set : __all & ~__set, __has_both && __side, 1 + __has_both);
}

template <class _Group, class _Label>
__HIPSPV_INLINE coalesced_group labeled_partition(const __warp_group<_Group> &__parent, _Label __label) {
  unsigned long long __same = __match_any_sync(__parent.__lanes, __label);
  unsigned long long __first = __same & -__same;
  unsigned long long __firsts = __ballot_sync(__parent.__lanes, __first == __lanemask_eq<>());
  return coalesced_group(__same, __popcll(__firsts & (__first - 1)), __popcll(__firsts));
}

}  // namespace cooperative_groups
