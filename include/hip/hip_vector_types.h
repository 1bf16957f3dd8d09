// The short vector types, char1 to double4, and their make_* functions, for C and C++.
#pragma once

#include "detail/host_device_inline.h"

// A vector is aligned to its size, except one of three elements, which is laid out like an array.
#define __HIPSPV_VECTOR_ALIGNED(__T, __N) __attribute__((aligned((__N) == 3 ? sizeof(__T) : (__N) * sizeof(__T))))

#ifdef __cplusplus

template <typename __T, unsigned __N>
struct HIP_vector_type;

#ifdef __HIPSPV_CUDA_SOURCE__

// CUDA's vectors are aggregates: float4{1} is (1, 0, 0, 0) there, and (1, 1, 1, 1) in HIP. The name and the layout are
// the same, so that objects of both languages link together.
#define __HIPSPV_VECTOR_MEMBERS(__N, ...) __T __VA_ARGS__

#else

template <typename __T>
__HIPSPV_INLINE constexpr __T __hipspv_identity(__T value) {
  return value;
}
template <typename From, typename To>
using __hipspv_if_converts = decltype(__hipspv_identity<To>(*static_cast<From *>(nullptr)));

// The type of `data`, which views all elements at once.
template <typename __T, unsigned __N>
struct __hipspv_native_vector {
#ifdef __clang__
  typedef __T type __attribute__((ext_vector_type(__N)));
#else
  typedef __T type[__N];
#endif
};
template <typename __T>
struct __hipspv_native_vector<__T, 3> {
  typedef __T type[3];
};

#define __HIPSPV_VECTOR_MEMBERS(__N, ...)                                                                              \
  typedef typename __hipspv_native_vector<__T, __N>::type Native_vec_;                                                 \
  __extension__ union {                                                                                                \
    __extension__ struct {                                                                                             \
      __T __VA_ARGS__;                                                                                                 \
    };                                                                                                                 \
    Native_vec_ data;                                                                                                  \
  };                                                                                                                   \
  __HIPSPV_INLINE __T &operator[](decltype(sizeof 0) i) { return reinterpret_cast<__T *>(this)[i]; }                   \
  __HIPSPV_INLINE const __T &operator[](decltype(sizeof 0) i) const { return reinterpret_cast<const __T *>(this)[i]; } \
  HIP_vector_type() = default

#endif

// The constructors take any arithmetic types, so that braces may narrow.
template <typename __T>
struct __HIPSPV_VECTOR_ALIGNED(__T, 1) HIP_vector_type<__T, 1> {
  typedef __T value_type;
  __HIPSPV_VECTOR_MEMBERS(1, x);
#ifndef __HIPSPV_CUDA_SOURCE__
  template <typename __X, typename = __hipspv_if_converts<__X, __T>>
  __HIPSPV_INLINE constexpr explicit HIP_vector_type(__X a) : x(__T(a)) {}
#endif
};

template <typename __T>
struct __HIPSPV_VECTOR_ALIGNED(__T, 2) HIP_vector_type<__T, 2> {
  typedef __T value_type;
  __HIPSPV_VECTOR_MEMBERS(2, x, y);
#ifndef __HIPSPV_CUDA_SOURCE__
  template <typename __X, typename = __hipspv_if_converts<__X, __T>>
  __HIPSPV_INLINE constexpr explicit HIP_vector_type(__X a) : x(__T(a)), y(__T(a)) {}
  template <typename __X, typename __Y>
  __HIPSPV_INLINE constexpr HIP_vector_type(__X a, __Y b) : x(static_cast<__T>(a)), y(static_cast<__T>(b)) {}
#endif
};

template <typename __T>
struct __HIPSPV_VECTOR_ALIGNED(__T, 3) HIP_vector_type<__T, 3> {
  typedef __T value_type;
  __HIPSPV_VECTOR_MEMBERS(3, x, y, z);
#ifndef __HIPSPV_CUDA_SOURCE__
  template <typename __X, typename = __hipspv_if_converts<__X, __T>>
  __HIPSPV_INLINE constexpr explicit HIP_vector_type(__X a) : x(__T(a)), y(__T(a)), z(__T(a)) {}
  template <typename __X, typename __Y, typename __Z>
  __HIPSPV_INLINE constexpr HIP_vector_type(__X a, __Y b, __Z c)
      : x(static_cast<__T>(a)), y(static_cast<__T>(b)), z(static_cast<__T>(c)) {}
#endif
};

template <typename __T>
struct __HIPSPV_VECTOR_ALIGNED(__T, 4) HIP_vector_type<__T, 4> {
  typedef __T value_type;
  __HIPSPV_VECTOR_MEMBERS(4, x, y, z, w);
#ifndef __HIPSPV_CUDA_SOURCE__
  template <typename __X, typename = __hipspv_if_converts<__X, __T>>
  __HIPSPV_INLINE constexpr explicit HIP_vector_type(__X a) : x(__T(a)), y(__T(a)), z(__T(a)), w(__T(a)) {}
  template <typename __X, typename __Y, typename __Z, typename __W>
  __HIPSPV_INLINE constexpr HIP_vector_type(__X a, __Y b, __Z c, __W d)
      : x(static_cast<__T>(a)), y(static_cast<__T>(b)), z(static_cast<__T>(c)), w(static_cast<__T>(d)) {}
#endif
};

// make_* is a template only so that a program instantiates just the vectors that it uses.
#define __HIPSPV_VECTOR(name, __T, __N, parameters, ...)    \
  typedef HIP_vector_type<__T, __N> name;                   \
  template <typename Vector = name>                         \
  __HIPSPV_INLINE constexpr Vector make_##name parameters { \
    return Vector{__VA_ARGS__};                             \
  }

#include "detail/vector_operators.h"

#else

#define __HIPSPV_VECTOR(name, __T, __N, parameters, ...)  \
  typedef struct __HIPSPV_VECTOR_ALIGNED(__T, __N) name { \
    __T __VA_ARGS__;                                      \
  } name;                                                 \
  __HIPSPV_INLINE name make_##name parameters {           \
    name vector = {__VA_ARGS__};                          \
    return vector;                                        \
  }

#endif

#define __HIPSPV_VECTORS(stem, __T)                                \
  __HIPSPV_VECTOR(stem##1, __T, 1, (__T x), x)                     \
  __HIPSPV_VECTOR(stem##2, __T, 2, (__T x, __T y), x, y)           \
  __HIPSPV_VECTOR(stem##3, __T, 3, (__T x, __T y, __T z), x, y, z) \
  __HIPSPV_VECTOR(stem##4, __T, 4, (__T x, __T y, __T z, __T w), x, y, z, w)

__HIPSPV_VECTORS(char, char)
__HIPSPV_VECTORS(uchar, unsigned char)
__HIPSPV_VECTORS(short, short)
__HIPSPV_VECTORS(ushort, unsigned short)
__HIPSPV_VECTORS(int, int)
__HIPSPV_VECTORS(uint, unsigned int)
__HIPSPV_VECTORS(long, long)
__HIPSPV_VECTORS(ulong, unsigned long)
__HIPSPV_VECTORS(longlong, long long)
__HIPSPV_VECTORS(ulonglong, unsigned long long)
__HIPSPV_VECTORS(float, float)
__HIPSPV_VECTORS(double, double)

#undef __HIPSPV_VECTORS
#undef __HIPSPV_VECTOR
#undef __HIPSPV_VECTOR_MEMBERS
#undef __HIPSPV_VECTOR_ALIGNED
