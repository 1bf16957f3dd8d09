// CUDA's operations on the four bytes or the two halves of a word: __vadd4, __vmaxs2, __dp4a and their kin.
#pragma once

namespace __hipspv_simd {

template <class _Lane>
__HIPSPV_INLINE int lane(unsigned __word, unsigned __index) {
  return _Lane(__word >> __index * 8 * sizeof(_Lane));
}

template <class _Lane>
__HIPSPV_INLINE int saturate(int __value) {
  const int __bits = 8 * sizeof(_Lane), __least = _Lane(-1) < 0 ? -(1 << (__bits - 1)) : 0;
  return min(max(__value, __least), __least + (1 << __bits) - 1);
}

template <class _Lane, class _Operation>
__HIPSPV_INLINE unsigned each_lane(unsigned __a, unsigned __b, _Operation __operation) {
  const unsigned __bits = 8 * sizeof(_Lane);
  unsigned __word = 0;
#pragma unroll
  for (unsigned __i = 0; __i < 32 / __bits; __i++) {
    __word |= (__operation(lane<_Lane>(__a, __i), lane<_Lane>(__b, __i)) & ((1u << __bits) - 1)) << __i * __bits;
  }
  return __word;
}

// The sum of the products of the lanes of `a` and as many bytes of `b`.
template <class _Lane, class _Byte>
__HIPSPV_INLINE unsigned dot(unsigned __a, unsigned __b) {
  if (sizeof(_Lane) == 1) return _Lane(-1) < 0 ? __hipspv_sdot(__a, __b) : __hipspv_udot(__a, __b);
  unsigned __sum = 0;
#pragma unroll
  for (unsigned __i = 0; __i < 4 / sizeof(_Lane); __i++) __sum += lane<_Lane>(__a, __i) * lane<_Byte>(__b, __i);
  return __sum;
}

}  // namespace __hipspv_simd

// `result` is an expression of the lanes __x and __y. Ports often bring their own versions, which then win.
#define __HIPSPV_SIMD_OF(name, Lane, parameters, second, result)                          \
  template <class _Lane = Lane>                                                           \
  __HIPSPV_INLINE unsigned name parameters {                                              \
    using namespace __hipspv_simd;                                                        \
    return each_lane<_Lane>(__a, second, [](int __x, int __y) -> int { return result; }); \
  }
#define __HIPSPV_SIMD_UNARY(name, result)                     \
  __HIPSPV_SIMD_OF(name##2, short, (unsigned __a), 0, result) \
  __HIPSPV_SIMD_OF(name##4, signed char, (unsigned __a), 0, result)
#define __HIPSPV_SIMD(name, sign, result)                                          \
  __HIPSPV_SIMD_OF(name##2, sign short, (unsigned __a, unsigned __b), __b, result) \
  __HIPSPV_SIMD_OF(name##4, sign char, (unsigned __a, unsigned __b), __b, result)
#define __HIPSPV_SIMD_BOTH(name, result) \
  __HIPSPV_SIMD(name##s, signed, result) \
  __HIPSPV_SIMD(name##u, unsigned, result)
#define __HIPSPV_SIMD_ORDER(word, op)             \
  __HIPSPV_SIMD_BOTH(__vcmp##word, -(__x op __y)) \
  __HIPSPV_SIMD_BOTH(__vset##word, __x op __y)

__HIPSPV_SIMD_UNARY(__vabs, abs(__x))
__HIPSPV_SIMD_UNARY(__vabsss, saturate<_Lane>(abs(__x)))
__HIPSPV_SIMD_UNARY(__vneg, -__x)
__HIPSPV_SIMD_UNARY(__vnegss, saturate<_Lane>(-__x))
__HIPSPV_SIMD(__vadd, unsigned, __x + __y)
__HIPSPV_SIMD(__vaddss, signed, saturate<_Lane>(__x + __y))
__HIPSPV_SIMD(__vaddus, unsigned, saturate<_Lane>(__x + __y))
__HIPSPV_SIMD(__vsub, unsigned, __x - __y)
__HIPSPV_SIMD(__vsubss, signed, saturate<_Lane>(__x - __y))
__HIPSPV_SIMD(__vsubus, unsigned, saturate<_Lane>(__x - __y))
__HIPSPV_SIMD(__vhaddu, unsigned, (__x + __y) / 2)
__HIPSPV_SIMD(__vcmpeq, unsigned, -(__x == __y))
__HIPSPV_SIMD(__vcmpne, unsigned, -(__x != __y))
__HIPSPV_SIMD(__vseteq, unsigned, __x == __y)
__HIPSPV_SIMD(__vsetne, unsigned, __x != __y)
// The average rounds away from zero.
__HIPSPV_SIMD_BOTH(__vavg, (__x + __y + (__x + __y >= 0)) >> 1)
__HIPSPV_SIMD_BOTH(__vabsdiff, abs(__x - __y))
__HIPSPV_SIMD_BOTH(__vmin, min(__x, __y))
__HIPSPV_SIMD_BOTH(__vmax, max(__x, __y))
__HIPSPV_SIMD_ORDER(lt, <)
__HIPSPV_SIMD_ORDER(le, <=)
__HIPSPV_SIMD_ORDER(gt, >)
__HIPSPV_SIMD_ORDER(ge, >=)

#define __HIPSPV_SUMS_OF_DIFFERENCES(letter)                                                              \
  __HIPSPV_REPLACEABLE unsigned __vsad##letter##2(unsigned __a, unsigned __b) {                           \
    return __hipspv_simd::dot<unsigned short, unsigned char>(__vabsdiff##letter##2(__a, __b), 0x0101);    \
  }                                                                                                       \
  __HIPSPV_REPLACEABLE unsigned __vsad##letter##4(unsigned __a, unsigned __b) {                           \
    return __hipspv_simd::dot<unsigned char, unsigned char>(__vabsdiff##letter##4(__a, __b), 0x01010101); \
  }
__HIPSPV_SUMS_OF_DIFFERENCES(s)
__HIPSPV_SUMS_OF_DIFFERENCES(u)

#define __HIPSPV_DP(name, sign, Lane, Left, Right, skipped_bits)                                              \
  __HIPSPV_REPLACEABLE sign int name(Left __a, Right __b, sign int __c) {                                     \
    return __c + __hipspv_simd::dot<sign Lane, sign char>(__builtin_bit_cast(unsigned, __a),                  \
                                                          __builtin_bit_cast(unsigned, __b) >> skipped_bits); \
  }
#define __HIPSPV_DP2A(sign, Bytes, Halves)              \
  __HIPSPV_DP(__dp2a_lo, sign, short, Halves, Bytes, 0) \
  __HIPSPV_DP(__dp2a_hi, sign, short, Halves, Bytes, 16)
__HIPSPV_DP2A(signed, int, int)
__HIPSPV_DP2A(signed, char4, short2)
__HIPSPV_DP2A(unsigned, unsigned, unsigned)
__HIPSPV_DP2A(unsigned, uchar4, ushort2)
// HIP has the forms that take words.
__HIPSPV_DP(__dp4a, signed, char, char4, char4, 0)
__HIPSPV_DP(__dp4a, unsigned, char, uchar4, uchar4, 0)

#undef __HIPSPV_DP2A
#undef __HIPSPV_DP
#undef __HIPSPV_SUMS_OF_DIFFERENCES
#undef __HIPSPV_SIMD_ORDER
#undef __HIPSPV_SIMD_BOTH
#undef __HIPSPV_SIMD
#undef __HIPSPV_SIMD_UNARY
#undef __HIPSPV_SIMD_OF
