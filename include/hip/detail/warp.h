// Warp functions: shuffles, votes, matches and reductions, with and without a mask.
#pragma once

#include "host_defines.h"
#include "primitives.h"
#include "promotion.h"

#include "hide_warp_macros.inc"

static constexpr int warpSize = __HIPSPV_WARP_SIZE__;

// The mask that the primitives take for the lanes that arrive together.
#define __HIPSPV_TOGETHER 0ull

// A mask as callers write it, 32 or 64 bits wide. CUDA's 0xffffffff names the whole warp, whatever its size.
template <class _Mask>
__HIPSPV_INLINE unsigned long long __hipspv_lanes(_Mask __mask) {
  unsigned __low = static_cast<unsigned>(__mask);
  if (warpSize == 32) return __low;
  if (sizeof(_Mask) > 4) return static_cast<unsigned long long>(__mask);
  return __low == ~0u ? ~0ull : __low;
}

__HIPSPV_INLINE unsigned __hipspv_thread_rank() {
  unsigned __row = __hipspv_thread_index(1) + __hipspv_block_size(1) * __hipspv_thread_index(2);
  return __hipspv_thread_index(0) + __hipspv_block_size(0) * __row;
}

__HIPSPV_INLINE unsigned __lane_id() { return __hipspv_thread_rank() % warpSize; }
__HIPSPV_REPLACEABLE unsigned long long __lanemask_eq() { return 1ull << __lane_id(); }
__HIPSPV_REPLACEABLE unsigned long long __lanemask_lt() { return (1ull << __lane_id()) - 1; }
__HIPSPV_REPLACEABLE unsigned long long __lanemask_gt() { return __hipspv_lanes(~1ull << __lane_id()); }

__HIPSPV_INLINE unsigned long long __activemask() { return __hipspv_ballot(__HIPSPV_TOGETHER, true); }
__HIPSPV_INLINE unsigned long long __ballot(int __predicate) { return __hipspv_ballot(__HIPSPV_TOGETHER, __predicate); }
__HIPSPV_REPLACEABLE unsigned long long __ballot64(int __predicate) { return __ballot(__predicate); }
__HIPSPV_INLINE int __any(int __predicate) { return __ballot(__predicate) != 0; }
__HIPSPV_INLINE int __all(int __predicate) { return __ballot(!__predicate) == 0; }

template <class _Mask>
__HIPSPV_INLINE unsigned long long __ballot_sync(_Mask __mask, int __predicate) {
  return __hipspv_ballot(__hipspv_lanes(__mask), __predicate);
}
template <class _Mask>
__HIPSPV_INLINE int __any_sync(_Mask __mask, int __predicate) {
  return __ballot_sync(__mask, __predicate) != 0;
}
template <class _Mask>
__HIPSPV_INLINE int __all_sync(_Mask __mask, int __predicate) {
  return __ballot_sync(__mask, !__predicate) == 0;
}
template <class _Mask>
__HIPSPV_INLINE int __uni_sync(_Mask __mask, int __predicate) {
  return __all_sync(__mask, __predicate) | __all_sync(__mask, !__predicate);
}
template <class _Mask = unsigned long long>
__HIPSPV_INLINE void __syncwarp(_Mask __mask = ~_Mask()) {
  __hipspv_sync_warp(__hipspv_lanes(__mask));
}

// A value as the 32-bit words that lanes exchange.
template <class _Value>
struct __hipspv_words {
  static constexpr unsigned __count = (sizeof(_Value) + 3) / 4;
  unsigned __word[__count] = {};
  __device__ explicit __hipspv_words(const _Value &__value) { __builtin_memcpy(__word, &__value, sizeof(_Value)); }
};

template <unsigned (*_Shuffle)(unsigned long long, unsigned, unsigned, unsigned), class _Value>
__HIPSPV_INLINE _Value __hipspv_shuffle_words(unsigned long long __lanes, _Value __value, unsigned __operand,
                                              unsigned __width) {
  __hipspv_words<_Value> __words(__value);
#pragma unroll
  for (unsigned __i = 0; __i < __words.__count; __i++) {
    __words.__word[__i] = _Shuffle(__lanes, __words.__word[__i], __operand, __width);
  }
  __builtin_memcpy(static_cast<void *>(&__value), __words.__word, sizeof(_Value));
  return __value;
}

// What a shuffle with a mask gives, and what a reduction of bits does.
#ifdef __HIPSPV_CUDA_SOURCE__
template <class _Value>
using __hipspv_shuffled = __hipspv::__promoted<_Value>;
template <class _Value>
using __hipspv_reduced_bits = decltype(_Value() | 0u);
#else
template <class _Value>
using __hipspv_shuffled = _Value;
template <class _Value>
using __hipspv_reduced_bits = __hipspv::__promoted<_Value>;
#endif

// The forms without a mask are overloads, so that programs can add their own beside them. Those with one take any
// type that can be copied as bytes.
#define __HIPSPV_SHUFFLE_OF(name, primitive, Operand, Value)                                  \
  __HIPSPV_INLINE Value name(Value __value, Operand __operand, int __width = warpSize) {      \
    return __hipspv_shuffle_words<primitive>(__HIPSPV_TOGETHER, __value, __operand, __width); \
  }
#define __HIPSPV_SHUFFLE(name, primitive, Operand)                                                       \
  __HIPSPV_SHUFFLE_OF(name, primitive, Operand, int)                                                     \
  __HIPSPV_SHUFFLE_OF(name, primitive, Operand, unsigned)                                                \
  __HIPSPV_SHUFFLE_OF(name, primitive, Operand, long)                                                    \
  __HIPSPV_SHUFFLE_OF(name, primitive, Operand, unsigned long)                                           \
  __HIPSPV_SHUFFLE_OF(name, primitive, Operand, long long)                                               \
  __HIPSPV_SHUFFLE_OF(name, primitive, Operand, unsigned long long)                                      \
  __HIPSPV_SHUFFLE_OF(name, primitive, Operand, float)                                                   \
  __HIPSPV_SHUFFLE_OF(name, primitive, Operand, double)                                                  \
  template <class _Mask, class _Value>                                                                   \
  __HIPSPV_INLINE __hipspv_shuffled<_Value> name##_sync(_Mask __mask, _Value __value, Operand __operand, \
                                                        int __width = warpSize) {                        \
    return __hipspv_shuffle_words<primitive>(__hipspv_lanes(__mask), __value, __operand, __width);       \
  }
__HIPSPV_SHUFFLE(__shfl, __hipspv_shuffle, int)
__HIPSPV_SHUFFLE(__shfl_up, __hipspv_shuffle_up, unsigned)
__HIPSPV_SHUFFLE(__shfl_down, __hipspv_shuffle_down, unsigned)
__HIPSPV_SHUFFLE(__shfl_xor, __hipspv_shuffle_xor, int)
#undef __HIPSPV_SHUFFLE
#undef __HIPSPV_SHUFFLE_OF

template <class _Mask, class _Value>
__HIPSPV_INLINE unsigned long long __match_any_sync(_Mask __mask, _Value __value) {
  __hipspv_words<_Value> __words(__value);
  unsigned long long __same = ~0ull;
#pragma unroll
  for (unsigned __i = 0; __i < __words.__count; __i++) {
    __same &= __hipspv_match(__hipspv_lanes(__mask), __words.__word[__i]);
  }
  return __same;
}
template <class _Mask, class _Value>
__HIPSPV_INLINE unsigned long long __match_all_sync(_Mask __mask, _Value __value, int *__all_same) {
  unsigned long long __lanes = __ballot_sync(__mask, true);
  *__all_same = __match_any_sync(__mask, __value) == __lanes;
  return *__all_same ? __lanes : 0;
}
template <class _Value>
__HIPSPV_INLINE unsigned long long __match_any(_Value __value) {
  return __match_any_sync(__HIPSPV_TOGETHER, __value);
}
template <class _Value>
__HIPSPV_INLINE unsigned long long __match_all(_Value __value, int *__all_same) {
  return __match_all_sync(__HIPSPV_TOGETHER, __value, __all_same);
}

// Combines the values of the lanes, in their order.
template <class _Value, class _Combine>
__HIPSPV_INLINE _Value __hipspv_fold_lanes(unsigned long long __mask, _Value __value, _Combine __combine) {
  unsigned long long __lanes = __hipspv_ballot(__mask, true);
  _Value __total = __shfl_sync(__lanes, __value, __builtin_ctzll(__lanes));
  for (unsigned long long __rest = __lanes & (__lanes - 1); __rest; __rest &= __rest - 1) {
    __total = __combine(__total, __shfl_sync(__lanes, __value, __builtin_ctzll(__rest)));
  }
  return __total;
}

#define __HIPSPV_REDUCE(name, Result, signed_primitive, unsigned_primitive, combined)                       \
  template <class _Mask, class _Argument, class _Value = Result<_Argument>>                                 \
  __HIPSPV_INLINE _Value name(_Mask __mask, _Argument __argument) {                                         \
    const _Value __value = __argument;                                                                      \
    unsigned long long __lanes = __hipspv_lanes(__mask);                                                    \
    if (__is_integral(_Value) && sizeof(_Value) <= 4) {                                                     \
      unsigned __word = static_cast<unsigned>(__value);                                                     \
      return __is_signed(_Value) ? signed_primitive(__lanes, __word) : unsigned_primitive(__lanes, __word); \
    }                                                                                                       \
    return __hipspv_fold_lanes(__lanes, __value,                                                            \
                               [] __device__(_Value __x, _Value __y) -> _Value { return combined; });       \
  }
__HIPSPV_REDUCE(__reduce_add_sync, __hipspv::__promoted, __hipspv_reduce_add, __hipspv_reduce_add, __x + __y)
__HIPSPV_REDUCE(__reduce_min_sync, __hipspv::__promoted, __hipspv_reduce_smin, __hipspv_reduce_umin,
                __y < __x ? __y : __x)
__HIPSPV_REDUCE(__reduce_max_sync, __hipspv::__promoted, __hipspv_reduce_smax, __hipspv_reduce_umax,
                __x < __y ? __y : __x)
__HIPSPV_REDUCE(__reduce_and_sync, __hipspv_reduced_bits, __hipspv_reduce_and, __hipspv_reduce_and, __x &__y)
__HIPSPV_REDUCE(__reduce_or_sync, __hipspv_reduced_bits, __hipspv_reduce_or, __hipspv_reduce_or, __x | __y)
__HIPSPV_REDUCE(__reduce_xor_sync, __hipspv_reduced_bits, __hipspv_reduce_xor, __hipspv_reduce_xor, __x ^ __y)
#undef __HIPSPV_REDUCE

#include "restore_warp_macros.inc"
