// Atomic functions. All are relaxed and return the old value. Each has three scopes: `atomicAdd` is for the device,
// `atomicAdd_block` for the block and `atomicAdd_system` for the whole system.
#pragma once

#include "host_defines.h"

namespace __hipspv {
// `type` exists for the types that an operation takes. It is never deduced, so `atomicAdd(float_pointer, 1)` converts.
template <class _T, bool = __is_integral(_T) && !__is_same(_T, bool)>
struct __atomic_integer {};
template <class _T>
struct __atomic_integer<_T, true> {
  typedef _T type;
};
template <class _T>
struct __atomic_number : __atomic_integer<_T> {};
template <>
struct __atomic_number<float> {
  typedef float type;
};
template <>
struct __atomic_number<double> {
  typedef double type;
};
}  // namespace __hipspv

// Being templates, these yield to a program's own overloads, such as the usual atomicMax for float.
#define __HIPSPV_ATOMIC(name, kind, builtin, operand, scope)                                     \
  template <class _T>                                                                            \
  __HIPSPV_INLINE _T name(_T *__address, typename __hipspv::__atomic_##kind<_T>::type __value) { \
    return builtin(__address, operand, __ATOMIC_RELAXED, __HIP_MEMORY_SCOPE_##scope);            \
  }

#define __HIPSPV_ATOMICS(suffix, scope, c_scope)                                                              \
  __HIPSPV_ATOMIC(atomicAdd##suffix, number, __hip_atomic_fetch_add, __value, scope)                          \
  __HIPSPV_ATOMIC(atomicSub##suffix, number, __hip_atomic_fetch_add, -__value, scope)                         \
  __HIPSPV_ATOMIC(atomicMin##suffix, number, __hip_atomic_fetch_min, __value, scope)                          \
  __HIPSPV_ATOMIC(atomicMax##suffix, number, __hip_atomic_fetch_max, __value, scope)                          \
  __HIPSPV_ATOMIC(atomicExch##suffix, number, __hip_atomic_exchange, __value, scope)                          \
  __HIPSPV_ATOMIC(atomicAnd##suffix, integer, __hip_atomic_fetch_and, __value, scope)                         \
  __HIPSPV_ATOMIC(atomicOr##suffix, integer, __hip_atomic_fetch_or, __value, scope)                           \
  __HIPSPV_ATOMIC(atomicXor##suffix, integer, __hip_atomic_fetch_xor, __value, scope)                         \
  __HIPSPV_REPLACEABLE unsigned atomicInc##suffix(unsigned *__address, unsigned __limit) {                    \
    return __scoped_atomic_fetch_uinc(__address, __limit, __ATOMIC_RELAXED, __MEMORY_SCOPE_##c_scope);        \
  }                                                                                                           \
  __HIPSPV_REPLACEABLE unsigned atomicDec##suffix(unsigned *__address, unsigned __limit) {                    \
    return __scoped_atomic_fetch_udec(__address, __limit, __ATOMIC_RELAXED, __MEMORY_SCOPE_##c_scope);        \
  }                                                                                                           \
  template <class _T, class _Value = typename __hipspv::__atomic_number<_T>::type>                            \
  __HIPSPV_INLINE _T atomicCAS##suffix(_T *__address, __decay(_T) __expected, __decay(_T) __value) {          \
    __hip_atomic_compare_exchange_strong(__address, &__expected, __value, __ATOMIC_RELAXED, __ATOMIC_RELAXED, \
                                         __HIP_MEMORY_SCOPE_##scope);                                         \
    return __expected;                                                                                        \
  }

__HIPSPV_ATOMICS(, AGENT, DEVICE)
__HIPSPV_ATOMICS(_block, WORKGROUP, WRKGRP)
__HIPSPV_ATOMICS(_system, SYSTEM, SYSTEM)

// On AMD's GPUs these choose between an instruction and a loop. Here the device's instruction is always safe.
__HIPSPV_ATOMIC(safeAtomicAdd, number, __hip_atomic_fetch_add, __value, AGENT)
__HIPSPV_ATOMIC(safeAtomicMin, number, __hip_atomic_fetch_min, __value, AGENT)
__HIPSPV_ATOMIC(safeAtomicMax, number, __hip_atomic_fetch_max, __value, AGENT)
__HIPSPV_ATOMIC(unsafeAtomicAdd, number, __hip_atomic_fetch_add, __value, AGENT)
__HIPSPV_ATOMIC(unsafeAtomicMin, number, __hip_atomic_fetch_min, __value, AGENT)
__HIPSPV_ATOMIC(unsafeAtomicMax, number, __hip_atomic_fetch_max, __value, AGENT)

__HIPSPV_REPLACEABLE void atomicAddNoRet(float *__address, float __value) { atomicAdd(__address, __value); }
