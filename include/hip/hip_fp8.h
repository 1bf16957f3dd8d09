// The 8-bit floating-point formats: OCP's E4M3 and E5M2, their fnuz variants, and E8M0, on the host and on the device.
#pragma once

#include "detail/small_floats/packed.h"

#define HIP_FP8_TYPE_OCP 1
#define HIP_FP8_TYPE_FNUZ 1

typedef enum __hip_fp8_interpretation_t {
  __HIP_E4M3 = 0,
  __HIP_E5M2 = 1,
  __HIP_E4M3_FNUZ = 2,
  __HIP_E5M2_FNUZ = 3,
} __hip_fp8_interpretation_t;

typedef enum __hip_saturation_t {
  __HIP_NOSAT = 0,
  __HIP_SATFINITE = 1,
} __hip_saturation_t;

typedef unsigned char __hip_fp8_storage_t;
typedef unsigned short __hip_fp8x2_storage_t;
typedef unsigned int __hip_fp8x4_storage_t;

#ifdef __cplusplus

namespace __hipspv_small_floats {

// An fnuz format has no infinity and no negative zero, whose code is its one NaN. Its bias is one more.
struct Fp8 {
  bool fnuz;
  int mantissa_bits;

  __HIPSPV_PORTABLE explicit Fp8(__hip_fp8_interpretation_t format)
      : fnuz(format == __HIP_E4M3_FNUZ || format == __HIP_E5M2_FNUZ),
        mantissa_bits(format == __HIP_E4M3 || format == __HIP_E4M3_FNUZ ? 3 : 2) {}

  __HIPSPV_PORTABLE int bias() const { return (0x3f >> mantissa_bits) + fnuz; }
  __HIPSPV_PORTABLE unsigned largest() const { return fnuz ? 0x7f : mantissa_bits == 3 ? 0x7e : 0x7b; }

  // The code after the largest is what overflow gives: infinity in OCP's E5M2, and NaN in the others.
  template <typename _Real>
  __HIPSPV_PORTABLE unsigned char encode(_Real value, __hip_saturation_t saturation) const {
    const auto parts = fields(value);
#ifndef __HIPSPV_CUDA_SOURCE__
    // HIP saturates only finite numbers, and CUDA infinity too.
    if (parts.is_infinite()) saturation = __HIP_NOSAT;
#endif
    const unsigned limit = largest() + (saturation == __HIP_NOSAT);
    const unsigned rounded = parts.narrow(mantissa_bits, bias(), Rounding::rn);
    const unsigned code = parts.is_nan() ? (fnuz ? 0x80 : 0x7f) : rounded < limit ? rounded : limit;
    return (unsigned char)(parts.negative && !(fnuz && code == 0) ? code | 0x80 : code);
  }

  __HIPSPV_PORTABLE float decode(unsigned byte) const {
    const unsigned code = byte & 0x7f;
    const bool finite = fnuz ? (byte & 0xff) != 0x80 : code <= largest();
    const float special = bit_cast<float>(code == 0x7c ? 0x7f800000 : 0x7fc00000);
    return with_sign(finite ? widen(code, mantissa_bits, bias()) : special, byte & 0x80);
  }

  template <typename _Pair>
  __HIPSPV_PORTABLE unsigned short encode_pair(_Pair pair, __hip_saturation_t saturation) const {
    return (unsigned short)(encode(pair.x, saturation) | encode(pair.y, saturation) << 8);
  }
  __HIPSPV_PORTABLE float2 decode_pair(unsigned bytes) const { return make_float2(decode(bytes), decode(bytes >> 8)); }
};

template <__hip_fp8_interpretation_t _Format>
struct Fp8Codec : ByteEach {
  static constexpr __hip_saturation_t __default_saturation = __HIP_SATFINITE;
  static constexpr __hip_fp8_interpretation_t __default_interpret = _Format;
  static constexpr unsigned __wm = _Format == __HIP_E4M3 || _Format == __HIP_E4M3_FNUZ ? 3 : 2;
  static constexpr unsigned __we = 7 - __wm;

  template <typename _Real>
  __HIPSPV_PORTABLE static unsigned char __encode(_Real value) {
    return Fp8(_Format).encode(value, __HIP_SATFINITE);
  }
  __HIPSPV_PORTABLE static float __decode(unsigned code) { return Fp8(_Format).decode(code); }
};

// A block's scale: code c is 2 to the power of c - 127, and 255 is NaN. There is no sign and no zero.
struct E8m0Codec : ByteEach {
  template <typename _Real>
  __HIPSPV_PORTABLE static unsigned char __encode(_Real value, __hip_saturation_t saturation = __HIP_SATFINITE,
                                                  hipRoundMode mode = hipRoundPosInf) {
    auto parts = fields(value);
    parts.negative = false;
    if (parts.is_nan()) return 255;
    if (parts.narrow(1, 127, Rounding::ru) <= 1) return 0;
    const unsigned code = parts.narrow(0, 127, mode == hipRoundPosInf ? Rounding::ru : Rounding::rz);
    return (unsigned char)(code < 255 ? code : saturation == __HIP_NOSAT ? 255 : 254);
  }
  __HIPSPV_PORTABLE static float __decode(unsigned code) {
    return bit_cast<float>(code << 23 | unsigned(code == 0 || code == 255) << 22);
  }
};

}  // namespace __hipspv_small_floats

__HIPSPV_PACKED_TYPES(fp8, e4m3, Fp8Codec<__HIP_E4M3>)
__HIPSPV_PACKED_TYPES(fp8, e5m2, Fp8Codec<__HIP_E5M2>)
__HIPSPV_PACKED_TYPES(fp8, e4m3_fnuz, Fp8Codec<__HIP_E4M3_FNUZ>)
__HIPSPV_PACKED_TYPES(fp8, e5m2_fnuz, Fp8Codec<__HIP_E5M2_FNUZ>)
__HIPSPV_PACKED_TYPES(fp8, e8m0, E8m0Codec)

#define __HIPSPV_FP8_FROM(word, Scalar, _Pair, widened, widened_pair)                                               \
  __HIPSPV_PORTABLE __hip_fp8_storage_t __hip_cvt_##word##_to_fp8(Scalar source, __hip_saturation_t saturation,     \
                                                                  __hip_fp8_interpretation_t format) {              \
    return __hipspv_small_floats::Fp8(format).encode(widened(source), saturation);                                  \
  }                                                                                                                 \
  __HIPSPV_PORTABLE __hip_fp8x2_storage_t __hip_cvt_##word##2_to_fp8x2(_Pair source, __hip_saturation_t saturation, \
                                                                       __hip_fp8_interpretation_t format) {         \
    return __hipspv_small_floats::Fp8(format).encode_pair(widened_pair(source), saturation);                        \
  }                                                                                                                 \
  __HIPSPV_PORTABLE __hip_fp8_storage_t __hip_cvt_##word##_to_e8m0(Scalar source, __hip_saturation_t saturation,    \
                                                                   hipRoundMode mode) {                             \
    return __hipspv_small_floats::E8m0Codec::__encode(widened(source), saturation, mode);                           \
  }
__HIPSPV_EACH_SOURCE(__HIPSPV_FP8_FROM)
#undef __HIPSPV_FP8_FROM

__HIPSPV_PORTABLE __hip_bfloat16_raw __hip_cvt_e8m0_to_bf16raw(__hip_fp8_storage_t source) {
  return __float2bfloat16(__hipspv_small_floats::E8m0Codec::__decode(source));
}
__HIPSPV_PORTABLE __half_raw __hip_cvt_fp8_to_halfraw(__hip_fp8_storage_t source, __hip_fp8_interpretation_t format) {
  return __float2half(__hipspv_small_floats::Fp8(format).decode(source));
}
__HIPSPV_PORTABLE __half2_raw __hip_cvt_fp8x2_to_halfraw2(__hip_fp8x2_storage_t source,
                                                          __hip_fp8_interpretation_t format) {
  return __float22half2_rn(__hipspv_small_floats::Fp8(format).decode_pair(source));
}

#endif
