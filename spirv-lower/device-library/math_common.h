// What the math files share. A function is written once, as a template, and its float instance touches no double:
// many GPUs have none.
#pragma once

#include <hip/detail/libm.h>

#include "library.h"

#define EXPORT_UNARY(name, function)                    \
  EXPORT float name##f(float x) { return function(x); } \
  EXPORT double name(double x) { return function(x); }
#define EXPORT_BINARY(name, function)                               \
  EXPORT float name##f(float x, float y) { return function(x, y); } \
  EXPORT double name(double x, double y) { return function(x, y); }

// Lets a template call `sqrt` for either type.
#define FLOAT_OVERLOAD(result, name, ...)    \
  template <class... Rest>                   \
  LOCAL result name(float x, Rest... rest) { \
    return name##f(x, rest...);              \
  }
__HIPSPV_STANDARD_MATH(FLOAT_OVERLOAD, float)
FLOAT_OVERLOAD(float, rsqrt)
FLOAT_OVERLOAD(float, sinpi)

template <class T>
constexpr bool is_single = sizeof(T) == sizeof(float);
// The bits of the significand, with the implicit one.
template <class T>
constexpr int precision = is_single<T> ? 24 : 53;
template <class T>
constexpr int exponent_bias = is_single<T> ? 127 : 1023;
template <class T>
constexpr T infinity = __builtin_inff();
template <class T>
constexpr T not_a_number = __builtin_nanf("");
template <class T>
constexpr T pi = 3.14159265358979323846;

LOCAL u32 to_bits(float x) { return __builtin_bit_cast(u32, x); }
LOCAL u64 to_bits(double x) { return __builtin_bit_cast(u64, x); }
LOCAL float from_bits(u32 bits) { return __builtin_bit_cast(float, bits); }
LOCAL double from_bits(u64 bits) { return __builtin_bit_cast(double, bits); }
template <class T>
using Bits = decltype(to_bits(T()));
template <class T>
constexpr Bits<T> sign_bit = Bits<T>(1) << (8 * sizeof(T) - 1);

// These read the bits, so they hold on devices that flush denormals too.
template <class T>
LOCAL Bits<T> magnitude_bits(T x) {
  return to_bits(x) & ~sign_bit<T>;
}
template <class T>
LOCAL bool is_negative(T x) {
  return to_bits(x) & sign_bit<T>;
}
template <class T>
LOCAL bool is_finite(T x) {
  return magnitude_bits(x) < to_bits(infinity<T>);
}
template <class T>
LOCAL bool is_finite_nonzero(T x) {
  return magnitude_bits(x) != 0 && is_finite(x);
}

// The neighbour of a number. Zero steps across to the other sign.
template <class T>
LOCAL T step(T x, bool upward) {
  if (magnitude_bits(x) == 0) return from_bits(upward ? Bits<T>(1) : sign_bit<T> | 1);
  return from_bits(upward == is_negative(x) ? to_bits(x) - 1 : to_bits(x) + 1);
}

// Coefficients start at the constant term.
template <class T, class... Higher>
LOCAL T polynomial(T x, T lowest, Higher... higher) {
  if constexpr (sizeof...(higher) == 0) {
    return lowest;
  } else {
    return polynomial<T>(x, higher...) * x + lowest;
  }
}
