// Norms and reciprocal roots.
#include "math_common.h"

// The sum of squares, times `scale` squared: a power of two that keeps it clear of overflow and underflow.
template <class T>
LOCAL T scaled_squares(int count, const T *values, T &scale, bool is_compensated) {
#pragma clang fp contract(off)
  constexpr T large = is_single<T> ? 0x1p50 : 0x1p500, far = is_single<T> ? 0x1p100 : 0x1p600;
  T largest = 0, sum = 0, lost = 0;
  for (int i = 0; i < count; ++i) largest = fmax(largest, fabs(values[i]));
  scale = largest > large ? 1 / far : largest < 1 / large ? far : 1;
  for (int i = 0; i < count; ++i) {
    T square = (values[i] * scale) * (values[i] * scale), next = sum + square;
    lost += greater(sum, square) - next + lesser(sum, square);
    sum = next;
  }
  // Infinity prevails even over NaN.
  return largest == infinity<T> ? largest : is_compensated ? sum + lost : sum;
}

template <class T>
LOCAL T length(int count, const T *values) {
  T scale, sum = scaled_squares(count, values, scale, count > 2);
  return sqrt(sum) * (1 / scale);
}
EXPORT double hypot(double x, double y) { return length(2, (const double[]){x, y}); }

// A Newton step on the values themselves removes the errors of their sum and of its root.
template <class T>
LOCAL T inverse_length(int count, const T *values) {
#pragma clang fp contract(off)
  T scale, root = rsqrt(scaled_squares(count, values, scale, false)), residual = 1, lost = 0;
  for (int i = 0; i < count; ++i) {
    T value = values[i] * scale, part = value * root, square = part * part, next = residual - square;
    // The residual is the larger, or so near that the difference is exact.
    lost += (residual - next - square) - fma(part, part, -square) - 2 * part * fma(value, root, -part);
    residual = next;
  }
  return (is_finite_nonzero(root) ? root + root * ((residual + lost) / 2) : root) * scale;
}

#define NORMS(T, f)                                                                       \
  EXPORT T norm##f(int count, const T *values) { return length(count, values); }          \
  EXPORT T norm3d##f(T x, T y, T z) { return length(3, (const T[]){x, y, z}); }           \
  EXPORT T norm4d##f(T x, T y, T z, T w) { return length(4, (const T[]){x, y, z, w}); }   \
  EXPORT T rnorm##f(int count, const T *values) { return inverse_length(count, values); } \
  EXPORT T rhypot##f(T x, T y) { return inverse_length(2, (const T[]){x, y}); }           \
  EXPORT T rnorm3d##f(T x, T y, T z) { return inverse_length(3, (const T[]){x, y, z}); }  \
  EXPORT T rnorm4d##f(T x, T y, T z, T w) { return inverse_length(4, (const T[]){x, y, z, w}); }
NORMS(float, f)
NORMS(double, )

// One Newton step removes the errors of the root and the division.
template <class T>
LOCAL T inverse_cube_root(T x) {
  T y = 1 / cbrt(x);
  return is_finite_nonzero(y) ? fma(fma(-(x * y * y), y, T(1)), y * T(1.0 / 3), y) : y;
}
EXPORT_UNARY(rcbrt, inverse_cube_root)

// A Newton step in twice the precision.
EXPORT float __frsqrt_rn(float x) {
  float y = rsqrtf(x), root = x * y;
  float residual = fmaf(-fmaf(x, y, -root), y, fmaf(-root, y, 1));
  return is_finite_nonzero(y) ? fmaf(residual, y / 2, y) : y;
}
