// The functions beyond C's that nvcc gives host code too. They work in `long double`, which leaves one rounding.
#pragma once

namespace __hipspv {

// A template, so that a file that calls none of them pays next to nothing.
template <class _Wide>
struct __host_math {
  static constexpr _Wide __pi() { return 3.14159265358979323846264338327950288L; }
  static _Wide __rsqrt(_Wide __x) { return 1 / __builtin_sqrtl(__x); }
  static _Wide __rcbrt(_Wide __x) { return 1 / __builtin_cbrtl(__x); }

  static _Wide __sinpi(_Wide __x) {
    _Wide __turn = __builtin_remainderl(__x, 2);
    if (__builtin_fabsl(__turn) > 0.5L) __turn = __builtin_copysignl(1, __turn) - __turn;
    return __turn == 0 ? __builtin_copysignl(0, __x) : __builtin_sinl(__pi() * __turn);
  }
  static _Wide __cospi(_Wide __x) {
    return __builtin_sinl(__pi() * (0.5L - __builtin_fabsl(__builtin_remainderl(__x, 2))));
  }

  // The derivative of erf.
  static _Wide __slope(_Wide __x) { return 2 / __builtin_sqrtl(__pi()) * __builtin_expl(-__x * __x); }

  // Both inverses take Newton's steps, each where its function does not cancel.
  static _Wide __erfinv(_Wide __y) {
    if (__builtin_fabsl(__y) > 0.5L) return __builtin_copysignl(__erfcinv(1 - __builtin_fabsl(__y)), __y);
    _Wide __x = __y;
    for (int __step = 0; __step < 6 && __y != 0; __step++) __x -= (__builtin_erfl(__x) - __y) / __slope(__x);
    return __x;
  }
  static _Wide __erfcinv(_Wide __y) {
    if (__y > 1.5L) return -__erfcinv(2 - __y);
    if (__y >= 0.5L) return __erfinv(1 - __y);
    _Wide __x = __builtin_sqrtl(-__builtin_logl(__y));
    for (int __step = 0; __step < 8 && __y != 0; __step++) {
      _Wide __tail = __builtin_erfcl(__x);
      __x += __builtin_logl(__tail / __y) * __tail / __slope(__x);
    }
    return __x;
  }

  static _Wide __erfcx(_Wide __x) {
    if (!(__x > 25)) return __builtin_expl(__x * __x) * __builtin_erfcl(__x);
    _Wide __series = 1;
    for (int __term = 17; __term > 0; __term -= 2) __series = 1 - __term * __series / (2 * __x * __x);
    return __series / (__x * __builtin_sqrtl(__pi()));
  }
  static _Wide __normcdf(_Wide __x) { return __builtin_erfcl(-__x / __builtin_sqrtl(2)) / 2; }
  static _Wide __normcdfinv(_Wide __p) { return 0 - __builtin_sqrtl(2) * __erfcinv(2 * __p); }
};

}  // namespace __hipspv

// As templates they yield to a program's own, and to those that newer C libraries have.
#define __HIPSPV_HOST_OVERLOAD(T, name, function)       \
  template <class _Wide = long double>                  \
  __host__ inline T name(T __x) {                       \
    return __hipspv::__host_math<_Wide>::function(__x); \
  }
#define __HIPSPV_HOST_MATH(name)                   \
  __HIPSPV_HOST_OVERLOAD(float, name##f, __##name) \
  __HIPSPV_HOST_OVERLOAD(float, name, __##name)    \
  __HIPSPV_HOST_OVERLOAD(double, name, __##name)
__HIPSPV_HOST_MATH(rsqrt)
__HIPSPV_HOST_MATH(rcbrt)
__HIPSPV_HOST_MATH(sinpi)
__HIPSPV_HOST_MATH(cospi)
__HIPSPV_HOST_MATH(erfinv)
__HIPSPV_HOST_MATH(erfcinv)
__HIPSPV_HOST_MATH(erfcx)
__HIPSPV_HOST_MATH(normcdf)
__HIPSPV_HOST_MATH(normcdfinv)

#define __HIPSPV_HOST_SINCOSPI(T, name)                  \
  template <class _Wide = long double>                   \
  __host__ inline void name(T __x, T *__sin, T *__cos) { \
    *__sin = __hipspv::__host_math<_Wide>::__sinpi(__x); \
    *__cos = __hipspv::__host_math<_Wide>::__cospi(__x); \
  }
__HIPSPV_HOST_SINCOSPI(float, sincospif)
__HIPSPV_HOST_SINCOSPI(float, sincospi)
__HIPSPV_HOST_SINCOSPI(double, sincospi)

#define __HIPSPV_HOST_MIN_MAX(prefix, T)        \
  template <class = void>                       \
  __host__ inline T prefix##min(T __a, T __b) { \
    return __hipspv::__lesser(__a, __b);        \
  }                                             \
  template <class = void>                       \
  __host__ inline T prefix##max(T __a, T __b) { \
    return __hipspv::__greater(__a, __b);       \
  }
__HIPSPV_HOST_MIN_MAX(u, unsigned)
__HIPSPV_HOST_MIN_MAX(ll, long long)
__HIPSPV_HOST_MIN_MAX(ull, unsigned long long)
