// The part of the C library that kernels can call.
#pragma once

#include "host_defines.h"

extern "C" __device__ int printf(const char *, ...);
__HIPSPV_LIBRARY void *malloc(__SIZE_TYPE__);
__HIPSPV_LIBRARY void free(void *);
__HIPSPV_LIBRARY __attribute__((noreturn)) void abort();
#ifdef __CUDACC__
// One function for both sides, as libcu++ declares it again under NDEBUG.
__HIPSPV_LIBRARY __host__ __attribute__((noreturn)) void __assert_fail(const char *, const char *, unsigned,
                                                                       const char *) noexcept;
#else
__HIPSPV_LIBRARY __attribute__((noreturn)) void __assert_fail(const char *, const char *, unsigned, const char *);
#endif
__HIPSPV_REPLACEABLE __attribute__((noreturn)) void __assertfail() { abort(); }

// What _FORTIFY_SOURCE turns printf into.
template <class... _Args>
__HIPSPV_INLINE int __printf_chk(int, const char *__format, _Args... __args) {
  return printf(__format, __args...);
}

__HIPSPV_INLINE int abs(int __x) { return __x < 0 ? 0u - __x : __x; }
__HIPSPV_INLINE long labs(long __x) { return __x < 0 ? 0ul - __x : __x; }
__HIPSPV_INLINE long long llabs(long long __x) { return labs(__x); }

__HIPSPV_INLINE void *memcpy(void *__to, const void *__from, __SIZE_TYPE__ __n) {
  return __builtin_memcpy(__to, __from, __n);
}
__HIPSPV_INLINE void *memset(void *__to, int __byte, __SIZE_TYPE__ __n) { return __builtin_memset(__to, __byte, __n); }
__HIPSPV_REPLACEABLE void *memmove(void *__to, const void *__from, __SIZE_TYPE__ __n) {
  return __builtin_memmove(__to, __from, __n);
}

__HIPSPV_REPLACEABLE int memcmp(const void *__a, const void *__b, __SIZE_TYPE__ __n) {
  return __builtin_memcmp(__a, __b, __n);
}
__HIPSPV_REPLACEABLE __SIZE_TYPE__ strlen(const char *__s) { return __builtin_strlen(__s); }
__HIPSPV_REPLACEABLE int strcmp(const char *__a, const char *__b) { return __builtin_strcmp(__a, __b); }
__HIPSPV_REPLACEABLE int strncmp(const char *__a, const char *__b, __SIZE_TYPE__ __n) {
  return __builtin_strncmp(__a, __b, __n);
}
__HIPSPV_REPLACEABLE char *strcpy(char *__to, const char *__from) { return __builtin_strcpy(__to, __from); }
__HIPSPV_REPLACEABLE char *strncpy(char *__to, const char *__from, __SIZE_TYPE__ __n) {
  return __builtin_strncpy(__to, __from, __n);
}
__HIPSPV_REPLACEABLE char *strcat(char *__to, const char *__from) { return __builtin_strcat(__to, __from); }
