// The 8-bit floating-point formats: OCP's E4M3 and E5M2, and their fnuz variants, on the host and on the device.
#pragma once

#include "hip_bf16.h"
#include "hip_fp16.h"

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
struct Fp8Defaults {
  static constexpr __hip_saturation_t __default_saturation = __HIP_SATFINITE;
  static constexpr __hip_fp8_interpretation_t __default_interpret = _Format;
  static constexpr unsigned __wm = _Format == __HIP_E4M3 || _Format == __HIP_E4M3_FNUZ ? 3 : 2;
  static constexpr unsigned __we = 7 - __wm;
};

template <__hip_fp8_interpretation_t _Format>
struct Fp8Scalar : Fp8Defaults<_Format> {
  __hip_fp8_storage_t __x;

  Fp8Scalar() = default;
  template <typename _Number, IfNumber<_Number> = 0>
  __HIPSPV_PORTABLE Fp8Scalar(_Number number) : __x(Fp8(_Format).encode(roundable(number, 0), __HIP_SATFINITE)) {}
  __HIPSPV_PORTABLE Fp8Scalar(__half value) : Fp8Scalar(value.__value()) {}
  __HIPSPV_PORTABLE Fp8Scalar(__hip_bfloat16 value) : Fp8Scalar(value.__value()) {}

  __HIPSPV_PORTABLE operator float() const { return Fp8(_Format).decode(__x); }
  __HIPSPV_PORTABLE operator bool() const { return operator float() != 0; }
  __HIPSPV_PORTABLE operator double() const { return operator float(); }
  __HIPSPV_PORTABLE operator __half() const { return __half::__nearest(operator float()); }
  __HIPSPV_PORTABLE operator __hip_bfloat16() const { return __hip_bfloat16::__nearest(operator float()); }
  template <typename _Integer, IfInteger<_Integer> = 0>
  __HIPSPV_PORTABLE operator _Integer() const {
    return to_integer<_Integer>(operator float(), Rounding::rz);
  }
};

template <__hip_fp8_interpretation_t _Format>
struct Fp8Pair : Fp8Defaults<_Format> {
  __hip_fp8x2_storage_t __x;

  Fp8Pair() = default;
  __HIPSPV_PORTABLE Fp8Pair(float2 pair) : __x(Fp8(_Format).encode_pair(pair, __HIP_SATFINITE)) {}
  __HIPSPV_PORTABLE Fp8Pair(double2 pair) : __x(Fp8(_Format).encode_pair(pair, __HIP_SATFINITE)) {}
  __HIPSPV_PORTABLE Fp8Pair(__half2 pair) : Fp8Pair(__half22float2(pair)) {}
  __HIPSPV_PORTABLE Fp8Pair(__hip_bfloat162 pair) : Fp8Pair(__bfloat1622float2(pair)) {}

  __HIPSPV_PORTABLE operator float2() const { return Fp8(_Format).decode_pair(__x); }
  __HIPSPV_PORTABLE operator __half2() const { return __float22half2_rn(operator float2()); }
};

template <__hip_fp8_interpretation_t _Format>
struct Fp8Quad : Fp8Defaults<_Format> {
  __hip_fp8x4_storage_t __x;

  Fp8Quad() = default;
  __HIPSPV_PORTABLE Fp8Quad(float4 quad) : __x(join(make_float2(quad.x, quad.y), make_float2(quad.z, quad.w))) {}
  __HIPSPV_PORTABLE Fp8Quad(double4 quad) : __x(join(make_double2(quad.x, quad.y), make_double2(quad.z, quad.w))) {}
  __HIPSPV_PORTABLE Fp8Quad(__half2 low, __half2 high) : __x(join(low, high)) {}
  __HIPSPV_PORTABLE Fp8Quad(__hip_bfloat162 low, __hip_bfloat162 high) : __x(join(low, high)) {}

  __HIPSPV_PORTABLE operator float4() const {
    const float2 low = Fp8(_Format).decode_pair(__x), high = Fp8(_Format).decode_pair(__x >> 16);
    return make_float4(low.x, low.y, high.x, high.y);
  }

 private:
  __HIPSPV_PORTABLE static unsigned join(Fp8Pair<_Format> low, Fp8Pair<_Format> high) {
    return low.__x | unsigned(high.__x) << 16;
  }
};

}  // namespace __hipspv_small_floats

#define __HIPSPV_FP8_TYPE(name, Shape, format)         \
  struct name : __hipspv_small_floats::Shape<format> { \
    using Shape::Shape;                                \
  };
#define __HIPSPV_FP8_TYPES(word, format)                 \
  __HIPSPV_FP8_TYPE(__hip_fp8_##word, Fp8Scalar, format) \
  __HIPSPV_FP8_TYPE(__hip_fp8x2_##word, Fp8Pair, format) \
  __HIPSPV_FP8_TYPE(__hip_fp8x4_##word, Fp8Quad, format)

__HIPSPV_FP8_TYPES(e4m3, __HIP_E4M3)
__HIPSPV_FP8_TYPES(e5m2, __HIP_E5M2)
__HIPSPV_FP8_TYPES(e4m3_fnuz, __HIP_E4M3_FNUZ)
__HIPSPV_FP8_TYPES(e5m2_fnuz, __HIP_E5M2_FNUZ)

// `widened` turns a scalar `source` into a float or double, and `widened_pair` a pair into a float2 or double2.
#define __HIPSPV_FP8_FROM(word, Scalar, _Pair, widened, widened_pair)                                               \
  __HIPSPV_PORTABLE __hip_fp8_storage_t __hip_cvt_##word##_to_fp8(Scalar source, __hip_saturation_t saturation,     \
                                                                  __hip_fp8_interpretation_t format) {              \
    return __hipspv_small_floats::Fp8(format).encode(widened(source), saturation);                                  \
  }                                                                                                                 \
  __HIPSPV_PORTABLE __hip_fp8x2_storage_t __hip_cvt_##word##2_to_fp8x2(_Pair source, __hip_saturation_t saturation, \
                                                                       __hip_fp8_interpretation_t format) {         \
    return __hipspv_small_floats::Fp8(format).encode_pair(widened_pair(source), saturation);                        \
  }

__HIPSPV_FP8_FROM(float, float, float2, float, float2)
__HIPSPV_FP8_FROM(double, double, double2, double, double2)
__HIPSPV_FP8_FROM(halfraw, __half_raw, __half2_raw, __half2float, __half22float2)
__HIPSPV_FP8_FROM(bfloat16raw, __hip_bfloat16_raw, __hip_bfloat162_raw, __bfloat162float, __bfloat1622float2)

#undef __HIPSPV_FP8_FROM
#undef __HIPSPV_FP8_TYPES
#undef __HIPSPV_FP8_TYPE

__HIPSPV_PORTABLE __half_raw __hip_cvt_fp8_to_halfraw(__hip_fp8_storage_t source, __hip_fp8_interpretation_t format) {
  return __float2half(__hipspv_small_floats::Fp8(format).decode(source));
}
__HIPSPV_PORTABLE __half2_raw __hip_cvt_fp8x2_to_halfraw2(__hip_fp8x2_storage_t source,
                                                          __hip_fp8_interpretation_t format) {
  return __float22half2_rn(__hipspv_small_floats::Fp8(format).decode_pair(source));
}

#endif
