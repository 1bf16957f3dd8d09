// Integer intrinsics, casts that keep the bits, classes of numbers, and loads and stores with cache hints.
#pragma once

#include "host_defines.h"
#include "primitives.h"

#ifdef __HIPSPV_CUDA_SOURCE__
typedef int __hipspv_bit_count;
#else
typedef unsigned __hipspv_bit_count;
#endif

__HIPSPV_INLINE __hipspv_bit_count __popc(unsigned __x) { return __builtin_popcount(__x); }
__HIPSPV_INLINE __hipspv_bit_count __popcll(unsigned long long __x) { return __builtin_popcountll(__x); }
__HIPSPV_INLINE int __clz(int __x) { return __builtin_clzg(static_cast<unsigned>(__x), 32); }
__HIPSPV_INLINE int __clzll(long long __x) { return __builtin_clzg(static_cast<unsigned long long>(__x), 64); }
#ifdef __HIPSPV_CUDA_SOURCE__
__HIPSPV_INLINE int __ffs(int __x) { return __builtin_ffs(__x); }
__HIPSPV_INLINE int __ffsll(long long __x) { return __builtin_ffsll(__x); }
#else
__HIPSPV_INLINE unsigned __ffs(unsigned __x) { return __builtin_ffs(__x); }
__HIPSPV_INLINE unsigned __ffsll(unsigned long long __x) { return __builtin_ffsll(__x); }
#endif
__HIPSPV_INLINE unsigned __brev(unsigned __x) { return __builtin_bitreverse32(__x); }
__HIPSPV_INLINE unsigned long long __brevll(unsigned long long __x) { return __builtin_bitreverse64(__x); }

// The rest are in spirv-lower/device-library/integer.hip.
__HIPSPV_LIBRARY unsigned __byte_perm(unsigned __low, unsigned __high, unsigned __selector);
__HIPSPV_LIBRARY int __mul24(int, int), __mulhi(int, int);
__HIPSPV_LIBRARY unsigned __umul24(unsigned, unsigned), __umulhi(unsigned, unsigned);
__HIPSPV_LIBRARY long long __mul64hi(long long, long long);
__HIPSPV_LIBRARY unsigned long long __umul64hi(unsigned long long, unsigned long long);
__HIPSPV_LIBRARY int __hadd(int, int), __rhadd(int, int);
__HIPSPV_LIBRARY unsigned __uhadd(unsigned, unsigned), __urhadd(unsigned, unsigned);
__HIPSPV_LIBRARY unsigned __sad(int, int, unsigned), __usad(unsigned, unsigned, unsigned);
__HIPSPV_LIBRARY unsigned __funnelshift_l(unsigned __low, unsigned __high, unsigned __shift);
__HIPSPV_LIBRARY unsigned __funnelshift_lc(unsigned __low, unsigned __high, unsigned __shift);
__HIPSPV_LIBRARY unsigned __funnelshift_r(unsigned __low, unsigned __high, unsigned __shift);
__HIPSPV_LIBRARY unsigned __funnelshift_rc(unsigned __low, unsigned __high, unsigned __shift);
__HIPSPV_LIBRARY unsigned __fns64(unsigned long long __mask, unsigned __base, int __offset);
__HIPSPV_LIBRARY unsigned __fns32(unsigned long long __mask, unsigned __base, int __offset);
__HIPSPV_REPLACEABLE unsigned __fns(unsigned __mask, unsigned __base, int __offset) {
  return __fns32(__mask, __base, __offset);
}
__HIPSPV_LIBRARY unsigned __lastbit_u32_u32(unsigned), __lastbit_u32_u64(unsigned long long);
__HIPSPV_LIBRARY unsigned __bitextract_u32(unsigned, unsigned __offset, unsigned __width);
__HIPSPV_LIBRARY unsigned long __bitextract_u64(unsigned long, unsigned __offset, unsigned __width);
__HIPSPV_LIBRARY unsigned __bitinsert_u32(unsigned, unsigned __field, unsigned __offset, unsigned __width);
__HIPSPV_LIBRARY unsigned long __bitinsert_u64(unsigned long, unsigned long __field, unsigned __offset,
                                               unsigned __width);

__HIPSPV_INLINE int __float_as_int(float __x) { return __builtin_bit_cast(int, __x); }
__HIPSPV_INLINE unsigned __float_as_uint(float __x) { return __builtin_bit_cast(unsigned, __x); }
__HIPSPV_INLINE float __int_as_float(int __x) { return __builtin_bit_cast(float, __x); }
__HIPSPV_INLINE float __uint_as_float(unsigned __x) { return __builtin_bit_cast(float, __x); }
__HIPSPV_INLINE long long __double_as_longlong(double __x) { return __builtin_bit_cast(long long, __x); }
__HIPSPV_INLINE double __longlong_as_double(long long __x) { return __builtin_bit_cast(double, __x); }
__HIPSPV_INLINE int __double2hiint(double __x) { return static_cast<int>(__double_as_longlong(__x) >> 32); }
__HIPSPV_INLINE int __double2loint(double __x) { return static_cast<int>(__double_as_longlong(__x)); }
__HIPSPV_INLINE double __hiloint2double(int __high, int __low) {
  return __longlong_as_double(static_cast<unsigned long long>(__high) << 32 | static_cast<unsigned>(__low));
}

#define __HIPSPV_CLASSIFIERS(suffix, Real)                                           \
  __HIPSPV_INLINE int __isnan##suffix(Real __x) { return __builtin_isnan(__x); }     \
  __HIPSPV_INLINE int __isinf##suffix(Real __x) { return __builtin_isinf(__x); }     \
  __HIPSPV_INLINE int __finite##suffix(Real __x) { return __builtin_isfinite(__x); } \
  __HIPSPV_INLINE int __signbit##suffix(Real __x) { return __builtin_signbit(__x); }
__HIPSPV_CLASSIFIERS(f, float)
__HIPSPV_CLASSIFIERS(, double)
#undef __HIPSPV_CLASSIFIERS

// OpenCL has no cache hints. The pack makes these less specialised than a program's own `__ldg(const T *)`.
#define __HIPSPV_HINTED_LOAD(name)                      \
  template <class _T, class... _None>                   \
  __HIPSPV_INLINE _T name(const _T *__from, _None...) { \
    return *__from;                                     \
  }
#define __HIPSPV_HINTED_STORE(name)                          \
  template <class _T>                                        \
  __HIPSPV_INLINE void name(_T *__to, __decay(_T) __value) { \
    *__to = __value;                                         \
  }
__HIPSPV_HINTED_LOAD(__ldg)
__HIPSPV_HINTED_LOAD(__ldca)
__HIPSPV_HINTED_LOAD(__ldcs)
__HIPSPV_HINTED_LOAD(__ldlu)
__HIPSPV_HINTED_STORE(__stwb)
__HIPSPV_HINTED_STORE(__stcg)
__HIPSPV_HINTED_STORE(__stcs)
__HIPSPV_HINTED_STORE(__stwt)

// Programs use these two to see what other blocks wrote, so they must not be served from a stale cache.
template <class _T>
__HIPSPV_INLINE _T __ldcv(const _T *__from) {
  typedef unsigned _BitInt(8 * (alignof(_T) < 8 ? alignof(_T) : 8)) __attribute__((may_alias)) _Word;
  _T __value;
  for (unsigned __i = 0; __i < sizeof(_T) / sizeof(_Word); ++__i)
    reinterpret_cast<_Word *>(&__value)[__i] = reinterpret_cast<const volatile _Word *>(__from)[__i];
  return __value;
}
template <class _T>
__HIPSPV_INLINE _T __ldcg(const _T *__from) {
  return __ldcv(__from);
}

// clang's own take a pointer of address space 0, which for our target is private memory.
#define __builtin_amdgcn_is_shared(pointer) __hipspv_is_shared((const volatile void *)(pointer))
#define __builtin_amdgcn_is_private(pointer) __hipspv_is_private((const volatile void *)(pointer))
__HIPSPV_REPLACEABLE unsigned __isShared(const void *__p) { return __hipspv_is_shared(__p); }
__HIPSPV_REPLACEABLE unsigned __isLocal(const void *__p) { return __hipspv_is_private(__p); }
__HIPSPV_REPLACEABLE unsigned __isGlobal(const void *__p) { return !__isShared(__p) && !__isLocal(__p); }
