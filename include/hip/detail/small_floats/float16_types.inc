// The scalar and the pair of a 16-bit format, with their operators. See float16.inc.
//
// A float holds more than twice the digits of either format, so computing in float and rounding again gives the
// correctly rounded sum, difference, product and quotient.

// With a number of another type, the scalar counts as a float.
#define __HIPSPV_MIXED_OPERATOR(op)                                                                  \
  template <typename _Number, __hipspv_small_floats::IfNumber<_Number> = 0>                          \
  friend __HIPSPV_PORTABLE auto operator op(const __HIPSPV_ONE &a, _Number b)->decltype(0.0f op b) { \
    return a.__value() op b;                                                                         \
  }                                                                                                  \
  template <typename _Number, __hipspv_small_floats::IfNumber<_Number> = 0>                          \
  friend __HIPSPV_PORTABLE auto operator op(_Number a, const __HIPSPV_ONE &b)->decltype(a op 0.0f) { \
    return a op b.__value();                                                                         \
  }

#define __HIPSPV_SCALAR_ARITHMETIC(op)                                                              \
  __HIPSPV_MIXED_OPERATOR(op)                                                                       \
  friend __HIPSPV_PORTABLE __HIPSPV_ONE operator op(const __HIPSPV_ONE &a, const __HIPSPV_ONE &b) { \
    return __nearest(a.__value() op b.__value());                                                   \
  }                                                                                                 \
  __HIPSPV_PORTABLE __HIPSPV_ONE &operator op## = (const __HIPSPV_ONE &b) { return *this = *this op b; }

#define __HIPSPV_SCALAR_COMPARISON(op)                                                      \
  __HIPSPV_MIXED_OPERATOR(op)                                                               \
  friend __HIPSPV_PORTABLE bool operator op(const __HIPSPV_ONE &a, const __HIPSPV_ONE &b) { \
    return a.__value() op b.__value();                                                      \
  }

#define __HIPSPV_PAIR_ARITHMETIC(op)                                                                \
  friend __HIPSPV_PORTABLE __HIPSPV_TWO operator op(const __HIPSPV_TWO &a, const __HIPSPV_TWO &b) { \
    return __nearest(a.x.__value() op b.x.__value(), a.y.__value() op b.y.__value());               \
  }                                                                                                 \
  __HIPSPV_PORTABLE __HIPSPV_TWO &operator op## = (const __HIPSPV_TWO &b) { return *this = *this op b; }

#define __HIPSPV_PAIR_COMPARISON(op)                                                        \
  friend __HIPSPV_PORTABLE bool operator op(const __HIPSPV_TWO &a, const __HIPSPV_TWO &b) { \
    return a.x.__value() op b.x.__value() && a.y.__value() op b.y.__value();                \
  }

#define __HIPSPV_STEP(_Type, op, assignment)                          \
  __HIPSPV_PORTABLE _Type &operator op() { return *this assignment; } \
  __HIPSPV_PORTABLE _Type operator op(int) {                          \
    const _Type before = *this;                                       \
    op *this;                                                         \
    return before;                                                    \
  }

struct __HIPSPV_ONE {
  __HIPSPV_ONE() = default;
  __HIPSPV_PORTABLE constexpr __HIPSPV_ONE(const __HIPSPV_ONE_RAW &raw) : __raw(raw) {}

  __HIPSPV_PORTABLE static __HIPSPV_ONE __from_bits(unsigned bits) {
    __HIPSPV_ONE result;
    result.__x = (unsigned short)bits;
    return result;
  }
  template <typename _Number>
  __HIPSPV_PORTABLE static __HIPSPV_ONE __nearest(_Number number) {
    return __from_bits(__HIPSPV_FORMAT::nearest(__hipspv_small_floats::roundable(number, 0)));
  }
  __HIPSPV_PORTABLE unsigned short __bits() const { return __x; }
  __HIPSPV_PORTABLE float __value() const { return __HIPSPV_FORMAT::decode(__x); }
  __HIPSPV_PORTABLE __HIPSPV_ONE __negated() const { return __from_bits(__x ^ __HIPSPV_FORMAT::sign); }

  // A volatile scalar is read and written by way of its raw struct.
  __HIPSPV_PORTABLE operator __HIPSPV_ONE_RAW() const { return __raw; }
  __HIPSPV_PORTABLE operator __HIPSPV_ONE_RAW() const volatile { return __from_bits(__x).__raw; }
  // As a template it yields to the copy, for a class that converts to both.
  template <int = 0>
  __HIPSPV_PORTABLE __HIPSPV_ONE &operator=(const __HIPSPV_ONE_RAW &raw) {
    __x = raw.x;
    return *this;
  }
#define __HIPSPV_VOLATILE_ASSIGNMENT(Source)                                \
  __HIPSPV_PORTABLE volatile __HIPSPV_ONE &operator=(Source raw) volatile { \
    __x = raw.x;                                                            \
    return *this;                                                           \
  }
  __HIPSPV_VOLATILE_ASSIGNMENT(const __HIPSPV_ONE_RAW &)
  __HIPSPV_VOLATILE_ASSIGNMENT(const volatile __HIPSPV_ONE_RAW &)
  template <typename _Raw, typename __hipspv_small_floats::Enable<__is_same(_Raw, volatile __HIPSPV_ONE_RAW)>::type = 0>
  __HIPSPV_VOLATILE_ASSIGNMENT(_Raw &&)
#if __HIPSPV_CONVERSIONS
  template <typename _Number, __hipspv_small_floats::IfNumber<_Number> = 0>
  __HIPSPV_PORTABLE __HIPSPV_ONE(_Number number) : __x(__nearest(number).__x) {
  }
  template <typename _Other, __hipspv_small_floats::IfFloatClass<_Other> = 0,
            __hipspv_small_floats::IfNoWrapper<_Other, __HIPSPV_ONE, __HIPSPV_ONE_RAW> = 0>
  __HIPSPV_PORTABLE explicit __HIPSPV_ONE(const _Other &other) : __x(__nearest(static_cast<float>(other)).__x) {}
  __HIPSPV_PORTABLE operator float() const { return __value(); }
#endif

#if __HIPSPV_OPERATORS
  __HIPSPV_SCALAR_ARITHMETIC(+)
  __HIPSPV_SCALAR_ARITHMETIC(-)
  __HIPSPV_SCALAR_ARITHMETIC(*)
  __HIPSPV_SCALAR_ARITHMETIC(/)
  __HIPSPV_SCALAR_COMPARISON(==)
  __HIPSPV_SCALAR_COMPARISON(!=)
  __HIPSPV_SCALAR_COMPARISON(<)
  __HIPSPV_SCALAR_COMPARISON(<=)
  __HIPSPV_SCALAR_COMPARISON(>)
  __HIPSPV_SCALAR_COMPARISON(>=)
  __HIPSPV_STEP(__HIPSPV_ONE, ++, += __nearest(1.0f))
  __HIPSPV_STEP(__HIPSPV_ONE, --, -= __nearest(1.0f))
  __HIPSPV_PORTABLE __HIPSPV_ONE operator+() const { return *this; }
  __HIPSPV_PORTABLE __HIPSPV_ONE operator-() const { return __negated(); }
#endif

 protected:
  // A union may alias anything, and programs do move these as integers and floats.
  union {
    __HIPSPV_ONE_RAW __raw;
    unsigned short __x;
  };
};

struct alignas(4) __HIPSPV_TWO {
#ifdef __HIPSPV_NATIVE_TWO
  __extension__ union {
    __extension__ struct {
      __HIPSPV_ONE x, y;
    };
    __HIPSPV_NATIVE_TWO data;
  };
  __HIPSPV_PORTABLE constexpr __HIPSPV_TWO(__HIPSPV_NATIVE_TWO native) : data(native) {}
  __HIPSPV_PORTABLE operator __HIPSPV_NATIVE_TWO() const { return data; }
#else
  __HIPSPV_ONE x, y;
#endif

  __HIPSPV_TWO() = default;
  __HIPSPV_PORTABLE constexpr __HIPSPV_TWO(const __HIPSPV_ONE &low, const __HIPSPV_ONE &high) : x(low), y(high) {}
  __HIPSPV_PORTABLE __HIPSPV_TWO(const __HIPSPV_TWO_RAW &raw)
      : __HIPSPV_TWO(__hipspv_small_floats::bit_cast<__HIPSPV_TWO>(raw)) {}
  __HIPSPV_PORTABLE operator __HIPSPV_TWO_RAW() const {
    return __hipspv_small_floats::bit_cast<__HIPSPV_TWO_RAW>(*this);
  }
  __HIPSPV_PORTABLE operator float2() const { return make_float2(x.__value(), y.__value()); }

  __HIPSPV_PORTABLE static __HIPSPV_TWO __nearest(float low, float high) {
    return {__HIPSPV_ONE::__nearest(low), __HIPSPV_ONE::__nearest(high)};
  }

#if __HIPSPV_PAIR_OPERATORS
  __HIPSPV_PAIR_ARITHMETIC(+)
  __HIPSPV_PAIR_ARITHMETIC(-)
  __HIPSPV_PAIR_ARITHMETIC(*)
  __HIPSPV_PAIR_ARITHMETIC(/)
  __HIPSPV_PAIR_COMPARISON(==)
  __HIPSPV_PAIR_COMPARISON(<)
  __HIPSPV_PAIR_COMPARISON(<=)
  __HIPSPV_PAIR_COMPARISON(>)
  __HIPSPV_PAIR_COMPARISON(>=)
  friend __HIPSPV_PORTABLE bool operator!=(const __HIPSPV_TWO &a, const __HIPSPV_TWO &b) {
#ifdef __HIPSPV_CUDA_SOURCE__
    return a.x.__value() != b.x.__value() && a.y.__value() != b.y.__value();
#else
    return !(a == b);
#endif
  }
  __HIPSPV_STEP(__HIPSPV_TWO, ++, += __nearest(1, 1))
  __HIPSPV_STEP(__HIPSPV_TWO, --, -= __nearest(1, 1))
  __HIPSPV_PORTABLE __HIPSPV_TWO operator+() const { return *this; }
  __HIPSPV_PORTABLE __HIPSPV_TWO operator-() const { return {x.__negated(), y.__negated()}; }
#endif
};

#undef __HIPSPV_VOLATILE_ASSIGNMENT
#undef __HIPSPV_STEP
#undef __HIPSPV_PAIR_COMPARISON
#undef __HIPSPV_PAIR_ARITHMETIC
#undef __HIPSPV_SCALAR_COMPARISON
#undef __HIPSPV_SCALAR_ARITHMETIC
#undef __HIPSPV_MIXED_OPERATOR
