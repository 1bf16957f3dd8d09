// The short vector types, char1 to double4, and their make_* functions, for C and C++.
#pragma once

#include "detail/portable.h"

// Programs read arrays of any type through vectors, to move more at a time.
#ifdef __clang__
#define __HIPSPV_VECTOR_ALIASES __attribute__((may_alias))
#else
#define __HIPSPV_VECTOR_ALIASES
#endif

// A vector is aligned to its size, but in CUDA to at most 16. One of three elements is laid out like an array.
#ifdef __HIPSPV_CUDA_SOURCE__
#define __HIPSPV_VECTOR_ALIGNMENT(bytes) ((bytes) < 16 ? (bytes) : 16)
#else
#define __HIPSPV_VECTOR_ALIGNMENT(bytes) (bytes)
#endif
#define __HIPSPV_VECTOR_ALIGNED(_T, _Size) \
  __attribute__((aligned((_Size) == 3 ? sizeof(_T) : __HIPSPV_VECTOR_ALIGNMENT((_Size) * sizeof(_T)))))

#ifdef __cplusplus

template <typename _T, unsigned _Size>
struct HIP_vector_type;

#ifdef __HIPSPV_CUDA_SOURCE__

// CUDA's vectors are aggregates: float4{1} is (1, 0, 0, 0) there, and (1, 1, 1, 1) in HIP. The name is the same,
// so that objects of both languages link together.
template <typename _T>
struct __hipspv_vector_element {
  typedef _T type;
};
template <>
struct __hipspv_vector_element<char> {
  typedef signed char type;
};
#define __HIPSPV_VECTOR_MEMBERS(_Size, ...) typename __hipspv_vector_element<_T>::type __VA_ARGS__

#else

template <typename _T>
__HIPSPV_PORTABLE constexpr _T __hipspv_identity(_T value) {
  return value;
}
template <typename _From, typename _To>
using __hipspv_if_converts = decltype(__hipspv_identity<_To>(*static_cast<_From *>(nullptr)));

// The type of `data`, which views all elements at once.
template <typename _T, unsigned _Size>
struct __hipspv_native_vector {
#ifdef __clang__
  typedef _T type __attribute__((ext_vector_type(_Size)));
#else
  typedef _T type[_Size];
#endif
};
template <typename _T>
struct __hipspv_native_vector<_T, 3> {
  typedef _T type[3];
};

#define __HIPSPV_VECTOR_MEMBERS(_Size, ...)                                                                            \
  typedef typename __hipspv_native_vector<_T, _Size>::type Native_vec_;                                                \
  __extension__ union {                                                                                                \
    __extension__ struct {                                                                                             \
      _T __VA_ARGS__;                                                                                                  \
    };                                                                                                                 \
    Native_vec_ data;                                                                                                  \
  };                                                                                                                   \
  __HIPSPV_PORTABLE _T &operator[](decltype(sizeof 0) i) { return reinterpret_cast<_T *>(this)[i]; }                   \
  __HIPSPV_PORTABLE const _T &operator[](decltype(sizeof 0) i) const { return reinterpret_cast<const _T *>(this)[i]; } \
  HIP_vector_type() = default

#endif

// The constructors take any arithmetic types, so that braces may narrow.
template <typename _T>
struct __HIPSPV_VECTOR_ALIASES __HIPSPV_VECTOR_ALIGNED(_T, 1) HIP_vector_type<_T, 1> {
  typedef _T value_type;
  __HIPSPV_VECTOR_MEMBERS(1, x);
#ifndef __HIPSPV_CUDA_SOURCE__
  template <typename _First, typename = __hipspv_if_converts<_First, _T>>
  __HIPSPV_PORTABLE constexpr explicit HIP_vector_type(_First a) : x(_T(a)) {}
#endif
};

template <typename _T>
struct __HIPSPV_VECTOR_ALIASES __HIPSPV_VECTOR_ALIGNED(_T, 2) HIP_vector_type<_T, 2> {
  typedef _T value_type;
  __HIPSPV_VECTOR_MEMBERS(2, x, y);
#ifndef __HIPSPV_CUDA_SOURCE__
  template <typename _First, typename = __hipspv_if_converts<_First, _T>>
  __HIPSPV_PORTABLE constexpr explicit HIP_vector_type(_First a) : x(_T(a)), y(_T(a)) {}
  template <typename _First, typename _Second>
  __HIPSPV_PORTABLE constexpr HIP_vector_type(_First a, _Second b) : x(static_cast<_T>(a)), y(static_cast<_T>(b)) {}
#endif
};

template <typename _T>
struct __HIPSPV_VECTOR_ALIASES __HIPSPV_VECTOR_ALIGNED(_T, 3) HIP_vector_type<_T, 3> {
  typedef _T value_type;
  __HIPSPV_VECTOR_MEMBERS(3, x, y, z);
#ifndef __HIPSPV_CUDA_SOURCE__
  template <typename _First, typename = __hipspv_if_converts<_First, _T>>
  __HIPSPV_PORTABLE constexpr explicit HIP_vector_type(_First a) : x(_T(a)), y(_T(a)), z(_T(a)) {}
  template <typename _First, typename _Second, typename _Third>
  __HIPSPV_PORTABLE constexpr HIP_vector_type(_First a, _Second b, _Third c)
      : x(static_cast<_T>(a)), y(static_cast<_T>(b)), z(static_cast<_T>(c)) {}
#endif
};

template <typename _T>
struct __HIPSPV_VECTOR_ALIASES __HIPSPV_VECTOR_ALIGNED(_T, 4) HIP_vector_type<_T, 4> {
  typedef _T value_type;
  __HIPSPV_VECTOR_MEMBERS(4, x, y, z, w);
#ifndef __HIPSPV_CUDA_SOURCE__
  template <typename _First, typename = __hipspv_if_converts<_First, _T>>
  __HIPSPV_PORTABLE constexpr explicit HIP_vector_type(_First a) : x(_T(a)), y(_T(a)), z(_T(a)), w(_T(a)) {}
  template <typename _First, typename _Second, typename _Third, typename _Fourth>
  __HIPSPV_PORTABLE constexpr HIP_vector_type(_First a, _Second b, _Third c, _Fourth d)
      : x(static_cast<_T>(a)), y(static_cast<_T>(b)), z(static_cast<_T>(c)), w(static_cast<_T>(d)) {}
#endif
};

// make_* is a template only so that a program instantiates just the vectors that it uses.
#define __HIPSPV_VECTOR(name, _T, _Size, parameters, ...)      \
  typedef HIP_vector_type<_T, _Size> name;                     \
  template <typename _Vector = name>                           \
  __HIPSPV_PORTABLE constexpr _Vector make_##name parameters { \
    return _Vector{__VA_ARGS__};                               \
  }

#include "detail/vector_operators.h"

#else

#define __HIPSPV_VECTOR(name, _T, _Size, parameters, ...)                          \
  typedef struct __HIPSPV_VECTOR_ALIASES __HIPSPV_VECTOR_ALIGNED(_T, _Size) name { \
    _T __VA_ARGS__;                                                                \
  } name;                                                                          \
  __HIPSPV_PORTABLE name make_##name parameters {                                  \
    name vector = {__VA_ARGS__};                                                   \
    return vector;                                                                 \
  }

#endif

#define __HIPSPV_VECTORS(stem, _T)                             \
  __HIPSPV_VECTOR(stem##1, _T, 1, (_T x), x)                   \
  __HIPSPV_VECTOR(stem##2, _T, 2, (_T x, _T y), x, y)          \
  __HIPSPV_VECTOR(stem##3, _T, 3, (_T x, _T y, _T z), x, y, z) \
  __HIPSPV_VECTOR(stem##4, _T, 4, (_T x, _T y, _T z, _T w), x, y, z, w)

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
#undef __HIPSPV_VECTOR_ALIGNMENT
#undef __HIPSPV_VECTOR_ALIASES
