// What the threads of a cooperative group compute or copy together.
#pragma once

#include "warp_groups.h"

namespace cooperative_groups {

// Programs that were ported when HIP lacked these define their own in `cooperative_groups`, which then come first.
namespace __collectives {

#define __HIPSPV_OPERATOR(name, result)                                           \
  template <class _Value>                                                         \
  struct name {                                                                   \
    __device__ _Value operator()(_Value __x, _Value __y) const { return result; } \
  }
__HIPSPV_OPERATOR(plus, __x + __y);
__HIPSPV_OPERATOR(less, __y < __x ? __y : __x);
__HIPSPV_OPERATOR(greater, __x < __y ? __y : __x);
__HIPSPV_OPERATOR(bit_and, __x &__y);
__HIPSPV_OPERATOR(bit_or, __x | __y);
__HIPSPV_OPERATOR(bit_xor, __x ^ __y);
#undef __HIPSPV_OPERATOR

template <class _Group, class _Value, class _Combine = plus<_Value>>
__HIPSPV_INLINE _Value inclusive_scan(const _Group &__group, _Value __value, _Combine __combine = {}) {
  for (unsigned __distance = 1; __distance < __group.size(); __distance *= 2) {
    _Value __before = __group.shfl_up(__value, __distance);
    if (__group.thread_rank() >= __distance) __value = __combine(__before, __value);
  }
  return __value;
}

// The first thread gets a value-initialised result.
template <class _Group, class _Value, class _Combine = plus<_Value>>
__HIPSPV_INLINE _Value exclusive_scan(const _Group &__group, _Value __value, _Combine __combine = {}) {
  _Value __before = __group.shfl_up(__collectives::inclusive_scan(__group, __value, __combine), 1);
  return __group.thread_rank() == 0 ? _Value() : __before;
}

template <unsigned _Size, class _Value, class _Combine>
__HIPSPV_INLINE _Value reduce(const thread_block_tile<_Size> &__tile, _Value __value, _Combine __combine) {
#pragma unroll
  for (unsigned __bit = _Size / 2; __bit > 0; __bit /= 2) __value = __combine(__value, __tile.shfl_xor(__value, __bit));
  return __value;
}

template <class _Value, class _Combine>
__HIPSPV_INLINE _Value reduce(const coalesced_group &__group, _Value __value, _Combine __combine) {
  return __group.shfl(__collectives::inclusive_scan(__group, __value, __combine), __group.size() - 1);
}

template <class _Group, class _Function, class... _Arguments>
__HIPSPV_INLINE void invoke_one(const _Group &__group, _Function &&__function, _Arguments &&...__arguments) {
  if (__group.thread_rank() == 0) __function(static_cast<_Arguments &&>(__arguments)...);
}

template <class _Group, class _Function, class... _Arguments>
__HIPSPV_INLINE auto invoke_one_broadcast(const _Group &__group, _Function &&__function, _Arguments &&...__arguments)
    -> decltype(__function(static_cast<_Arguments &&>(__arguments)...)) {
  decltype(__function(static_cast<_Arguments &&>(__arguments)...)) __result{};
  if (__group.thread_rank() == 0) __result = __function(static_cast<_Arguments &&>(__arguments)...);
  return __group.shfl(__result, 0);
}

// Copies the lesser of two counts of elements. The copy is complete for the whole group after `wait`.
template <class _Group, class _Element>
__HIPSPV_INLINE void memcpy_async(const _Group &__group, _Element *__to, size_t __room, const _Element *__from,
                                  size_t __count) {
  for (size_t __i = __group.thread_rank(); __i < (__room < __count ? __room : __count); __i += __group.size()) {
    __builtin_memcpy(static_cast<void *>(__to + __i), __from + __i, sizeof(_Element));
  }
}

template <class _Group>
__HIPSPV_INLINE void memcpy_async(const _Group &__group, void *__to, const void *__from, size_t __bytes) {
  __collectives::memcpy_async(__group, static_cast<char *>(__to), __bytes, static_cast<const char *>(__from), __bytes);
}

template <class _Group, class _Element, size_t _Size = sizeof(_Element)>
__HIPSPV_INLINE void memcpy_async(const _Group &__group, _Element *__to, const _Element *__from, size_t __bytes) {
  size_t __count = __bytes / _Size;
  __collectives::memcpy_async(__group, __to, __count, __from, __count);
  __collectives::memcpy_async(__group, static_cast<void *>(__to + __count), __from + __count, __bytes % _Size);
}

template <class _Group>
__HIPSPV_INLINE auto wait(const _Group &__group) -> decltype(__group.sync()) {
  __group.sync();
}
template <unsigned _Pending, class _Group>
__HIPSPV_INLINE void wait_prior(const _Group &__group) {
  __group.sync();
}

}  // namespace __collectives

using namespace __collectives;

}  // namespace cooperative_groups
