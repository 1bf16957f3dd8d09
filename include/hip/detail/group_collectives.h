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
__HIPSPV_INLINE _Value inclusive_scan(const __warp_group<_Group> &__lanes, _Value __value, _Combine __combine = {}) {
  const _Group &__group = static_cast<const _Group &>(__lanes);
  for (unsigned __distance = 1; __distance < __group.size(); __distance *= 2) {
    _Value __before = __group.shfl_up(__value, __distance);
    if (__group.thread_rank() >= __distance) __value = __combine(__before, __value);
  }
  return __value;
}

// The first thread gets a value-initialised result.
template <class _Group, class _Value, class _Combine = plus<_Value>>
__HIPSPV_INLINE _Value exclusive_scan(const __warp_group<_Group> &__lanes, _Value __value, _Combine __combine = {}) {
  const _Group &__group = static_cast<const _Group &>(__lanes);
  _Value __before = __group.shfl_up(__collectives::inclusive_scan(__group, __value, __combine), 1);
  return __group.thread_rank() == 0 ? _Value() : __before;
}

template <bool _IsInclusive, unsigned _Size, class _Value, class _Combine>
__HIPSPV_INLINE _Value __scan_warps(const __wide_tile<_Size> &__tile, _Value __value, _Combine __combine) {
  __warp_tile<warpSize> __warp(__tile);
  unsigned __index = __warp.meta_group_rank();
  __value = __collectives::inclusive_scan(__warp, __value, __combine);
  _Value __before = __tile.__across_warps(__value, warpSize - 1, 0, __index, __combine);
  if (__index > 0) __value = __combine(__before, __value);
  if (_IsInclusive) return __value;
  __value = __warp.shfl_up(__value, 1);
  return __warp.thread_rank() > 0 ? __value : __index > 0 ? __before : _Value();
}

template <unsigned _Size, class _Value, class _Combine = plus<_Value>>
__HIPSPV_INLINE _Value inclusive_scan(const __wide_tile<_Size> &__tile, _Value __value, _Combine __combine = {}) {
  return __scan_warps<true>(__tile, __value, __combine);
}

template <unsigned _Size, class _Value, class _Combine = plus<_Value>>
__HIPSPV_INLINE _Value exclusive_scan(const __wide_tile<_Size> &__tile, _Value __value, _Combine __combine = {}) {
  return __scan_warps<false>(__tile, __value, __combine);
}

template <unsigned _Size, class _Value, class _Combine>
__HIPSPV_INLINE _Value reduce(const __warp_tile<_Size> &__tile, _Value __value, _Combine __combine) {
#pragma unroll
  for (unsigned __bit = _Size / 2; __bit > 0; __bit /= 2) __value = __combine(__value, __tile.shfl_xor(__value, __bit));
  return __value;
}

template <class _Value, class _Combine>
__HIPSPV_INLINE _Value reduce(const coalesced_group &__group, _Value __value, _Combine __combine) {
  return __group.shfl(__collectives::inclusive_scan(__group, __value, __combine), __group.size() - 1);
}

template <unsigned _Size, class _Value, class _Combine>
__HIPSPV_INLINE _Value reduce(const __wide_tile<_Size> &__tile, _Value __value, _Combine __combine) {
  __value = __collectives::reduce(__warp_tile<warpSize>(__tile), __value, __combine);
  return __tile.__across_warps(__value, 0, 0, _Size / warpSize, __combine);
}

// Changes an atomic of libcu++ as `__combine` would, and gives its old value.
#define __HIPSPV_UPDATE(name, fetch)                                               \
  template <class _Cell, class _Value>                                             \
  __HIPSPV_INLINE _Value __update(_Cell &__atomic, _Value __value, name<_Value>) { \
    return __atomic.fetch(__value);                                                \
  }
__HIPSPV_UPDATE(plus, fetch_add)
__HIPSPV_UPDATE(less, fetch_min)
__HIPSPV_UPDATE(greater, fetch_max)
__HIPSPV_UPDATE(bit_and, fetch_and)
__HIPSPV_UPDATE(bit_or, fetch_or)
__HIPSPV_UPDATE(bit_xor, fetch_xor)
#undef __HIPSPV_UPDATE

template <class _Cell, class _Value, class _Combine>
__HIPSPV_INLINE _Value __update(_Cell &__atomic, _Value __value, _Combine __combine) {
  _Value __old = __atomic.load();
  while (!__atomic.compare_exchange_weak(__old, __combine(__old, __value))) {
  }
  return __old;
}

template <class _Group, class _Cell, class _Value, class _Combine>
__HIPSPV_INLINE void reduce_update_async(const _Group &__group, _Cell &&__atomic, _Value __value, _Combine __combine) {
  __value = __collectives::reduce(__group, __value, __combine);
  if (__group.thread_rank() == 0) __update(__atomic, __value, __combine);
}

template <class _Group, class _Cell, class _Value, class _Combine>
__HIPSPV_INLINE void reduce_store_async(const _Group &__group, const _Cell &__atomic, _Value __value,
                                        _Combine __combine) {
  __value = __collectives::reduce(__group, __value, __combine);
  if (__group.thread_rank() == 0) const_cast<_Cell &>(__atomic).store(__value);
}

template <class _Group, class _Result, class _Value, class _Combine>
__HIPSPV_INLINE void reduce_store_async(const _Group &__group, _Result *__result, _Value __value, _Combine __combine) {
  __value = __collectives::reduce(__group, __value, __combine);
  if (__group.thread_rank() == 0) *__result = __value;
}

// Adds the last thread's value to the atomic, and gives all threads what that held before.
template <class _Group, class _Cell, class _Value, class _Combine>
__HIPSPV_INLINE _Value __update_from_last(const _Group &__group, _Cell &__atomic, _Value __value, _Combine __combine) {
  if (__group.thread_rank() == __group.size() - 1) __value = __update(__atomic, __value, __combine);
  return __group.shfl(__value, __group.size() - 1);
}

template <class _Group, class _Cell, class _Value, class _Combine = plus<_Value>>
__HIPSPV_INLINE _Value inclusive_scan_update(const _Group &__group, _Cell &&__atomic, _Value __value,
                                             _Combine __combine = {}) {
  __value = __collectives::inclusive_scan(__group, __value, __combine);
  return __combine(__update_from_last(__group, __atomic, __value, __combine), __value);
}

template <class _Group, class _Cell, class _Value, class _Combine = plus<_Value>>
__HIPSPV_INLINE _Value exclusive_scan_update(const _Group &__group, _Cell &&__atomic, _Value __value,
                                             _Combine __combine = {}) {
  _Value __before = __collectives::exclusive_scan(__group, __value, __combine);
  bool __is_first = __group.thread_rank() == 0;
  _Value __old = __update_from_last(__group, __atomic, __is_first ? __value : __combine(__before, __value), __combine);
  return __is_first ? __old : __combine(__old, __before);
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
