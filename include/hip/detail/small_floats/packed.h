// The classes that hold one, two or four floats of a byte or less. A codec gives the format.
#pragma once

#include "../../hip_bf16.h"
#include "../../hip_fp16.h"

typedef enum hipRoundMode {
  hipRoundNearest = 0,
  hipRoundZero = 1,
  hipRoundPosInf = 2,
  hipRoundMinInf = 3,
} hipRoundMode;

#ifdef __cplusplus

namespace __hipspv_small_floats {

struct ByteEach {
  typedef unsigned short __pair_t;
  typedef unsigned __quad_t;
};
struct NibbleEach {
  typedef unsigned char __pair_t;
  typedef unsigned short __quad_t;
};

template <typename _Codec>
struct PackedScalar : _Codec {
  unsigned char __x;

  PackedScalar() = default;
  template <typename _Number, IfNumber<_Number> = 0>
  __HIPSPV_PORTABLE PackedScalar(_Number number) : __x(_Codec::__encode(roundable(number, 0))) {}
  __HIPSPV_PORTABLE PackedScalar(__half value) : PackedScalar(value.__value()) {}
  __HIPSPV_PORTABLE PackedScalar(__hip_bfloat16 value) : PackedScalar(value.__value()) {}

  __HIPSPV_PORTABLE operator float() const { return _Codec::__decode(__x); }
  __HIPSPV_PORTABLE operator bool() const { return operator float() != 0; }
  __HIPSPV_PORTABLE operator double() const { return operator float(); }
  __HIPSPV_PORTABLE operator __half() const { return __half::__nearest(operator float()); }
  __HIPSPV_PORTABLE operator __hip_bfloat16() const { return __hip_bfloat16::__nearest(operator float()); }
  template <typename _Integer, IfInteger<_Integer> = 0>
  __HIPSPV_PORTABLE operator _Integer() const {
    return to_integer<_Integer>(operator float(), Rounding::rz);
  }
  __HIPSPV_PORTABLE operator __half_raw() const { return operator __half(); }
  __HIPSPV_PORTABLE operator __hip_bfloat16_raw() const { return operator __hip_bfloat16(); }
};

template <typename _Codec>
struct PackedPair : _Codec {
  typename _Codec::__pair_t __x;

  PackedPair() = default;
  __HIPSPV_PORTABLE PackedPair(float2 pair) : __x(__join(pair)) {}
  __HIPSPV_PORTABLE PackedPair(double2 pair) : __x(__join(pair)) {}
  __HIPSPV_PORTABLE PackedPair(__half2 pair) : PackedPair(__half22float2(pair)) {}
  __HIPSPV_PORTABLE PackedPair(__hip_bfloat162 pair) : PackedPair(__bfloat1622float2(pair)) {}

  __HIPSPV_PORTABLE operator float2() const { return make_float2(__at(0), __at(1)); }
  __HIPSPV_PORTABLE operator double2() const { return make_double2(__at(0), __at(1)); }
  __HIPSPV_PORTABLE operator __half2() const { return __float22half2_rn(operator float2()); }
  __HIPSPV_PORTABLE operator __half2_raw() const { return operator __half2(); }
  __HIPSPV_PORTABLE operator __hip_bfloat162_raw() const { return __float22bfloat162_rn(operator float2()); }

 private:
  enum : unsigned { __step = 4 * sizeof(typename _Codec::__pair_t) };

  template <typename _Pair>
  __HIPSPV_PORTABLE static typename _Codec::__pair_t __join(_Pair pair) {
    return typename _Codec::__pair_t(_Codec::__encode(pair.x) | _Codec::__encode(pair.y) << __step);
  }
  __HIPSPV_PORTABLE float __at(unsigned index) const {
    return _Codec::__decode(__x >> index * __step & ((1u << __step) - 1));
  }
};

template <typename _Codec>
struct PackedQuad : _Codec {
  typename _Codec::__quad_t __x;

  PackedQuad() = default;
  __HIPSPV_PORTABLE PackedQuad(float4 quad) : __x(__join(make_float2(quad.x, quad.y), make_float2(quad.z, quad.w))) {}
  __HIPSPV_PORTABLE PackedQuad(double4 quad)
      : __x(__join(make_double2(quad.x, quad.y), make_double2(quad.z, quad.w))) {}
  __HIPSPV_PORTABLE PackedQuad(__half2 low, __half2 high) : __x(__join(low, high)) {}
  __HIPSPV_PORTABLE PackedQuad(__hip_bfloat162 low, __hip_bfloat162 high) : __x(__join(low, high)) {}

  __HIPSPV_PORTABLE operator float4() const { return make_float4(__at(0), __at(1), __at(2), __at(3)); }
  __HIPSPV_PORTABLE operator double4() const { return make_double4(__at(0), __at(1), __at(2), __at(3)); }

 private:
  enum : unsigned { __step = 2 * sizeof(typename _Codec::__quad_t) };

  __HIPSPV_PORTABLE static typename _Codec::__quad_t __join(PackedPair<_Codec> low, PackedPair<_Codec> high) {
    return typename _Codec::__quad_t(low.__x | unsigned(high.__x) << 2 * __step);
  }
  __HIPSPV_PORTABLE float __at(unsigned index) const {
    return _Codec::__decode(__x >> index * __step & ((1u << __step) - 1));
  }
};

}  // namespace __hipspv_small_floats

#define __HIPSPV_PACKED_TYPE(name, Shape, Codec)                             \
  struct name : __hipspv_small_floats::Shape<__hipspv_small_floats::Codec> { \
    using Shape::Shape;                                                      \
  };
#define __HIPSPV_PACKED_TYPES(size, format, Codec)                   \
  __HIPSPV_PACKED_TYPE(__hip_##size##_##format, PackedScalar, Codec) \
  __HIPSPV_PACKED_TYPE(__hip_##size##x2_##format, PackedPair, Codec) \
  __HIPSPV_PACKED_TYPE(__hip_##size##x4_##format, PackedQuad, Codec)

// What the __hip_cvt_ functions convert from: the word in their names, a scalar, a pair, and what widens each of those.
#define __HIPSPV_EACH_SOURCE(F)                                     \
  F(float, float, float2, float, float2)                            \
  F(double, double, double2, double, double2)                       \
  F(halfraw, __half_raw, __half2_raw, __half2float, __half22float2) \
  F(bfloat16raw, __hip_bfloat16_raw, __hip_bfloat162_raw, __bfloat162float, __bfloat1622float2)

#endif
