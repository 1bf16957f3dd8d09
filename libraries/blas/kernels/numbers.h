// The types of elements, and arithmetic that reads alike for real and complex ones.
#pragma once

#include <hip/hip_runtime.h>
#include <hip/hip_fp8.h>

#include "arguments.h"

#define INLINE __device__ inline __attribute__((always_inline))
#define UNROLLED _Pragma("unroll") for
#define ROLLED _Pragma("nounroll") for
#define KERNEL(...) extern "C" __global__ void __launch_bounds__(__VA_ARGS__)

using Index = long long;

template <class A, class B>
constexpr bool kSame = __is_same(A, B);

// Storage only: kernels compute in floats.
template <class Format>
struct Short {
  unsigned short bits;
  Short() = default;
  INLINE explicit Short(float value) : bits(Format::nearest(value)) {}
  INLINE explicit operator float() const { return Format::decode(bits); }
};
using Half = Short<__hipspv_small_floats::Binary16>;
using Bfloat = Short<__hipspv_small_floats::Bfloat16>;

template <class R>
struct Complex {
  R re, im;
  Complex() = default;
  INLINE Complex(R re, R im = 0) : re(re), im(im) {}
  friend INLINE Complex operator+(Complex a, Complex b) { return {a.re + b.re, a.im + b.im}; }
  friend INLINE Complex operator-(Complex a, Complex b) { return {a.re - b.re, a.im - b.im}; }
  friend INLINE Complex operator-(Complex a) { return {-a.re, -a.im}; }
  friend INLINE Complex operator*(R a, Complex b) { return {a * b.re, a * b.im}; }
  friend INLINE Complex operator*(Complex a, Complex b) {
    return {a.re * b.re - a.im * b.im, a.re * b.im + a.im * b.re};
  }
  friend INLINE Complex operator/(Complex a, R b) { return {a.re / b, a.im / b}; }
  // Smith's method, which squares nothing.
  friend INLINE Complex operator/(Complex a, Complex b) {
    if (fabs(b.re) < fabs(b.im)) a = {a.im, -a.re}, b = {b.im, -b.re};
    const R ratio = b.im / b.re;
    return Complex(a.re + a.im * ratio, a.im - a.re * ratio) / (b.re + b.im * ratio);
  }
  friend INLINE bool operator==(Complex a, Complex b) { return a.re == b.re && a.im == b.im; }
};

template <class T>
INLINE T real(T x) {
  return x;
}
template <class T>
INLINE T imaginary(T) {
  return 0;
}
template <class T>
INLINE T conjugate(T x, bool = true) {
  return x;
}
template <class T>
INLINE T magnitude(T x) {
  return fabs(x);
}
template <class T>
INLINE T multiply_add(T a, T b, T c) {
  return a * b + c;
}
template <class T>
INLINE T scale(T factor, T x) {
  return factor * x;
}

template <class R>
INLINE R real(Complex<R> x) {
  return x.re;
}
template <class R>
INLINE R imaginary(Complex<R> x) {
  return x.im;
}
template <class R>
INLINE Complex<R> conjugate(Complex<R> x, bool should = true) {
  return {x.re, should ? -x.im : x.im};
}
template <class R>
INLINE R magnitude(Complex<R> x) {
  return hypot(x.re, x.im);
}
template <class R>
INLINE Complex<R> multiply_add(Complex<R> a, Complex<R> b, Complex<R> c) {
  return {a.re * b.re + (c.re - a.im * b.im), a.re * b.im + (c.im + a.im * b.re)};
}
// A real factor does not mix the parts, of which one may be infinite.
template <class R>
INLINE Complex<R> scale(Complex<R> factor, Complex<R> x) {
  return factor.im == 0 ? factor.re * x : factor * x;
}

template <class T>
using Real = decltype(real(T()));
template <class T>
constexpr bool kIsComplex = !kSame<T, Real<T>>;

// BLAS's measure of size.
template <class T>
INLINE Real<T> absolute_sum(T x) {
  if constexpr (kIsComplex<T>)
    return fabs(x.re) + fabs(x.im);
  else
    return fabs(x);
}

template <class T>
INLINE void exchange(T &a, T &b) {
  const T first = a;
  a = b, b = first;
}

// Calls `use` with the address as a pointer to `type`, which is one of those that a kernel of T's can meet.
template <class T, bool kTakesFp8, class Use>
INLINE void with_type(const char *address, Type type, Use use) {
  if constexpr (kSame<T, float>) {
    if (type == TYPE_F16) return use((Half *)address);
    if (type == TYPE_BF16) return use((Bfloat *)address);
  }
  if constexpr (kTakesFp8) {
    if (type == TYPE_E4M3) return use((__hip_fp8_e4m3 *)address);
    if (type == TYPE_E5M2) return use((__hip_fp8_e5m2 *)address);
    if (type == TYPE_E4M3_FNUZ) return use((__hip_fp8_e4m3_fnuz *)address);
    if (type == TYPE_E5M2_FNUZ) return use((__hip_fp8_e5m2_fnuz *)address);
  }
  use((T *)address);
}

template <class T, bool kTakesFp8 = false>
INLINE T load(const char *address, Index index, Type type) {
  T value;
  with_type<T, kTakesFp8>(address, type, [&]<class S>(S *elements) { value = T(elements[index]); });
  return value;
}

template <class T, bool kTakesFp8 = false>
INLINE void store(char *address, Index index, Type type, T value) {
  with_type<T, kTakesFp8>(address, type, [&]<class S>(S *elements) { elements[index] = S(value); });
}

template <class T>
INLINE T value_of(const Scalar &scalar) {
  using R = Real<T>;
  auto part = [](unsigned long long bits) {
    if constexpr (sizeof(R) == 8)
      return __builtin_bit_cast(R, bits);
    else
      return __builtin_bit_cast(R, unsigned(bits));
  };
  if constexpr (kIsComplex<T>) {
    T value(part(scalar.real), part(scalar.imaginary));
    if (const R *parts = (const R *)scalar.pointer) {
      value = T(parts[0], scalar.type == TYPE_C32 || scalar.type == TYPE_C64 ? parts[1] : 0);
    }
    return conjugate(value, scalar.is_conjugate);
  } else {
    return scalar.pointer ? load<T>(scalar.pointer, 0, scalar.type) : part(scalar.real);
  }
}

// Neighbours that move in one access, or in several of 16 bytes.
template <class S, int kCount = 16 / sizeof(S)>
struct Pack {
  static constexpr int kSize = kCount, kBytes = kCount * sizeof(S), kAlignment = kBytes < 16 ? kBytes : 16;
  using Words = unsigned __attribute__((ext_vector_type((kBytes + 3) / 4), aligned(kAlignment), may_alias));
  S at[kCount];

  static INLINE bool can_start(const S *first, Index next_line = 0) {
    return (size_t(first) | next_line * sizeof(S)) % kAlignment == 0;
  }
  static INLINE Pack read(const S *from) { return __builtin_bit_cast(Pack, *(const Words *)from); }
  INLINE void write(S *to) const { *(Words *)to = __builtin_bit_cast(Words, *this); }

  // Of any alignment and step. Zeros follow the first `count`.
  static INLINE Pack gather(const S *from, Index step, Index count) {
    Pack pack = {};
    UNROLLED(int i = 0; i < kCount; i++) if (i < count) pack.at[i] = from[i * step];
    return pack;
  }
};

// `define(suffix, type)`
#define FOR_BLAS_TYPES(define) \
  define(f32, float) define(f64, double) define(c32, Complex<float>) define(c64, Complex<double>)
// `define(suffix, stored type, computed type)`
#define FOR_STORED_TYPES(define)                                                                             \
  define(f16, Half, float) define(bf16, Bfloat, float) define(f32, float, float) define(f64, double, double) \
      define(c32, Complex<float>, Complex<float>) define(c64, Complex<double>, Complex<double>)
