// CUDA's functions for dynamic programming, on one word or its two halves: __vimax3_s32, __viaddmin_u16x2 and their
// kin.
#pragma once

namespace __hipspv_dpx {

// `_Lane` is int, unsigned, or a short of either sign. A sum wraps in its lane.
template <class _Lane, bool _IsMax>
__host__ __device__ inline unsigned pick(unsigned __a, unsigned __addend, unsigned __b, bool *__is_first = nullptr) {
  unsigned __word = 0;
  for (unsigned __i = 0; __i < 4 / sizeof(_Lane); __i++) {
    const _Lane __x = _Lane((__a >> 16 * __i) + (__addend >> 16 * __i)), __y = _Lane(__b >> 16 * __i);
    const bool __takes_first = _IsMax ? __x >= __y : __x <= __y;
    if (__is_first) __is_first[__i] = __takes_first;
    __word |= (unsigned(__takes_first ? __x : __y) & ~0u >> (32 - 8 * sizeof(_Lane))) << 16 * __i;
  }
  return __word;
}

}  // namespace __hipspv_dpx

// clang-format off
#define __HIPSPV_DPX(Word, Lane) template <class _Lane = Lane> __host__ __device__ inline Word
#define __HIPSPV_PICK(is_max, ...) __hipspv_dpx::pick<_Lane, is_max>(__VA_ARGS__)
#define __HIPSPV_ANY(op, is_max, type, Word, Lane)                                      \
  __HIPSPV_DPX(Word, Lane) __vi##op##3_##type(Word __a, Word __b, Word __c) {           \
    return __HIPSPV_PICK(is_max, __HIPSPV_PICK(is_max, __a, 0, __b), 0, __c);           \
  }                                                                                     \
  __HIPSPV_DPX(Word, Lane) __viadd##op##_##type(Word __a, Word __b, Word __c) {         \
    return __HIPSPV_PICK(is_max, __a, __b, __c);                                        \
  }
#define __HIPSPV_SIGNED(op, is_max, type, Word, Lane)                                   \
  __HIPSPV_DPX(Word, Lane) __vi##op##_##type##_relu(Word __a, Word __b) {               \
    return __HIPSPV_PICK(true, __HIPSPV_PICK(is_max, __a, 0, __b), 0, 0);               \
  }                                                                                     \
  __HIPSPV_DPX(Word, Lane) __vi##op##3_##type##_relu(Word __a, Word __b, Word __c) {    \
    return __HIPSPV_PICK(true, __vi##op##3_##type<_Lane>(__a, __b, __c), 0, 0);         \
  }                                                                                     \
  __HIPSPV_DPX(Word, Lane) __viadd##op##_##type##_relu(Word __a, Word __b, Word __c) {  \
    return __HIPSPV_PICK(true, __HIPSPV_PICK(is_max, __a, __b, __c), 0, 0);             \
  }
#define __HIPSPV_OF_SIGN(op, is_max, letter, sign)                                                          \
  __HIPSPV_ANY(op, is_max, letter##32, sign, sign)                                                          \
  __HIPSPV_ANY(op, is_max, letter##16x2, unsigned, sign short)                                              \
  __HIPSPV_DPX(sign, sign) __vib##op##_##letter##32(sign __a, sign __b, bool *__is_first) {                 \
    return __HIPSPV_PICK(is_max, __a, 0, __b, __is_first);                                                  \
  }                                                                                                         \
  __HIPSPV_DPX(unsigned, sign short)                                                                        \
  __vib##op##_##letter##16x2(unsigned __a, unsigned __b, bool *__high, bool *__low) {                       \
    bool __is_first[2];                                                                                     \
    const unsigned __word = __HIPSPV_PICK(is_max, __a, 0, __b, __is_first);                                 \
    return *__low = __is_first[0], *__high = __is_first[1], __word;                                         \
  }
#define __HIPSPV_ALL(op, is_max)                 \
  __HIPSPV_OF_SIGN(op, is_max, s, signed)        \
  __HIPSPV_OF_SIGN(op, is_max, u, unsigned)      \
  __HIPSPV_SIGNED(op, is_max, s32, int, int)     \
  __HIPSPV_SIGNED(op, is_max, s16x2, unsigned, short)
__HIPSPV_ALL(max, true)
__HIPSPV_ALL(min, false)
// clang-format on

#undef __HIPSPV_ALL
#undef __HIPSPV_OF_SIGN
#undef __HIPSPV_SIGNED
#undef __HIPSPV_ANY
#undef __HIPSPV_PICK
#undef __HIPSPV_DPX
