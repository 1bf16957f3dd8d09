// Arithmetic and conversions in a stated rounding mode. OpenCL only rounds to nearest, so each function finds on which
// side of that result the exact value lies, and steps there if the mode says so.
#pragma clang fp contract(off)

#include "math_common.h"

enum class Mode { toward_zero, upward, downward };

// A result rounded to nearest, and a number with the sign of what it lacks. NaN, like zero, means that it is exact.
template <class T>
struct Inexact {
  T nearest, error;
};

template <class T>
LOCAL T directed(Inexact<T> x, Mode mode) {
  bool upward = mode == Mode::toward_zero ? is_negative(x.nearest) : mode == Mode::upward;
  return (upward ? x.error > 0 : x.error < 0) ? step(x.nearest, upward) : x.nearest;
}

// Operations work on significands, where their errors cannot underflow. This puts the exponent back.
template <class T>
LOCAL Inexact<T> scaled(Inexact<T> x, int exponent) {
  T result = ldexp(x.nearest, exponent), lost = x.nearest - ldexp(result, -exponent);
  return {result, lost != 0 ? lost : x.error};
}

template <class T>
LOCAL Inexact<T> sum(T x, T y) {
  bool ordered = fabs(x) >= fabs(y);
  return {x + y, (ordered ? y : x) - (x + y - (ordered ? x : y))};
}

template <class T>
LOCAL Inexact<T> product(T x, T y) {
  int x_exponent, y_exponent;
  x = frexp(x, &x_exponent), y = frexp(y, &y_exponent);
  return scaled<T>({x * y, fma(x, y, -(x * y))}, x_exponent + y_exponent);
}

template <class T>
LOCAL Inexact<T> quotient(T x, T y) {
  int x_exponent, y_exponent;
  x = frexp(x, &x_exponent), y = frexp(y, &y_exponent);
  return scaled<T>({x / y, fma(-(x / y), y, x) * y}, x_exponent - y_exponent);
}

template <class T>
LOCAL Inexact<T> square_root(T x) {
  int exponent;
  x = frexp(x, &exponent);
  if (exponent & 1) x *= 2;
  return scaled<T>({sqrt(x), fma(-sqrt(x), sqrt(x), x)}, exponent >> 1);
}

// The error term is Boldo and Muller's, from "Exact and approximated error of the FMA".
template <class T>
LOCAL Inexact<T> product_sum(T x, T y, T z) {
  if (!is_finite_nonzero(x) || !is_finite_nonzero(y) || !is_finite(z)) return {fma(x, y, z), 0};
  int x_exponent, y_exponent, z_exponent;
  x = frexp(x, &x_exponent), y = frexp(y, &y_exponent), z = frexp(z, &z_exponent);
  // Of a term far below the other only the sign matters, so it may move closer.
  int gap = z == 0 ? 0 : z_exponent - x_exponent - y_exponent, reach = 2 * precision<T> + 4;
  int exponent = gap > reach ? z_exponent - reach : x_exponent + y_exponent;
  z = ldexp(z, lesser(greater(gap, -reach), reach));
  T nearest = fma(x, y, z);
  Inexact<T> low = sum(z, fma(x, y, -(x * y))), high = sum(x * y, low.nearest);
  return scaled<T>({nearest, high.nearest - nearest + high.error + low.error}, exponent);
}

// Downward, an exact zero from terms of opposite signs is -0: the mirror image of rounding upward.
template <class T>
LOCAL T add(T x, T y, Mode mode) {
  return mode == Mode::downward ? -directed(sum(-x, -y), Mode::upward) : directed(sum(x, y), mode);
}
template <class T>
LOCAL T multiply_add(T x, T y, T z, Mode mode) {
  return mode == Mode::downward ? -directed(product_sum(-x, y, -z), Mode::upward)
                                : directed(product_sum(x, y, z), mode);
}

template <class T, class Integer>
LOCAL Inexact<T> from_integer(Integer x) {
  // The greatest integers round to this, which does not convert back.
  constexpr T beyond = T(Integer(1) << (8 * sizeof x - 2)) * (Integer(-1) < 0 ? 2 : 4);
  T nearest = T(x);
  return {nearest, T(nearest == beyond || Integer(nearest) > x ? -1 : Integer(nearest) < x)};
}

LOCAL Inexact<float> from_double(double x) { return {float(x), float((x > float(x)) - (x < float(x)))}; }

#define DIRECTED(T, name, parameters, chosen, result) \
  EXPORT T name parameters {                          \
    constexpr Mode mode = Mode::chosen;               \
    return result;                                    \
  }
// `result` is an expression in `mode`.
#define ROUNDED(T, name, parameters, nearest, result)     \
  EXPORT T name##_rn parameters { return nearest; }       \
  DIRECTED(T, name##_rz, parameters, toward_zero, result) \
  DIRECTED(T, name##_ru, parameters, upward, result)      \
  DIRECTED(T, name##_rd, parameters, downward, result)

// clang-format off
#define ARITHMETIC(T, prefix, fused)                                                 \
  ROUNDED(T, prefix##add, (T x, T y), x + y, add(x, y, mode))                        \
  ROUNDED(T, prefix##sub, (T x, T y), x - y, add(x, -y, mode))                       \
  ROUNDED(T, prefix##mul, (T x, T y), x * y, directed(product(x, y), mode))          \
  ROUNDED(T, prefix##div, (T x, T y), x / y, directed(quotient(x, y), mode))         \
  ROUNDED(T, prefix##rcp, (T x), 1 / x, directed(quotient(T(1), x), mode))           \
  ROUNDED(T, prefix##sqrt, (T x), sqrt(x), directed(square_root(x), mode))           \
  ROUNDED(T, fused, (T x, T y, T z), fma(x, y, z), multiply_add(x, y, z, mode))
// clang-format on
ARITHMETIC(float, __f, __fmaf)
ARITHMETIC(double, __d, __fma)
ROUNDED(float, __fmaf_ieee, (float x, float y, float z), fma(x, y, z), multiply_add(x, y, z, mode))

ROUNDED(float, __double2float, (double x), x, directed(from_double(x), mode))

#define FROM_INTEGER(T, name, Integer) ROUNDED(T, name, (Integer x), x, directed(from_integer<T>(x), mode))
FROM_INTEGER(float, __int2float, int)
FROM_INTEGER(float, __uint2float, u32)
FROM_INTEGER(float, __ll2float, i64)
FROM_INTEGER(float, __ull2float, u64)
FROM_INTEGER(double, __ll2double, i64)
FROM_INTEGER(double, __ull2double, u64)
EXPORT double __int2double_rn(int x) { return x; }
EXPORT double __uint2double_rn(u32 x) { return x; }

// The compiler makes these casts saturate.
#define TO_INTEGER(Integer, name, T) \
  ROUNDED(Integer, name, (T x), rint(x), mode == Mode::upward ? ceil(x) : mode == Mode::downward ? floor(x) : x)
TO_INTEGER(int, __float2int, float)
TO_INTEGER(u32, __float2uint, float)
TO_INTEGER(i64, __float2ll, float)
TO_INTEGER(u64, __float2ull, float)
TO_INTEGER(int, __double2int, double)
TO_INTEGER(u32, __double2uint, double)
TO_INTEGER(i64, __double2ll, double)
TO_INTEGER(u64, __double2ull, double)
