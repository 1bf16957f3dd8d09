// OCP's formats of 4 and 6 bits. Every code is a finite number.
#pragma once

#include "packed.h"

#ifdef __cplusplus

namespace __hipspv_small_floats {

struct Microscaled {
  int exponent_bits, mantissa_bits;

  __HIPSPV_PORTABLE int bias() const { return (1 << (exponent_bits - 1)) - 1; }
  __HIPSPV_PORTABLE unsigned sign() const { return 1u << (exponent_bits + mantissa_bits); }

  template <typename _Real>
  __HIPSPV_PORTABLE unsigned char encode(_Real value, hipRoundMode mode) const {
#ifndef __HIPSPV_CUDA_SOURCE__
    // HIP documents that it ignores the mode.
    mode = hipRoundNearest;
#endif
    const auto parts = fields(value);
    const unsigned code = parts.narrow(mantissa_bits, bias(), Rounding(mode));
    return (unsigned char)((code < sign() ? code : sign() - 1) | (parts.negative && !parts.is_nan() ? sign() : 0));
  }

  __HIPSPV_PORTABLE float decode(unsigned code) const {
    return with_sign(widen(code & (sign() - 1), mantissa_bits, bias()), code & sign());
  }
};

template <int _ExponentBits, int _MantissaBits, typename _Packing>
struct MicroscaledCodec : _Packing {
  template <typename _Real>
  __HIPSPV_PORTABLE static unsigned char __encode(_Real value) {
    return Microscaled{_ExponentBits, _MantissaBits}.encode(value, hipRoundNearest);
  }
  __HIPSPV_PORTABLE static float __decode(unsigned code) {
    return Microscaled{_ExponentBits, _MantissaBits}.decode(code);
  }
};

}  // namespace __hipspv_small_floats

// In these two, `size` is fp4 or fp6. Its header gives __hipspv_format for its interpretations.
#define __HIPSPV_MICROSCALED_FROM(size, word, Scalar, _Pair, widened, widened_pair)          \
  __HIPSPV_PORTABLE __hip_##size##_storage_t __hip_cvt_##word##_to_##size(                   \
      Scalar source, __hip_##size##_interpretation_t format, hipRoundMode mode) {            \
    return __hipspv_format(format).encode(widened(source), mode);                            \
  }                                                                                          \
  __HIPSPV_PORTABLE __hip_##size##x2_storage_t __hip_cvt_##word##2_to_##size##x2(            \
      _Pair source, __hip_##size##_interpretation_t format, hipRoundMode mode) {             \
    const unsigned low = __hipspv_format(format).encode(widened_pair(source).x, mode);       \
    const unsigned high = __hipspv_format(format).encode(widened_pair(source).y, mode);      \
    return __hip_##size##x2_storage_t(low | high << 4 * sizeof(__hip_##size##x2_storage_t)); \
  }

#define __HIPSPV_MICROSCALED_TO_HALF(size)                                                                 \
  __HIPSPV_PORTABLE __half_raw __hip_cvt_##size##_to_halfraw(__hip_##size##_storage_t source,              \
                                                             __hip_##size##_interpretation_t format) {     \
    return __float2half(__hipspv_format(format).decode(source));                                           \
  }                                                                                                        \
  __HIPSPV_PORTABLE __half2_raw __hip_cvt_##size##x2_to_halfraw2(__hip_##size##x2_storage_t source,        \
                                                                 __hip_##size##_interpretation_t format) { \
    return __floats2half2_rn(__hipspv_format(format).decode(source),                                       \
                             __hipspv_format(format).decode(source >> 4 * sizeof source));                 \
  }

#endif
