// The atomics with an order and a scope that nvcc has built in: __nv_atomic_fetch_add and its kin.
#pragma once

// clang's orders have the same numbers.
enum {
  __NV_ATOMIC_RELAXED,
  __NV_ATOMIC_CONSUME,
  __NV_ATOMIC_ACQUIRE,
  __NV_ATOMIC_RELEASE,
  __NV_ATOMIC_ACQ_REL,
  __NV_ATOMIC_SEQ_CST
};

enum {
  __NV_THREAD_SCOPE_THREAD,
  __NV_THREAD_SCOPE_BLOCK,
  __NV_THREAD_SCOPE_CLUSTER,
  __NV_THREAD_SCOPE_DEVICE,
  __NV_THREAD_SCOPE_SYSTEM
};

// A cluster has one block.
__HIPSPV_INLINE int __hipspv_scope(int __scope) {
  if (__scope == __NV_THREAD_SCOPE_THREAD) return __MEMORY_SCOPE_SINGLE;
  if (__scope < __NV_THREAD_SCOPE_DEVICE) return __MEMORY_SCOPE_WRKGRP;
  return __scope == __NV_THREAD_SCOPE_DEVICE ? __MEMORY_SCOPE_DEVICE : __MEMORY_SCOPE_SYSTEM;
}

// clang-format off
#define __HIPSPV_LIST(...) __VA_ARGS__
#define __HIPSPV_ATOMIC(Result, name, built_in, parameters, ...)                                      \
  template <class _Type, class _Value = __remove_cv(_Type)>                                           \
  __HIPSPV_INLINE Result __nv_atomic_##name(__HIPSPV_LIST parameters, int __order,                    \
                                            int __scope = __NV_THREAD_SCOPE_SYSTEM) {                 \
    return static_cast<Result>(__scoped_atomic_##built_in(__VA_ARGS__, __order, __hipspv_scope(__scope))); \
  }
#define __HIPSPV_UPDATE(name)                                                                            \
  __HIPSPV_ATOMIC(__remove_cv(_Type), fetch_##name, fetch_##name, (_Type *__at, _Value __x), __at, __x) \
  __HIPSPV_ATOMIC(void, name, fetch_##name, (_Type *__at, _Value __x), __at, __x)

__HIPSPV_ATOMIC(_Value, load_n, load_n, (_Type *__at), __at)
__HIPSPV_ATOMIC(void, load, load, (_Type *__at, _Value *__old), __at, __old)
__HIPSPV_ATOMIC(void, store_n, store_n, (_Type *__at, _Value __x), __at, __x)
__HIPSPV_ATOMIC(void, store, store, (_Type *__at, _Value *__x), __at, __x)
__HIPSPV_ATOMIC(__remove_cv(_Type), exchange_n, exchange_n, (_Type *__at, _Value __x), __at, __x)
__HIPSPV_ATOMIC(void, exchange, exchange, (_Type *__at, _Value *__x, _Value *__old), __at, __x, __old)
__HIPSPV_ATOMIC(bool, compare_exchange_n, compare_exchange_n,
                (_Type *__at, __remove_cv(_Type) *__expected, _Value __x, bool, int __success),
                __at, __expected, __x, false, __success)
__HIPSPV_ATOMIC(bool, compare_exchange, compare_exchange,
                (_Type *__at, _Value *__expected, _Value *__x, bool, int __success),
                __at, __expected, __x, false, __success)
__HIPSPV_UPDATE(add)
__HIPSPV_UPDATE(sub)
__HIPSPV_UPDATE(and)
__HIPSPV_UPDATE(or)
__HIPSPV_UPDATE(xor)
__HIPSPV_UPDATE(min)
__HIPSPV_UPDATE(max)
#undef __HIPSPV_UPDATE
#undef __HIPSPV_ATOMIC
#undef __HIPSPV_LIST
// clang-format on

__HIPSPV_INLINE void __nv_atomic_thread_fence(int __order, int __scope = __NV_THREAD_SCOPE_SYSTEM) {
  __scoped_atomic_thread_fence(__order, __hipspv_scope(__scope));
}
