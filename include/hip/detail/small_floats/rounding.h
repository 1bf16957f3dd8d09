// Correctly rounded conversions between float and the narrower formats, in integer arithmetic, so that the host and
// every device agree, also one that flushes denormals.
#pragma once

#include "../portable.h"

namespace __hipspv_small_floats {

// Named after the conversion functions' suffixes, in the order of hipRoundMode: nearest even, toward zero, up, down.
enum class Rounding { rn, rz, ru, rd };

template <typename _To, typename _From>
__HIPSPV_PORTABLE _To bit_cast(_From from) {
  _To to;
  __builtin_memcpy(&to, &from, sizeof to);
  return to;
}

template <bool _Condition, typename _Then = int>
struct Enable {};
template <typename _Then>
struct Enable<true, _Then> {
  typedef _Then type;
};

template <typename _Type>
_Type &&some();

template <typename _Type>
using BuiltIn = typename Enable<!__is_class(_Type) && !__is_union(_Type), _Type>::type;

// Each is `int` where the name holds for the type, and ill-formed elsewhere.
template <typename _Type>
using IfNumber = typename Enable<sizeof(some<BuiltIn<_Type>>() * 1.0f) != 0>::type;
template <typename _Type>
using IfInteger = typename Enable<sizeof(some<BuiltIn<_Type>>() % 2) != 0>::type;
template <typename _Type>
using IfFloatClass = typename Enable<__is_class(_Type) && sizeof(static_cast<float>(some<const _Type &>())) != 0>::type;

template <typename _Type, typename _To, typename = int>
struct HasConversion {
  static constexpr bool value = false;
};
template <typename _Type, typename _To>
struct HasConversion<_Type, _To, typename Enable<sizeof(some<const _Type &>().operator _To()) != 0>::type> {
  static constexpr bool value = true;
};
// A wrapper's own conversion must win, as the one to float may be made of it. With one to the raw struct too, it would
// be ambiguous.
template <typename _Type, typename _To, typename _Raw>
using IfNoWrapper = typename Enable<!HasConversion<_Type, _To>::value || HasConversion<_Type, _Raw>::value>::type;

// A float or a double, taken apart.
template <typename _Bits, int _MantissaBits, int _Bias>
struct Fields {
  _Bits magnitude;
  bool negative;

  __HIPSPV_PORTABLE explicit Fields(_Bits bits) : magnitude(bits << 1 >> 1), negative(bits != magnitude) {}
  __HIPSPV_PORTABLE bool is_nan() const { return magnitude > _Bits(2 * _Bias + 1) << _MantissaBits; }
  __HIPSPV_PORTABLE bool is_infinite() const { return magnitude == _Bits(2 * _Bias + 1) << _MantissaBits; }

  __HIPSPV_PORTABLE bool rounds_toward_zero(Rounding rounding) const {
    return rounding == Rounding::rz || rounding == (negative ? Rounding::ru : Rounding::rd);
  }

  // The magnitude's code in a narrower format whose exponent has no upper limit.
  __HIPSPV_PORTABLE unsigned narrow(int mantissa_bits, int bias, Rounding rounding) const {
    const _Bits one = 1;
    const int field = int(magnitude >> _MantissaBits);
    const int steps_above_least = field == 0 ? 0 : field - 1;
    const _Bits significand = magnitude - (_Bits(steps_above_least) << _MantissaBits);
    const int steps = steps_above_least - _Bias + bias;
    const int wanted_shift = _MantissaBits - mantissa_bits + (steps < 0 ? -steps : 0);
    const int shift = wanted_shift < _MantissaBits + 2 ? wanted_shift : _MantissaBits + 2;
    const _Bits increment = rounding == Rounding::rn       ? (one << (shift - 1)) - 1 + (significand >> shift & 1)
                            : rounds_toward_zero(rounding) ? 0
                                                           : (one << shift) - 1;
    return (unsigned(steps < 0 ? 0 : steps) << mantissa_bits) + unsigned((significand + increment) >> shift);
  }
};

__HIPSPV_PORTABLE Fields<unsigned, 23, 127> fields(float value) {
  return Fields<unsigned, 23, 127>(bit_cast<unsigned>(value));
}
__HIPSPV_PORTABLE Fields<unsigned long long, 52, 1023> fields(double value) {
  return Fields<unsigned long long, 52, 1023>(bit_cast<unsigned long long>(value));
}

// The value of a finite magnitude's code. The format's denormals must be normal as floats.
__HIPSPV_PORTABLE float widen(unsigned code, int mantissa_bits, int bias) {
  const float least = bit_cast<float>(unsigned(128 - bias - mantissa_bits) << 23);
  const float normal = bit_cast<float>((code << (23 - mantissa_bits)) + (unsigned(127 - bias) << 23));
  return code >> mantissa_bits == 0 ? float(int(code)) * least : normal;
}

__HIPSPV_PORTABLE float with_sign(float magnitude, bool negative) {
  return bit_cast<float>(bit_cast<unsigned>(magnitude) | unsigned(negative) << 31);
}

// A float or double that rounds to a narrow format just as the number itself would. The bits of an integer that a
// float has no room for leave a 1 in its last place.
template <typename _Integer, IfInteger<_Integer> = 0>
__HIPSPV_PORTABLE float roundable(_Integer value, int) {
  if (sizeof(_Integer) <= 2) return float(value);
  const bool negative = value < _Integer(1) && value != _Integer(0);
  const unsigned long long magnitude = negative ? 0ull - value : value;
  const unsigned long long lost = magnitude >> 24 ? ~0ull >> (24 + __builtin_clzll(magnitude)) : 0;
  return with_sign(float((magnitude | ((magnitude & lost) + lost)) & ~lost), negative);
}
template <typename _Real>
__HIPSPV_PORTABLE typename Enable<sizeof(_Real) <= 4, float>::type roundable(_Real value, long) {
  return float(value);
}
template <typename _Real>
__HIPSPV_PORTABLE typename Enable<(sizeof(_Real) > 4), double>::type roundable(_Real value, long) {
  return double(value);
}

// a * b + c, as a float that rounds to a narrow format just as the exact result would. The product must fit a float.
__HIPSPV_PORTABLE float roundable_fma(float a, float b, float c) {
  const float product = a * b, sum = __builtin_fmaf(a, b, c), c_taken = sum - product;
  const float error = (product - (sum - c_taken)) + (c - c_taken);
  const unsigned bits = bit_cast<unsigned>(sum);
  if (!(error < 0 || error > 0)) return sum;
  return bit_cast<float>(((error < 0) == (sum < 0) ? bits : bits - 1) | 1);
}

// Out of range gives the nearest limit, and NaN gives 0.
template <typename _Integer>
__HIPSPV_PORTABLE _Integer to_integer(float value, Rounding rounding) {
  const bool is_signed = _Integer(-1) < _Integer(1);
  const _Integer most = _Integer(~0ull >> (64 - 8 * sizeof(_Integer) + is_signed)), least = _Integer(~most);
  const auto parts = fields(value);
  if (parts.is_nan()) return 0;
  // A denormal rounds like any other small fraction.
  if (parts.magnitude != 0 && parts.magnitude >> 23 == 0) value = with_sign(0.25f, parts.negative);
  const float whole = rounding == Rounding::rn   ? __builtin_rintf(value)
                      : rounding == Rounding::ru ? __builtin_ceilf(value)
                      : rounding == Rounding::rd ? __builtin_floorf(value)
                                                 : value;
  return whole >= float(most) ? most : whole <= float(least) ? least : _Integer(whole);
}

// A 16-bit format with IEEE 754's infinities and NaNs.
template <int _MantissaBits>
struct Ieee16 {
  enum : unsigned {
    sign = 0x8000,
    infinity = 0x7fff >> _MantissaBits << _MantissaBits,
    nan = 0x7fff,
    bias = 0x3fff >> _MantissaBits,
  };

  template <typename _Real>
  __HIPSPV_PORTABLE static unsigned short encode(_Real value, Rounding rounding) {
    const auto parts = fields(value);
    const unsigned code = parts.narrow(_MantissaBits, bias, rounding);
    const unsigned limit = parts.rounds_toward_zero(rounding) && !parts.is_infinite() ? infinity - 1 : +infinity;
    return (unsigned short)(parts.is_nan() ? +nan : unsigned(parts.negative) << 15 | (code < limit ? code : limit));
  }
};

// On the device, the compiler turns a sum or product of two decoded halves that is encoded again into half arithmetic.
struct Binary16 : Ieee16<10> {
#ifdef __HIP_DEVICE_COMPILE__
  __HIPSPV_PORTABLE static float decode(unsigned short bits) { return bit_cast<_Float16>(bits); }
  __HIPSPV_PORTABLE static unsigned short nearest(float value) { return bit_cast<unsigned short>(_Float16(value)); }
  __HIPSPV_PORTABLE static unsigned short fused(float a, float b, float c) {
    return bit_cast<unsigned short>(__builtin_fmaf16(_Float16(a), _Float16(b), _Float16(c)));
  }
#else
  __HIPSPV_PORTABLE static float decode(unsigned short bits) {
    const unsigned code = bits & 0x7fffu;
    return with_sign(code < infinity ? widen(code, 10, bias) : bit_cast<float>(0x7f800000 | code << 13), bits != code);
  }
  __HIPSPV_PORTABLE static unsigned short nearest(float value) { return encode(value, Rounding::rn); }
  __HIPSPV_PORTABLE static unsigned short fused(float a, float b, float c) { return nearest(roundable_fma(a, b, c)); }
#endif
  __HIPSPV_PORTABLE static unsigned short nearest(double value) { return encode(value, Rounding::rn); }
};

struct Bfloat16 : Ieee16<7> {
  __HIPSPV_PORTABLE static float decode(unsigned short bits) { return bit_cast<float>(unsigned(bits) << 16); }
  __HIPSPV_PORTABLE static unsigned short nearest(float value) {
    const unsigned bits = bit_cast<unsigned>(value);
    return (unsigned short)(value != value ? +nan : (bits + 0x7fff + (bits >> 16 & 1)) >> 16);
  }
  __HIPSPV_PORTABLE static unsigned short nearest(double value) { return encode(value, Rounding::rn); }
  __HIPSPV_PORTABLE static unsigned short fused(float a, float b, float c) { return nearest(roundable_fma(a, b, c)); }
};

}  // namespace __hipspv_small_floats
