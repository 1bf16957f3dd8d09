// CUDA's warp matrix functions.
#pragma once

#include "cuda_bf16.h"
#include "cuda_fp16.h"
#include "cuda_runtime.h"
#include <hip/detail/fragments.h>

#ifdef __HIP__

namespace nvcuda {
namespace wmma {

struct matrix_a;
struct matrix_b;
struct accumulator;
struct row_major;
struct col_major;
enum layout_t { mem_row_major, mem_col_major };

namespace precision {
struct tf32;
}

namespace experimental {
namespace precision {
struct u4;
struct s4;
struct b1;
}  // namespace precision
enum bmmaBitOp { bmmaBitOpXOR = 1, bmmaBitOpAND = 2 };
enum bmmaAccumulateOp { bmmaAccumulateOpPOPC = 1 };
}  // namespace experimental

// Rounds to nearest, and ties away from zero.
__HIPSPV_FRAGMENT_INLINE float __float_to_tf32(float __x) {
  return __builtin_isfinite(__x) ? __uint_as_float((__float_as_uint(__x) + 0x1000) & ~0x1fffu) : __x;
}

namespace __detail {
using namespace __hipspv_fragments;

// `__memory` is what a pointer to such elements points to, and `__depth` is the K of their fragments.
template <class _T>
struct __element;
#define __HIPSPV_ELEMENT(T, kind, bits, depth, Storage, Memory) \
  template <>                                                   \
  struct __element<T> {                                         \
    static constexpr __kind __is = kind;                        \
    static constexpr int __bits = bits, __depth = depth;        \
    typedef Storage __storage;                                  \
    typedef Memory __memory;                                    \
  }
__HIPSPV_ELEMENT(__half, __of_f16, 16, 16, __half, __half);
__HIPSPV_ELEMENT(__nv_bfloat16, __of_bf16, 16, 16, __nv_bfloat16, __nv_bfloat16);
__HIPSPV_ELEMENT(precision::tf32, __of_tf32, 32, 8, float, float);
__HIPSPV_ELEMENT(double, __of_f64, 64, 4, double, double);
__HIPSPV_ELEMENT(signed char, __of_s8, 8, 16, signed char, signed char);
__HIPSPV_ELEMENT(unsigned char, __of_u8, 8, 16, unsigned char, unsigned char);
__HIPSPV_ELEMENT(experimental::precision::s4, __of_s4, 4, 32, int, void);
__HIPSPV_ELEMENT(experimental::precision::u4, __of_u4, 4, 32, unsigned, void);
__HIPSPV_ELEMENT(experimental::precision::b1, __of_b1, 1, 128, unsigned, void);
#undef __HIPSPV_ELEMENT

// An operation has 16 rows of A and 8 columns of B, so a product of 8 by 32 is worked out as its transpose.
constexpr bool __is_transposed(int __m, int __n) { return __m < __n; }

constexpr bool __is_shape(int __m, int __n, int __k) {
  return __k == 16 ? __m * __n == 256 && __m % 8 == 0 && __n % 8 == 0 : __m == __n && __m == (__k == 8 ? 16 : 8);
}

template <class _T, class _Storage, int _Count, int _StorageCount>
struct alignas(sizeof(_Storage) == 8 ? 8 : 4) __elements {
  typedef _T element_type;
  typedef _Storage storage_element_type;
  enum { num_elements = _Count, num_storage_elements = _StorageCount };
  _Storage x[_StorageCount];
};

// A fragment of halves has 16 whatever its shape: what a lane holds, repeated.
template <class _T, int _Rows, int _K, int _Count = __is_same(_T, __half) ? 16 : _Rows * _K / 32>
using __factor_elements = __elements<_T, typename __element<_T>::__storage, _Count,
                                     _Count * __element<_T>::__bits / 8 / sizeof(typename __element<_T>::__storage)>;

template <int _M, int _N, int _K, class _T, bool _IsA, class _Layout>
struct __factor_fragment : __factor_elements<_T, _IsA ? _M : _N, _K> {
  static_assert(__is_shape(_M, _N, _K) && _K == __element<_T>::__depth, "no fragment of this type has this shape");
  static_assert(__is_same(_Layout, row_major) || __is_same(_Layout, col_major), "a factor needs a layout");
  static constexpr bool __has_rows = __is_same(_Layout, row_major) == _IsA;
  static_assert(__has_rows || __element<_T>::__bits >= 8, "parts of bytes need A by rows and B by columns");
  typedef __factor<_IsA ? _M : _N, _K, __element<_T>::__bits, _IsA != __is_transposed(_M, _N)> __tiles;
};

template <class _Tiles, class _Other, bool _IsSwapped>
struct __sides {
  typedef _Tiles __left;
  typedef _Other __right;
};
template <class _Tiles, class _Other>
struct __sides<_Tiles, _Other, true> : __sides<_Other, _Tiles, false> {};

// The two factors, in the order in which they are multiplied.
template <int _M, int _N, class _A, class _B>
struct __product : __sides<typename _A::__tiles, typename _B::__tiles, __is_transposed(_M, _N)> {
  typedef typename __product::__left _Left;
  typedef typename __product::__right _Right;
  static constexpr __kind __factor_kind = __element<typename _A::element_type>::__is;
  const void *__x, *__y;

  __HIPSPV_FRAGMENT_INLINE __product(const _A &__a, const _B &__b) : __x(__a.x), __y(__b.x) {
    if (__is_transposed(_M, _N)) __x = __b.x, __y = __a.x;
  }
  template <__kind _Sum, __mode _Mode = __plain>
  __HIPSPV_FRAGMENT_INLINE void __run(void *__d, const void *__c) const {
    __multiply_add<_Left, _Right, __factor_kind, _Sum, _Mode>(__d, __x, __y, __c);
  }

  template <int _Count>
  __HIPSPV_FRAGMENT_INLINE void __add(int (&__d)[_Count], const int (&__c)[_Count], bool __saturates) const {
    __saturates ? __run<__of_s32, __saturating>(__d, __c) : __run<__of_s32>(__d, __c);
  }
  template <int _Count>
  __HIPSPV_FRAGMENT_INLINE void __add(double (&__d)[_Count], const double (&__c)[_Count], bool __saturates) const {
    __run<__of_f64>(__d, __c);
    if (__saturates) __keep_finite(__d, __DBL_MAX__);
  }
  template <int _Count>
  __HIPSPV_FRAGMENT_INLINE void __add(__half (&__d)[_Count], const __half (&__c)[_Count], bool __saturates) const {
    __run<__of_f16>(__d, __c);
    if (__saturates) __keep_finite(__d, 65504.0f);
  }
  template <class _D, class _C, int _Count>
  __HIPSPV_FRAGMENT_INLINE void __add(_D (&__d)[_Count], const _C (&__c)[_Count], bool __saturates) const {
    __multiply_add_as_floats<_Left, _Right, __factor_kind>(__d, __x, __y, __c);
    if (__saturates) __keep_finite(__d, sizeof(_D) == 2 ? 65504.0f : __FLT_MAX__);
  }

  template <class _D, int _Count, class _Real>
  static __HIPSPV_FRAGMENT_INLINE void __keep_finite(_D (&__d)[_Count], _Real __most) {
    __HIPSPV_UNROLLED(int __i = 0; __i < _Count; __i++) {
      const _Real __v = static_cast<_Real>(__d[__i]);
      __d[__i] = static_cast<_D>(__v != __v ? 0 : __v > __most ? __most : __v < -__most ? -__most : __v);
    }
  }
};

template <int _M, int _N>
using __sum_tiles = __sum<__is_transposed(_M, _N) ? _N : _M, __is_transposed(_M, _N) ? _M : _N, true>;

}  // namespace __detail

template <class _Use, int _M, int _N, int _K, class _T, class _Layout = void>
class fragment;
template <int _M, int _N, int _K, class _T, class _Layout>
class fragment<matrix_a, _M, _N, _K, _T, _Layout> : public __detail::__factor_fragment<_M, _N, _K, _T, true, _Layout> {
};
template <int _M, int _N, int _K, class _T, class _Layout>
class fragment<matrix_b, _M, _N, _K, _T, _Layout> : public __detail::__factor_fragment<_M, _N, _K, _T, false, _Layout> {
};
template <int _M, int _N, int _K, class _T>
class fragment<accumulator, _M, _N, _K, _T> : public __detail::__elements<_T, _T, _M * _N / 32, _M * _N / 32> {
  static_assert(__detail::__is_shape(_M, _N, _K), "no fragment has this shape");
};

template <class _T, class _Storage, int _Count, int _StorageCount>
__HIPSPV_FRAGMENT_INLINE void fill_fragment(__detail::__elements<_T, _Storage, _Count, _StorageCount> &__fragment,
                                            const __decay(_Storage) &__value) {
  __detail::__fill(__fragment.x, __value);
}

// Parts of bytes all take the value's lowest bits.
template <class _T, class _Storage, int _Count, class = char[_Count > 1 ? 1 : -1]>
__HIPSPV_FRAGMENT_INLINE void fill_fragment(__detail::__elements<_T, _Storage, _Count, 1> &__fragment,
                                            const __decay(_Storage) &__value) {
  const unsigned __ones = (1u << 32 / _Count) - 1;
  __fragment.x[0] = (__value & __ones) * (~0u / __ones);
}

template <int _M, int _N, int _K, class _T, bool _IsA, class _Layout>
__HIPSPV_FRAGMENT_INLINE void load_matrix_sync(__detail::__factor_fragment<_M, _N, _K, _T, _IsA, _Layout> &__fragment,
                                               const typename __detail::__element<_T>::__memory *__p,
                                               unsigned __stride) {
  typedef __detail::__factor_fragment<_M, _N, _K, _T, _IsA, _Layout> _Fragment;
  typedef typename _Fragment::__tiles _Tiles;
  typedef typename _Tiles::_Word _Word;
  _Tiles::template __load<_Fragment::__has_rows, true>(__fragment.x, __p, __stride);
  __HIPSPV_UNROLLED(unsigned __i = _Tiles::__count; __i < sizeof __fragment.x / sizeof(_Word); __i++) {
    __detail::__set_word(__fragment.x, __i, __detail::__word_at<_Word>(__fragment.x, __i % _Tiles::__count));
  }
}

template <int _M, int _N, int _K, class _T>
__HIPSPV_FRAGMENT_INLINE void load_matrix_sync(fragment<accumulator, _M, _N, _K, _T> &__fragment,
                                               const __decay(_T) *__p, unsigned __stride, layout_t __layout) {
  const bool __has_rows = (__layout == mem_row_major) != __detail::__is_transposed(_M, _N);
  __detail::__sum_tiles<_M, _N>::__load(__fragment.x, __p, __stride, __has_rows);
}

template <int _M, int _N, int _K, class _T>
__HIPSPV_FRAGMENT_INLINE void store_matrix_sync(__decay(_T) *__p,
                                                const fragment<accumulator, _M, _N, _K, _T> &__fragment,
                                                unsigned __stride, layout_t __layout) {
  const bool __has_rows = (__layout == mem_row_major) != __detail::__is_transposed(_M, _N);
  __detail::__sum_tiles<_M, _N>::__store(__p, __fragment.x, __stride, __has_rows);
}

template <int _M, int _N, int _K, class _D, class _T, class _LayoutA, class _LayoutB, class _C>
__HIPSPV_FRAGMENT_INLINE void mma_sync(fragment<accumulator, _M, _N, _K, _D> &__d,
                                       const fragment<matrix_a, _M, _N, _K, _T, _LayoutA> &__a,
                                       const fragment<matrix_b, _M, _N, _K, _T, _LayoutB> &__b,
                                       const fragment<accumulator, _M, _N, _K, _C> &__c, bool __saturates = false) {
  __detail::__product<_M, _N, __decay(decltype(__a)), __decay(decltype(__b))>(__a, __b).__add(__d.x, __c.x,
                                                                                              __saturates);
}

template <class _Bit>
__HIPSPV_FRAGMENT_INLINE void bmma_sync(fragment<accumulator, 8, 8, 128, int> &__d,
                                        const fragment<matrix_a, 8, 8, 128, _Bit, row_major> &__a,
                                        const fragment<matrix_b, 8, 8, 128, _Bit, col_major> &__b,
                                        const fragment<accumulator, 8, 8, 128, int> &__c,
                                        experimental::bmmaBitOp __op = experimental::bmmaBitOpXOR,
                                        experimental::bmmaAccumulateOp = experimental::bmmaAccumulateOpPOPC) {
  const __detail::__product<8, 8, __decay(decltype(__a)), __decay(decltype(__b))> __bits(__a, __b);
  if (__op == experimental::bmmaBitOpXOR)
    return __bits.template __run<__detail::__of_s32, __detail::__xor>(__d.x, __c.x);
  __bits.template __run<__detail::__of_s32>(__d.x, __c.x);
}

}  // namespace wmma
}  // namespace nvcuda

#endif
