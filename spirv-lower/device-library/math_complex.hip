// What clang calls for `*` and `/` on _Complex and std::complex. As Annex G of C asks, a number with one infinite part
// is infinite even if its other part is NaN.
#include "math_common.h"

template <class T>
struct Complex {
  T re, im;
};

template <class T>
LOCAL bool is_infinite(Complex<T> z) {
  return fabs(z.re) == infinity<T> || fabs(z.im) == infinity<T>;
}
template <class T>
LOCAL bool is_undefined(Complex<T> z) {
  return z.re != z.re && z.im != z.im;
}

// A finite number that points the same way.
template <class T>
LOCAL Complex<T> direction(Complex<T> z) {
  auto part = [&](T x) { return is_infinite(z) || x != x ? copysign(T(fabs(x) == infinity<T>), x) : x; };
  return {part(z.re), part(z.im)};
}

template <class T>
LOCAL Complex<T> times(Complex<T> z, Complex<T> w) {
  return {z.re * w.re - z.im * w.im, z.re * w.im + z.im * w.re};
}
template <class T>
LOCAL Complex<T> times(Complex<T> z, T factor) {
  return {z.re * factor, z.im * factor};
}
template <class T>
LOCAL Complex<T> conjugate(Complex<T> z) {
  return {z.re, -z.im};
}

template <class T>
LOCAL Complex<T> multiply(Complex<T> z, Complex<T> w) {
  Complex<T> result = times(z, w);
  if (!is_undefined(result) || !(is_infinite(z) || is_infinite(w))) return result;
  return times(times(direction(z), direction(w)), infinity<T>);
}

// Scales z to about one, so that products of its parts stay in range, and gives the exponent that it lost.
template <class T>
LOCAL int normalise(Complex<T> &z) {
  int exponent;
  frexp(fmax(fabs(z.re), fabs(z.im)), &exponent);
  z = {ldexp(z.re, -exponent), ldexp(z.im, -exponent)};
  return exponent;
}

template <class T>
LOCAL Complex<T> divide(Complex<T> z, Complex<T> w) {
  if (w.re == 0 && w.im == 0) return times(z, copysign(infinity<T>, w.re));
  if (is_infinite(z) && is_finite(w.re) && is_finite(w.im))
    return times(times(direction(z), conjugate(w)), infinity<T>);
  if (is_infinite(w) && is_finite(z.re) && is_finite(z.im)) return times(times(z, conjugate(direction(w))), T(0));
  int exponent = normalise(z) - normalise(w);
  Complex<T> numerator = times(z, conjugate(w));
  T denominator = w.re * w.re + w.im * w.im;
  return {ldexp(numerator.re / denominator, exponent), ldexp(numerator.im / denominator, exponent)};
}

#define OPERATOR(T, name, function)                  \
  EXPORT _Complex T name(T a, T b, T c, T d) {       \
    Complex<T> result = function<T>({a, b}, {c, d}); \
    return __builtin_complex(result.re, result.im);  \
  }
OPERATOR(float, __mulsc3, multiply)
OPERATOR(double, __muldc3, multiply)
OPERATOR(float, __divsc3, divide)
OPERATOR(double, __divdc3, divide)
