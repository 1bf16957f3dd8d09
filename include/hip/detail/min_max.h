// The global `min` and `max`, on host and device.
#pragma once

#include "promotion.h"

namespace __hipspv {
// The result for two numbers, or for two values of any one type. Other pairs have none.
template <class _A, class _B, bool = __is_class(_A) || __is_class(_B)>
struct __extreme {
#ifdef __CUDACC__
  typedef __promoted<__decay(decltype(true ? _A() : _B()))> type;
#else
  typedef __decay(decltype(true ? _A() : _B())) type;
#endif
};
template <class _A, class _B>
struct __extreme<_A, _B, true> {};
template <class _A>
struct __extreme<_A, _A, true> {
  typedef _A type;
};

template <class _T>
constexpr _T __lesser(_T __a, _T __b) {
  return __a < __b ? __a : __b;
}
template <class _T>
constexpr _T __greater(_T __a, _T __b) {
  return __a > __b ? __a : __b;
}
// A NaN gives way to a number.
__host__ __device__ inline float __lesser(float __a, float __b) { return __builtin_fminf(__a, __b); }
__host__ __device__ inline float __greater(float __a, float __b) { return __builtin_fmaxf(__a, __b); }
__host__ __device__ inline double __lesser(double __a, double __b) { return __builtin_fmin(__a, __b); }
__host__ __device__ inline double __greater(double __a, double __b) { return __builtin_fmax(__a, __b); }
}  // namespace __hipspv

// Two type parameters make these the least specialised candidates, so that std::min under `using namespace std`, or a
// program's own template, wins rather than ties.
// Each side has its own: only a candidate of the host's own keeps a __host__ __device__ caller from those below.
#define __HIPSPV_EXTREME(side, name, pick)                                             \
  template <class _A, class _B, class _T = typename __hipspv::__extreme<_A, _B>::type> \
  side constexpr _T name(_A __a, _B __b) {                                             \
    return __hipspv::pick(static_cast<_T>(__a), static_cast<_T>(__b));                 \
  }
__HIPSPV_EXTREME(__host__, min, __lesser)
__HIPSPV_EXTREME(__host__, max, __greater)
__HIPSPV_EXTREME(__device__, min, __lesser)
__HIPSPV_EXTREME(__device__, max, __greater)

// These serve arguments that only convert to a number, and keep the rule for NaN under `using namespace std`.
__HIPSPV_INLINE float min(float __a, float __b) { return __hipspv::__lesser(__a, __b); }
__HIPSPV_INLINE float max(float __a, float __b) { return __hipspv::__greater(__a, __b); }
__HIPSPV_INLINE double min(double __a, double __b) { return __hipspv::__lesser(__a, __b); }
__HIPSPV_INLINE double max(double __a, double __b) { return __hipspv::__greater(__a, __b); }
__device__ constexpr int min(int __a, int __b) { return __hipspv::__lesser(__a, __b); }
__device__ constexpr int max(int __a, int __b) { return __hipspv::__greater(__a, __b); }

#define __HIPSPV_TYPED_MIN_MAX(prefix, T)                                                   \
  __HIPSPV_REPLACEABLE T prefix##min(T __a, T __b) { return __hipspv::__lesser(__a, __b); } \
  __HIPSPV_REPLACEABLE T prefix##max(T __a, T __b) { return __hipspv::__greater(__a, __b); }
__HIPSPV_TYPED_MIN_MAX(u, unsigned)
__HIPSPV_TYPED_MIN_MAX(ll, long long)
__HIPSPV_TYPED_MIN_MAX(ull, unsigned long long)
