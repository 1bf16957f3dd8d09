// What CUDA's and rocWMMA's matrix fragments share: how they are loaded, stored and multiplied.
//
// A fragment is a grid of tiles, laid out over 32 lanes as `Matrix` in kernel-ir says. In a warp of 64, both halves
// hold the same. A product is made of that operation alone.
#pragma once

#include <hip/hip_runtime.h>

#ifdef __HIP__

#include "hide_warp_macros.inc"

#define __HIPSPV_FRAGMENT_INLINE __device__ inline __attribute__((always_inline))
#define __HIPSPV_UNROLLED _Pragma("unroll") for

namespace __hipspv_fragments {

enum __kind {
  __of_b1,
  __of_s4,
  __of_u4,
  __of_s8,
  __of_u8,
  __of_s32,
  __of_f16,
  __of_bf16,
  __of_tf32,
  __of_f32,
  __of_f64
};
enum __mode { __plain, __saturating, __xor };

// What a lane has of each tile.
template <bool _IsDouble>
struct __word_of {
  typedef unsigned __type;
};
template <>
struct __word_of<true> {
  typedef unsigned long long __type;
};
typedef unsigned __word32;
typedef unsigned long long __word64;
template <class _Word, int _Count>
using __words = _Word __attribute__((ext_vector_type(_Count)));

// One operation: `__down` tiles of A by `_Across`, and `__sums` words of the result.
template <__kind _Factor, __kind _Sum, __mode _Mode, int _Across>
struct __unit;

#define __HIPSPV_TYPES_1(W) W
#define __HIPSPV_TYPES_2(W) W, W
#define __HIPSPV_TYPES_4(W) W, W, W, W
#define __HIPSPV_WORDS_1(x) x[0]
#define __HIPSPV_WORDS_2(x) x[0], x[1]
#define __HIPSPV_WORDS_4(x) x[0], x[1], x[2], x[3]
#define __HIPSPV_UNIT(shape, factor, sum, mode, W, a, b, c)                                         \
  __HIPSPV_PRIMITIVE __words<W, c> __hipspv_mma_##shape##_##factor##_##factor##_##sum##_##mode(     \
      __HIPSPV_TYPES_##a(W), __HIPSPV_TYPES_##b(W), __HIPSPV_TYPES_##c(W));                         \
  template <>                                                                                       \
  struct __unit<__of_##factor, __of_##sum, __##mode, b> {                                           \
    static constexpr int __down = a / b, __sums = c;                                                \
    static __HIPSPV_FRAGMENT_INLINE __words<W, c> __run(const W *__a, const W *__b, const W *__c) { \
      return __hipspv_mma_##shape##_##factor##_##factor##_##sum##_##mode(                           \
          __HIPSPV_WORDS_##a(__a), __HIPSPV_WORDS_##b(__b), __HIPSPV_WORDS_##c(__c));               \
    }                                                                                               \
  };
#define __HIPSPV_UNITS(shallow, deep, factor, sum, mode, c)    \
  __HIPSPV_UNIT(shallow, factor, sum, mode, __word32, 2, 1, c) \
  __HIPSPV_UNIT(deep, factor, sum, mode, __word32, 4, 2, c)
__HIPSPV_UNITS(m16n8k8, m16n8k16, f16, f16, plain, 2)
__HIPSPV_UNITS(m16n8k8, m16n8k16, f16, f32, plain, 4)
__HIPSPV_UNITS(m16n8k8, m16n8k16, bf16, f32, plain, 4)
__HIPSPV_UNITS(m16n8k4, m16n8k8, tf32, f32, plain, 4)
__HIPSPV_UNITS(m16n8k4, m16n8k8, f32, f32, plain, 4)
__HIPSPV_UNITS(m16n8k16, m16n8k32, s8, s32, plain, 4)
__HIPSPV_UNIT(m16n8k16, s8, s32, saturating, __word32, 2, 1, 4)
__HIPSPV_UNIT(m16n8k16, u8, s32, plain, __word32, 2, 1, 4)
__HIPSPV_UNIT(m16n8k16, u8, s32, saturating, __word32, 2, 1, 4)
__HIPSPV_UNIT(m8n8k32, s4, s32, plain, __word32, 1, 1, 2)
__HIPSPV_UNIT(m8n8k32, s4, s32, saturating, __word32, 1, 1, 2)
__HIPSPV_UNIT(m8n8k32, u4, s32, plain, __word32, 1, 1, 2)
__HIPSPV_UNIT(m8n8k32, u4, s32, saturating, __word32, 1, 1, 2)
__HIPSPV_UNIT(m8n8k128, b1, s32, plain, __word32, 1, 1, 2)
__HIPSPV_UNIT(m8n8k128, b1, s32, xor, __word32, 1, 1, 2)
__HIPSPV_UNIT(m8n8k4, f64, f64, plain, __word64, 1, 1, 2)
#undef __HIPSPV_UNITS
#undef __HIPSPV_UNIT

__HIPSPV_PRIMITIVE __words<__word32, 1> __hipspv_load_tiles_1(const void *), __hipspv_load_transposed_1(const void *);
__HIPSPV_PRIMITIVE __words<__word32, 2> __hipspv_load_tiles_2(const void *), __hipspv_load_transposed_2(const void *);
__HIPSPV_PRIMITIVE __words<__word32, 4> __hipspv_load_tiles_4(const void *), __hipspv_load_transposed_4(const void *);

__HIPSPV_FRAGMENT_INLINE unsigned __lane() { return __lane_id() % 32; }

template <class _Word>
__HIPSPV_FRAGMENT_INLINE _Word __word_at(const void *__all, int __index) {
  _Word __word;
  __builtin_memcpy(&__word, static_cast<const char *>(__all) + __index * sizeof __word, sizeof __word);
  return __word;
}
template <class _Word>
__HIPSPV_FRAGMENT_INLINE void __set_word(void *__all, int __index, _Word __word) {
  __builtin_memcpy(static_cast<char *>(__all) + __index * sizeof __word, &__word, sizeof __word);
}

// Whole words, so that the optimiser does not keep short elements apart.
template <class _T, int _Count>
__HIPSPV_FRAGMENT_INLINE void __fill(_T (&__elements)[_Count], const _T &__value) {
  typedef typename __word_of<sizeof(_T) == 8>::__type _Word;
  _Word __word = 0;
  __HIPSPV_UNROLLED(unsigned __i = 0; __i < sizeof(_Word) / sizeof(_T); __i++) __set_word(&__word, __i, __value);
  __HIPSPV_UNROLLED(unsigned __i = 0; __i < sizeof __elements / sizeof(_Word); __i++)
  __set_word(__elements, __i, __word);
}

// A, or the transpose of B: `_Rows` rows of `_Depth` elements of `_Bits` bits. The tiles of the left factor go down
// first, and those of the right one across.
template <int _Rows, int _Depth, int _Bits, bool _IsLeft>
struct __factor {
  typedef typename __word_of<_Bits == 64>::__type _Word;
  static constexpr int __per_word = 8 * sizeof(_Word) / _Bits, __down = _Rows / 8, __across = _Depth / (4 * __per_word);
  static constexpr int __count = __down * __across;
  static_assert(_Rows % 8 == 0 && _Depth % (4 * __per_word) == 0,
                "a row of this fragment must be a multiple of 16 bytes");

  static constexpr __device__ int __index(int __r, int __k) {
    return _IsLeft ? __k * __down + __r : __r * __across + __k;
  }
  static constexpr __device__ unsigned __first_row(unsigned __i) {
    return 8 * (_IsLeft ? __i % __down : __i / __across);
  }
  static constexpr __device__ unsigned __first_column(unsigned __i) {
    return 4 * __per_word * (_IsLeft ? __i / __down : __i % __across);
  }
  static __HIPSPV_FRAGMENT_INLINE const char *__at(const void *__p, unsigned __stride, unsigned __line,
                                                   unsigned __within) {
    return static_cast<const char *>(__p) + (size_t(__line) * __stride + __within) * _Bits / 8;
  }

  // With `_IsAligned`, each line of the memory starts at a multiple of 16 bytes.
  template <bool _HasRows, bool _IsAligned>
  static __HIPSPV_FRAGMENT_INLINE void __load(void *__to, const void *__p, unsigned __stride) {
    // Only NVIDIA's hardware gains by it.
    const bool __may_load_tiles = _IsAligned && (_HasRows ? _Bits < 64 : _Bits == 16);
    if (__may_load_tiles && __hipspv_ptx_capability() >= 75 && __hipspv_is_shared(__p)) {
      return __load_tiles<_HasRows>(__to, __p, __stride);
    }
    // In shared memory, lanes see each other's writes by themselves.
    if (!__hipspv_is_shared(__p)) __syncwarp();
    const int __bytes = (_Bits + 7) / 8;
    __HIPSPV_UNROLLED(int __i = 0; __i < __count; __i++) {
      const unsigned __row = __first_row(__i) + __lane() / 4,
                     __column = __first_column(__i) + __lane() % 4 * __per_word;
      _Word __word = 0;
      if (_HasRows) {
        const char *__from = __at(__p, __stride, __row, __column);
        __builtin_memcpy(&__word, __builtin_assume_aligned(__from, _IsAligned ? sizeof __word : __bytes),
                         sizeof __word);
      } else {
        __HIPSPV_UNROLLED(int __j = 0; __j < __per_word; __j++) {
          _Word __element = 0;
          __builtin_memcpy(&__element, __builtin_assume_aligned(__at(__p, __stride, __column + __j, __row), __bytes),
                           __bytes);
          __word |= __element << __j * _Bits;
        }
      }
      __set_word(__to, __i, __word);
    }
  }

  template <class _T>
  static __HIPSPV_FRAGMENT_INLINE void __store(_T *__p, const _T *__from, unsigned __stride, bool __has_rows) {
    __syncwarp();
    __HIPSPV_UNROLLED(int __i = 0; __i < __count * __per_word; __i++) {
      const size_t __row = __first_row(__i / __per_word) + __lane() / 4;
      const size_t __column = __first_column(__i / __per_word) + __lane() % 4 * __per_word + __i % __per_word;
      if (__lane_id() < 32) __p[__has_rows ? __row * __stride + __column : __column * __stride + __row] = __from[__i];
    }
    __syncwarp();
  }

  template <bool _HasRows>
  static __HIPSPV_FRAGMENT_INLINE void __load_tiles(void *__to, const void *__p, unsigned __stride) {
    const int __step = __count < 4 ? __count : 4;
    __HIPSPV_UNROLLED(int __i = 0; __i < __count; __i += __step) {
      const unsigned __tile = __i + __lane() / 8 % __step, __row = __first_row(__tile),
                     __column = __first_column(__tile);
      const char *__from = _HasRows ? __at(__p, __stride, __row + __lane() % 8, __column)
                                    : __at(__p, __stride, __column + __lane() % 8, __row);
      __words<__word32, 4> __loaded = 0;
      if (__step == 4) __loaded = _HasRows ? __hipspv_load_tiles_4(__from) : __hipspv_load_transposed_4(__from);
      if (__step == 2) __loaded.xy = _HasRows ? __hipspv_load_tiles_2(__from) : __hipspv_load_transposed_2(__from);
      if (__step == 1) __loaded.x = (_HasRows ? __hipspv_load_tiles_1(__from) : __hipspv_load_transposed_1(__from)).x;
      __HIPSPV_UNROLLED(int __j = 0; __j < __step; __j++) __set_word<__word32>(__to, __i + __j, __loaded[__j]);
    }
  }
};

// C and D, in tiles of 8 by 8 that go down first. With `_IsAligned`, two neighbours are one access.
template <int _Rows, int _Columns, bool _IsAligned>
struct __sum {
  static constexpr int __down = _Rows / 8, __tiles = __down * _Columns / 8;

  template <class _T>
  static __HIPSPV_FRAGMENT_INLINE _T *__at(_T *__p, unsigned __stride, bool __has_rows, int __tile) {
    const unsigned __row = __tile % __down * 8 + __lane() / 4, __column = __tile / __down * 8 + __lane() % 4 * 2;
    return __p + (__has_rows ? size_t(__row) * __stride + __column : size_t(__column) * __stride + __row);
  }

  template <class _T>
  static __HIPSPV_FRAGMENT_INLINE void __load(_T *__to, const _T *__p, unsigned __stride, bool __has_rows) {
    __syncwarp();
    __HIPSPV_UNROLLED(int __i = 0; __i < __tiles; __i++) {
      const _T *__from = __at(__p, __stride, __has_rows, __i);
      if (_IsAligned && __has_rows) {
        __builtin_memcpy(static_cast<void *>(__to + 2 * __i), __builtin_assume_aligned(__from, 2 * sizeof(_T)),
                         2 * sizeof(_T));
      } else {
        __to[2 * __i] = __from[0], __to[2 * __i + 1] = __from[__has_rows ? 1 : __stride];
      }
    }
  }

  template <class _T>
  static __HIPSPV_FRAGMENT_INLINE void __store(_T *__p, const _T *__from, unsigned __stride, bool __has_rows) {
    __syncwarp();
    __HIPSPV_UNROLLED(int __i = 0; __i < __tiles; __i++) {
      if (__lane_id() >= 32) break;
      _T *__to = __at(__p, __stride, __has_rows, __i);
      if (_IsAligned && __has_rows) {
        __builtin_memcpy(__builtin_assume_aligned(__to, 2 * sizeof(_T)), __from + 2 * __i, 2 * sizeof(_T));
      } else {
        __to[0] = __from[2 * __i], __to[__has_rows ? 1 : __stride] = __from[2 * __i + 1];
      }
    }
    __syncwarp();
  }
};

// `__d` may be `__c`.
template <class _Left, class _Right, __kind _Factor, __kind _Sum, __mode _Mode>
__HIPSPV_FRAGMENT_INLINE void __multiply_add(void *__d, const void *__a, const void *__b, const void *__c) {
  const int __across = _Factor != __of_f64 && _Left::__across % 2 == 0 ? 2 : 1;
  typedef __unit<_Factor, _Sum, _Mode, __across> _Unit;
  typedef typename _Left::_Word _Word;
  const int __down = _Unit::__down, __sums = _Unit::__sums;
  static_assert(_Left::__down % __down == 0, "these fragments have too few rows for their type");
  __HIPSPV_UNROLLED(int __n = 0; __n < _Right::__down; __n++) {
    __HIPSPV_UNROLLED(int __m = 0; __m < _Left::__down; __m += __down) {
      const int __first = (__n * _Left::__down + __m) / __down * __sums;
      _Word __x[__down * __across], __y[__across], __z[__sums];
      __HIPSPV_UNROLLED(int __i = 0; __i < __sums; __i++) __z[__i] = __word_at<_Word>(__c, __first + __i);
      __HIPSPV_UNROLLED(int __k = 0; __k < _Left::__across; __k += __across) {
        __HIPSPV_UNROLLED(int __i = 0; __i < __down * __across; __i++) {
          __x[__i] = __word_at<_Word>(__a, _Left::__index(__m + __i % __down, __k + __i / __down));
        }
        __HIPSPV_UNROLLED(int __i = 0; __i < __across; __i++)
        __y[__i] = __word_at<_Word>(__b, _Right::__index(__n, __k + __i));
        const auto __result = _Unit::__run(__x, __y, __z);
        __HIPSPV_UNROLLED(int __i = 0; __i < __sums; __i++) __z[__i] = __result[__i];
      }
      __HIPSPV_UNROLLED(int __i = 0; __i < __sums; __i++) __set_word(__d, __first + __i, __z[__i]);
    }
  }
}

// For sums of a type that no operation has: they are floats meanwhile.
template <class _Left, class _Right, __kind _Factor, class _D, class _C, int _Count>
__HIPSPV_FRAGMENT_INLINE void __multiply_add_as_floats(_D (&__d)[_Count], const void *__a, const void *__b,
                                                       const _C (&__c)[_Count]) {
  float __sums[_Count];
  __HIPSPV_UNROLLED(int __i = 0; __i < _Count; __i++) __sums[__i] = static_cast<float>(__c[__i]);
  __multiply_add<_Left, _Right, _Factor, __of_f32, __plain>(__sums, __a, __b, __sums);
  __HIPSPV_UNROLLED(int __i = 0; __i < _Count; __i++) __d[__i] = static_cast<_D>(__sums[__i]);
}

}  // namespace __hipspv_fragments

#include "restore_warp_macros.inc"

#endif
