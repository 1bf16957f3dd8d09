// Bessel functions. Near their zeros the error is small in absolute terms only, as on AMD's and NVIDIA's GPUs.
#include "math_tables.h"

template <class T>
struct Kinds {
  T j, y;
};

// The first term of the power series of J and of I.
template <int order, class T>
LOCAL T first_term(T x) {
  return order ? x / 2 : 1;
}

// Both kinds of order 0 or 1, for x >= 0. The optimiser drops the one that the caller ignores.
template <int order, class T>
LOCAL Kinds<T> low_order(T x) {
  if (!(x > 4)) {
    T square = x * x, first = first_term<order>(x);
    T j = first + first * square * (order ? small_j1(square) : small_j0(square));
    T singular = order ? log(x) * j * (2 / pi<T>)-(2 / pi<T>) / x : log(x) * j * (2 / pi<T>);
    return {j, x == 0 ? -infinity<T> : first * (order ? small_y1(square) : small_y0(square)) + singular};
  }
  if (x == infinity<T>) return {0, 0};
  T inverse = 1 / x, square = inverse * inverse;
  T p = order ? large_p1(square) : large_p0(square), q = inverse * (order ? large_q1(square) : large_q0(square));
  // The phase x - (2 * order + 1) * pi / 4 cannot be formed without losing bits of x.
  T sum = sin(x) + cos(x), difference = sin(x) - cos(x);
  T cosine = order ? difference : sum, sine = order ? -sum : difference;
  T amplitude = T(0.56418958354775628695) * rsqrt(x);
  return {amplitude * (p * cosine - q * sine), amplitude * (p * sine + q * cosine)};
}

// The recurrence that both kinds obey, upward from orders 0 and 1.
template <class T>
LOCAL T recur(int order, T x, T current, T next) {
  for (int k = 1; k <= order && is_finite(current); ++k) {
    T after = T(2) * k / x * next - current;
    current = next;
    next = after;
  }
  return current;
}

template <class T>
LOCAL T first_kind(int order, T signed_x) {
  if (order < 0) return not_a_number<T>;
  T x = fabs(signed_x);
  // Beyond order x the recurrence is stable only downward, where it gives the ratios of neighbours.
  int stable = order <= 1 || !(x < order) ? order : int(x);
  T result = recur(stable, x, low_order<0>(x).j, low_order<1>(x).j), ratio = 0;
  if (stable < order) {
    for (i64 k = i64(order) + 16 + int(10 * cbrt(x)); k > stable; --k) {
      ratio = x / (T(2) * k - x * ratio);
      if (k <= order) result *= ratio;
    }
  }
  return order % 2 && is_negative(signed_x) ? -result : result;
}

template <class T>
LOCAL T second_kind(int order, T x) {
  return order < 0 || x < 0 ? not_a_number<T> : recur(order, x, low_order<0>(x).y, low_order<1>(x).y);
}

template <int order, class T>
LOCAL T modified(T signed_x) {
  T x = fabs(signed_x), square = x * x, first = first_term<order>(signed_x);
  if (x <= 8) return first + first * square * (order ? small_i1(square) : small_i0(square));
  // exp(x) overflows a little before the result does.
  T half = exp(x / 2), rest = (order ? large_i1(1 / x) : large_i0(1 / x)) / sqrt(x);
  return copysign(is_finite(x) ? half * rest * half : x, first);
}

#define BESSEL(T, f)                                                          \
  EXPORT T j0##f(T x) { return low_order<0>(fabs(x)).j; }                     \
  EXPORT T j1##f(T x) { return copysign(T(1), x) * low_order<1>(fabs(x)).j; } \
  EXPORT T jn##f(int order, T x) { return first_kind(order, x); }             \
  EXPORT T y0##f(T x) { return low_order<0>(x).y; }                           \
  EXPORT T y1##f(T x) { return low_order<1>(x).y; }                           \
  EXPORT T yn##f(int order, T x) { return second_kind(order, x); }            \
  EXPORT T cyl_bessel_i0##f(T x) { return modified<0>(x); }                   \
  EXPORT T cyl_bessel_i1##f(T x) { return modified<1>(x); }
BESSEL(float, f)
BESSEL(double, )
