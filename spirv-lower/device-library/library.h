// What the files of the device library share. They include no system header, which keeps a clean build short.
#pragma once

#include <hip/detail/host_defines.h>
#include <hip/detail/primitives.h>

#define EXPORT extern "C" __device__
#define LOCAL static __device__ inline

using u8 = unsigned char;
using u32 = unsigned;
using i64 = long long;
using u64 = unsigned long long;
using size_t = __SIZE_TYPE__;

template <class T>
LOCAL T lesser(T a, T b) {
  return b < a ? b : a;
}
template <class T>
LOCAL T greater(T a, T b) {
  return a < b ? b : a;
}

// Relaxed atomics among all the threads of the device.
template <class T>
LOCAL T atomic_load(T *address) {
  return __hip_atomic_load(address, __ATOMIC_RELAXED, __HIP_MEMORY_SCOPE_AGENT);
}
template <class T>
LOCAL T atomic_add(T *address, T value) {
  return __hip_atomic_fetch_add(address, value, __ATOMIC_RELAXED, __HIP_MEMORY_SCOPE_AGENT);
}
// On failure `expected` becomes what was found.
template <class T>
LOCAL bool atomic_replace(T *address, T &expected, T value) {
  return __hip_atomic_compare_exchange_strong(address, &expected, value, __ATOMIC_RELAXED, __ATOMIC_RELAXED,
                                              __HIP_MEMORY_SCOPE_AGENT);
}
