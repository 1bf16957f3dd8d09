// The relatives of erf that OpenCL lacks.
#include "math_tables.h"

template <class T>
constexpr T sqrt_half = 0.70710678118654752440;

template <class T>
LOCAL T scaled_complement(T x) {
  // Before erfc underflows, the asymptotic series has become exact.
  if (x > (is_single<T> ? 8 : 24)) {
    T series = polynomial<T>(T(-0.5) / (x * x), 1, 1, 3, 15, 105, 945, 10395, 135135);
    return T(0.56418958354775628695) * series / x;
  }
  // The exponential would magnify the rounding of the square.
  T square = x * x, result = exp(square) * erfc(x);
  return is_finite(result) ? fma(result, fma(x, x, -square), result) : result;
}
EXPORT_UNARY(erfcx, scaled_complement)

template <class T>
LOCAL T normal_distribution(T x) {
  constexpr T sqrt_half_rest = is_single<T> ? 1.2101617104478970e-8 : -4.8336466567264565e-17;
  T argument = -x * sqrt_half<T>, result = erfc(argument) / 2;
  if (!(argument > 1 && result > 0)) return result;
  // In the tail erfc magnifies the rounding of its argument.
  T rounding = fma(-x, sqrt_half<T>, -argument) - x * sqrt_half_rest;
  return fma(result, -2 * argument * rounding, result);
}
EXPORT_UNARY(normcdf, normal_distribution)

// erfinv(x), given also 1 - |x|, which has the bits that x lacks in the tails.
template <class T>
LOCAL T inverse_from(T x, T complement) {
  T w = -log(complement * (2 - complement));
  if (w < 5) return x * erfinv_middle(w);
  if (!is_finite(w)) return x * w;
  T root = sqrt(-log(complement));
  return copysign(root + erfinv_tail(log(root)), x);
}

template <class T>
LOCAL T inverse(T x) {
  return inverse_from(x, 1 - fabs(x));
}
EXPORT_UNARY(erfinv, inverse)

template <class T>
LOCAL T inverse_complement(T y) {
  return inverse_from(1 - y, lesser(y, 2 - y));
}
EXPORT_UNARY(erfcinv, inverse_complement)

template <class T>
LOCAL T normal_quantile(T p) {
  return 2 * sqrt_half<T> * inverse_from(2 * p - 1, 2 * lesser(p, 1 - p));
}
EXPORT_UNARY(normcdfinv, normal_quantile)
