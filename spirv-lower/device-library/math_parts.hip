// Functions that take a number apart or put one together. All are exact.
#include "math_common.h"

template <class T>
LOCAL T split_exponent(T x, int *exponent) {
  *exponent = 0;
  if (!is_finite_nonzero(x)) return x;
  constexpr int fraction_bits = precision<T> - 1, other_bits = 8 * sizeof(T) - precision<T>;
  Bits<T> bits = magnitude_bits(x);
  int denormal_shift = greater(__builtin_clzg(bits) - other_bits, 0);
  bits <<= denormal_shift;
  *exponent = int(bits >> fraction_bits) - denormal_shift - (exponent_bias<T> - 1);
  return from_bits((to_bits(x) & sign_bit<T>) | to_bits(T(0.5)) | (bits & ((Bits<T>(1) << fraction_bits) - 1)));
}
EXPORT float frexpf(float x, int *exponent) { return split_exponent(x, exponent); }
EXPORT double frexp(double x, int *exponent) { return split_exponent(x, exponent); }

template <class T>
LOCAL int integer_exponent(T x) {
  if (!is_finite_nonzero(x)) return fabs(x) == infinity<T> ? __INT_MAX__ : -__INT_MAX__ - 1;
  int exponent;
  split_exponent(x, &exponent);
  return exponent - 1;
}
EXPORT int ilogbf(float x) { return integer_exponent(x); }
EXPORT int ilogb(double x) { return integer_exponent(x); }

template <class T>
LOCAL T real_exponent(T x) {
  if (magnitude_bits(x) == 0) return -infinity<T>;
  return is_finite(x) ? T(integer_exponent(x)) : fabs(x);
}
EXPORT_UNARY(logb, real_exponent)

EXPORT float ldexpf(float x, int exponent) { return __builtin_ldexpf(x, exponent); }
EXPORT double ldexp(double x, int exponent) { return __builtin_ldexp(x, exponent); }
EXPORT float scalbnf(float x, int exponent) { return ldexpf(x, exponent); }
EXPORT double scalbn(double x, int exponent) { return ldexp(x, exponent); }

LOCAL int limited(long exponent) { return lesser(greater(exponent, -4096l), 4096l); }
EXPORT float scalblnf(float x, long exponent) { return ldexpf(x, limited(exponent)); }
EXPORT double scalbln(double x, long exponent) { return ldexp(x, limited(exponent)); }

template <class T>
LOCAL T split_fraction(T x, T *whole) {
  *whole = trunc(x);
  return copysign(fabs(x) == infinity<T> ? 0 : x - trunc(x), x);
}
EXPORT float modff(float x, float *whole) { return split_fraction(x, whole); }
EXPORT double modf(double x, double *whole) { return split_fraction(x, whole); }

// C asks for the sign of the quotient and its three lowest bits.
template <class T>
LOCAL T remainder_and_quotient(T x, T y, int *quotient) {
  T divisor = fabs(y), reduced = fmod(fabs(x), 8 * divisor), rest = remainder(reduced, divisor);
  int low_bits = int(rint(reduced / divisor - rest / divisor)) & 7;
  *quotient = is_negative(x) == is_negative(y) ? low_bits : -low_bits;
  return is_negative(x) ? -rest : rest;
}
EXPORT float remquof(float x, float y, int *quotient) { return remainder_and_quotient(x, y, quotient); }
EXPORT double remquo(double x, double y, int *quotient) { return remainder_and_quotient(x, y, quotient); }

// Integers in the order of the numbers, with both zeros alike.
template <class T>
LOCAL Bits<T> rank(T x) {
  return is_negative(x) ? sign_bit<T> - magnitude_bits(x) : sign_bit<T> + magnitude_bits(x);
}
template <class T>
LOCAL T next_toward(T x, T y) {
  if (x != x || y != y) return x + y;
  return rank(x) == rank(y) ? y : step(x, rank(x) < rank(y));
}
EXPORT_BINARY(nextafter, next_toward)

template <class T>
LOCAL T positive_difference(T x, T y) {
  return x <= y ? 0 : x - y;
}
EXPORT_BINARY(fdim, positive_difference)

EXPORT float nanf(const char *) { return not_a_number<float>; }
EXPORT double nan(const char *) { return not_a_number<double>; }

#define TO_INTEGER(Integer, name, rounding)               \
  EXPORT Integer name##f(float x) { return rounding(x); } \
  EXPORT Integer name(double x) { return rounding(x); }
TO_INTEGER(long, lrint, rint)
TO_INTEGER(i64, llrint, rint)
TO_INTEGER(long, lround, round)
TO_INTEGER(i64, llround, round)
