// Arithmetic, comparisons and mathematics of a 16-bit format, for scalars and pairs. See float16.inc.

// Each defines a function of scalars `a`, `b`, `c`, and the function that applies it to both elements of pairs.
#define __HIPSPV_UNARY(name, pair_name, result)                          \
  __HIPSPV_YIELDING __HIPSPV_ONE name(__HIPSPV_ONE a) { return result; } \
  __HIPSPV_YIELDING __HIPSPV_TWO pair_name(__HIPSPV_TWO a) { return {name<>(a.x), name<>(a.y)}; }
#define __HIPSPV_BINARY(name, pair_name, ...)                                          \
  __HIPSPV_YIELDING __HIPSPV_ONE name(__HIPSPV_ONE a, __HIPSPV_ONE b) { __VA_ARGS__; } \
  __HIPSPV_YIELDING __HIPSPV_TWO pair_name(__HIPSPV_TWO a, __HIPSPV_TWO b) {           \
    return {name<>(a.x, b.x), name<>(a.y, b.y)};                                       \
  }
#define __HIPSPV_TERNARY(name, pair_name, result)                                                        \
  __HIPSPV_YIELDING __HIPSPV_ONE name(__HIPSPV_ONE a, __HIPSPV_ONE b, __HIPSPV_ONE c) { return result; } \
  __HIPSPV_YIELDING __HIPSPV_TWO pair_name(__HIPSPV_TWO a, __HIPSPV_TWO b, __HIPSPV_TWO c) {             \
    return {name<>(a.x, b.x, c.x), name<>(a.y, b.y, c.y)};                                               \
  }

__HIPSPV_YIELDING bool __hisnan(__HIPSPV_ONE a) { return (a.__bits() & 0x7fffu) > __HIPSPV_FORMAT::infinity; }
__HIPSPV_YIELDING __HIPSPV_TWO __hisnan2(__HIPSPV_TWO a) {
  return __HIPSPV_TWO::__nearest(__hisnan(a.x), __hisnan(a.y));
}

// -1 for negative infinity in CUDA, and 1 for either in HIP.
__HIPSPV_YIELDING int __hisinf(__HIPSPV_ONE a) {
#ifdef __HIPSPV_CUDA_SOURCE__
  if (a.__negated().__bits() == __HIPSPV_FORMAT::infinity) return -1;
#endif
  return (a.__bits() & 0x7fffu) == __HIPSPV_FORMAT::infinity;
}
__HIPSPV_YIELDING __HIPSPV_TWO __hisinf2(__HIPSPV_TWO a) {
  return __HIPSPV_TWO::__nearest(float(__hisinf(a.x)), float(__hisinf(a.y)));
}

// __heq, __heq2, __hbeq2 and __heq2_mask, and the same for the other relations. A `u` lets NaN pass.
#define __HIPSPV_COMPARISON(word, holds)                                                  \
  __HIPSPV_YIELDING bool __h##word(__HIPSPV_ONE left, __HIPSPV_ONE right) {               \
    const float a = left.__value(), b = right.__value();                                  \
    return holds;                                                                         \
  }                                                                                       \
  __HIPSPV_YIELDING __HIPSPV_TWO __h##word##2(__HIPSPV_TWO a, __HIPSPV_TWO b) {           \
    return __HIPSPV_TWO::__nearest(__h##word(a.x, b.x), __h##word(a.y, b.y));             \
  }                                                                                       \
  __HIPSPV_YIELDING bool __hb##word##2(__HIPSPV_TWO a, __HIPSPV_TWO b) {                  \
    return __h##word(a.x, b.x) && __h##word(a.y, b.y);                                    \
  }                                                                                       \
  __HIPSPV_YIELDING unsigned __h##word##2_mask(__HIPSPV_TWO a, __HIPSPV_TWO b) {          \
    return (__h##word(a.x, b.x) ? 0xffffu : 0) | (__h##word(a.y, b.y) ? 0xffff0000u : 0); \
  }

__HIPSPV_COMPARISON(eq, (a == b))
__HIPSPV_COMPARISON(ne, (a < b) || (a > b))
__HIPSPV_COMPARISON(lt, (a < b))
__HIPSPV_COMPARISON(le, (a <= b))
__HIPSPV_COMPARISON(gt, (a > b))
__HIPSPV_COMPARISON(ge, (a >= b))
__HIPSPV_COMPARISON(equ, !(a < b) && !(a > b))
__HIPSPV_COMPARISON(neu, (a != b))
__HIPSPV_COMPARISON(ltu, !(a >= b))
__HIPSPV_COMPARISON(leu, !(a > b))
__HIPSPV_COMPARISON(gtu, !(a <= b))
__HIPSPV_COMPARISON(geu, !(a < b))

// -0 is less than +0. A NaN is ignored, except by the _nan forms.
__HIPSPV_BINARY(__hmax, __hmax2,
                return __heq(a, b)                  ? __HIPSPV_ONE::__from_bits(a.__bits() & b.__bits())
                       : __hgt(a, b) || __hisnan(b) ? a
                                                    : b)
__HIPSPV_BINARY(__hmin, __hmin2,
                return __heq(a, b)                  ? __HIPSPV_ONE::__from_bits(a.__bits() | b.__bits())
                       : __hlt(a, b) || __hisnan(b) ? a
                                                    : b)
__HIPSPV_BINARY(__hmax_nan, __hmax2_nan, return __hisnan(a) ? a : __hisnan(b) ? b : __hmax<>(a, b))
__HIPSPV_BINARY(__hmin_nan, __hmin2_nan, return __hisnan(a) ? a : __hisnan(b) ? b : __hmin<>(a, b))

// Clamps to [0, 1]. NaN becomes 0.
__HIPSPV_PORTABLE __HIPSPV_ONE __hipspv_saturate(__HIPSPV_ONE a) {
  return a.__value() >= 1 ? __HIPSPV_ONE::__nearest(1.0f) : a.__value() > 0 ? a : __HIPSPV_ONE::__from_bits(0);
}

#ifdef __clang__
#define __HIPSPV_UNFUSED _Pragma("clang fp contract(off)")
#else
#define __HIPSPV_UNFUSED
#endif

// __hadd and __hadd2, their _rn forms, which are never fused with another operation, and their _sat forms.
#define __HIPSPV_OPERATION(word, op)                                                                   \
  __HIPSPV_BINARY(__h##word, __h##word##2, return __HIPSPV_ONE::__nearest(a.__value() op b.__value())) \
  __HIPSPV_BINARY(__h##word##_rn, __h##word##2_rn,                                                     \
                  __HIPSPV_UNFUSED return __HIPSPV_ONE::__nearest(a.__value() op b.__value()))         \
  __HIPSPV_BINARY(__h##word##_sat, __h##word##2_sat, return __hipspv_saturate(__h##word<>(a, b)))

__HIPSPV_OPERATION(add, +)
__HIPSPV_OPERATION(sub, -)
__HIPSPV_OPERATION(mul, *)
__HIPSPV_BINARY(__hdiv, __h2div, return __HIPSPV_ONE::__nearest(a.__value() / b.__value()))
__HIPSPV_UNARY(__hneg, __hneg2, a.__negated())
__HIPSPV_UNARY(__habs, __habs2, __HIPSPV_ONE::__from_bits(a.__bits() & 0x7fffu))
__HIPSPV_TERNARY(__hfma, __hfma2,
                 __HIPSPV_ONE::__from_bits(__HIPSPV_FORMAT::fused(a.__value(), b.__value(), c.__value())))
__HIPSPV_TERNARY(__hfma_sat, __hfma2_sat, __hipspv_saturate(__hfma<>(a, b, c)))
__HIPSPV_TERNARY(__hfma_relu, __hfma2_relu, __hmax_nan<>(__hfma<>(a, b, c), __HIPSPV_ONE::__from_bits(0)))

// a * b + c, where each pair is a complex number.
__HIPSPV_YIELDING __HIPSPV_TWO __hcmadd(__HIPSPV_TWO a, __HIPSPV_TWO b, __HIPSPV_TWO c) {
  return {__hfma(a.y.__negated(), b.y, __hfma(a.x, b.x, c.x)), __hfma(a.y, b.x, __hfma(a.x, b.y, c.y))};
}

// hsqrt and h2sqrt, and so on.
#define __HIPSPV_MATH(word, of_float) __HIPSPV_UNARY(h##word, h2##word, __HIPSPV_ONE::__nearest(of_float(a.__value())))

__HIPSPV_MATH(ceil, __builtin_ceilf)
__HIPSPV_MATH(floor, __builtin_floorf)
__HIPSPV_MATH(rint, __builtin_rintf)
__HIPSPV_MATH(trunc, __builtin_truncf)
__HIPSPV_MATH(rcp, 1.0f /)
__HIPSPV_MATH(sqrt, __builtin_sqrtf)
__HIPSPV_MATH(rsqrt, 1.0f / __builtin_sqrtf)
__HIPSPV_MATH(exp, __builtin_expf)
__HIPSPV_MATH(exp2, __builtin_exp2f)
__HIPSPV_MATH(exp10, __builtin_exp10f)
__HIPSPV_MATH(log, __builtin_logf)
__HIPSPV_MATH(log2, __builtin_log2f)
__HIPSPV_MATH(log10, __builtin_log10f)
__HIPSPV_MATH(sin, __builtin_sinf)
__HIPSPV_MATH(cos, __builtin_cosf)
__HIPSPV_MATH(tanh, __builtin_tanhf)

#undef __HIPSPV_MATH
#undef __HIPSPV_OPERATION
#undef __HIPSPV_UNFUSED
#undef __HIPSPV_COMPARISON
#undef __HIPSPV_TERNARY
#undef __HIPSPV_BINARY
#undef __HIPSPV_UNARY
