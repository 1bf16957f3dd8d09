// Complex numbers as pairs of floats or doubles, for C and C++.
#pragma once

#include <math.h>

#include "hip_vector_types.h"

typedef float2 hipFloatComplex;
typedef double2 hipDoubleComplex;
typedef hipFloatComplex hipComplex;

// `f` is the functions' suffix. A number larger than `far`, or smaller than its reciprocal, is scaled by the power of
// two `step` before it is squared, so that the square stays in range.
#define __HIPSPV_COMPLEX(Complex, Real, f, far, step)                                                         \
  __HIPSPV_PORTABLE Complex make_##Complex(Real re, Real im) {                                                \
    Complex z = {re, im};                                                                                     \
    return z;                                                                                                 \
  }                                                                                                           \
  __HIPSPV_PORTABLE Real hipCreal##f(Complex z) { return z.x; }                                               \
  __HIPSPV_PORTABLE Real hipCimag##f(Complex z) { return z.y; }                                               \
  __HIPSPV_PORTABLE Real hipCsqabs##f(Complex z) { return z.x * z.x + z.y * z.y; }                            \
  __HIPSPV_PORTABLE Complex hipConj##f(Complex z) { return make_##Complex(z.x, -z.y); }                       \
  __HIPSPV_PORTABLE Complex hipCadd##f(Complex a, Complex b) { return make_##Complex(a.x + b.x, a.y + b.y); } \
  __HIPSPV_PORTABLE Complex hipCsub##f(Complex a, Complex b) { return make_##Complex(a.x - b.x, a.y - b.y); } \
  __HIPSPV_PORTABLE Complex hipCmul##f(Complex a, Complex b) {                                                \
    return make_##Complex(a.x * b.x - a.y * b.y, a.x * b.y + a.y * b.x);                                      \
  }                                                                                                           \
  __HIPSPV_PORTABLE Complex hipCfma##f(Complex a, Complex b, Complex c) {                                     \
    return make_##Complex((a.x * b.x + c.x) - a.y * b.y, (a.y * b.x + c.y) + a.x * b.y);                      \
  }                                                                                                           \
  __HIPSPV_PORTABLE Real __hipspv_complex_scale##f(Complex z) {                                               \
    const Real size = __builtin_fabs##f(z.x) + __builtin_fabs##f(z.y);                                        \
    return size > far ? 1 / step : size < 1 / far ? step : 1;                                                 \
  }                                                                                                           \
  __HIPSPV_PORTABLE Real hipCabs##f(Complex z) {                                                              \
    const Real scale = __hipspv_complex_scale##f(z);                                                          \
    return __builtin_sqrt##f(hipCsqabs##f(make_##Complex(z.x * scale, z.y * scale))) / scale;                 \
  }                                                                                                           \
  __HIPSPV_PORTABLE Complex hipCdiv##f(Complex a, Complex b) {                                                \
    const Real scale = __hipspv_complex_scale##f(b);                                                          \
    const Complex conjugate = make_##Complex(b.x * scale, -b.y * scale);                                      \
    const Complex product = hipCmul##f(make_##Complex(a.x * scale, a.y * scale), conjugate);                  \
    return make_##Complex(product.x / hipCsqabs##f(conjugate), product.y / hipCsqabs##f(conjugate));          \
  }

__HIPSPV_COMPLEX(hipFloatComplex, float, f, 0x1p40f, 0x1p80f)
__HIPSPV_COMPLEX(hipDoubleComplex, double, , 0x1p300, 0x1p600)

#undef __HIPSPV_COMPLEX

__HIPSPV_PORTABLE hipComplex make_hipComplex(float re, float im) { return make_hipFloatComplex(re, im); }
__HIPSPV_PORTABLE hipFloatComplex hipComplexDoubleToFloat(hipDoubleComplex z) {
  return make_hipFloatComplex((float)z.x, (float)z.y);
}
__HIPSPV_PORTABLE hipDoubleComplex hipComplexFloatToDouble(hipFloatComplex z) {
  return make_hipDoubleComplex(z.x, z.y);
}
